"""Block Runners at the live table: picking a level, playing it, designing one, and contests."""

from cli.web.live.puzzles import designing, frames, hosting, picking, playing, replaying

ROUTES = [
    it for part in (picking, playing, designing, hosting, replaying, frames) for it in part.ROUTES
]
