"""Block Universe at a terminal."""

GUIDES = {"day open": ".guides:open_day", "settle": ".guides:settle", "attack": ".guides:fight"}
