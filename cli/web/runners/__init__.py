"""Block Runners on the web: picking a level, playing it, designing one, contests, and printing."""

from cli.web.server.places import Place

ROUTES = [".shelf:ROUTES", ".board:ROUTES", ".designer:ROUTES", ".contests:ROUTES"]
PLACES = {
    "50": Place(
        "Puzzles",
        "/puzzles",
        "blocks",
        "Play and design levels, and hold a contest.",
        chapter="runners",
    )
}
DOORS = ".contests:doors"
SHOWS = ".contests:show"
OWN_PAGES = ["puzzle", "level"]
ICONS = {"puzzle": "blocks", "level": "blocks"}
HELPERS = {"board": ".report:board"}
FACTS = ".report:FACTS"
PAGES = {"puzzles": ".report:levels", "replay": ".report:replays"}
SITE_TABS = {"60": ".report:tab"}
