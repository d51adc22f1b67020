"""Block Runners on the web: picking a level, playing it, designing one, contests, and printing."""

ROUTES = [".shelf:ROUTES", ".board:ROUTES", ".designer:ROUTES", ".contests:ROUTES"]
TABS = {"80": ("Puzzles", "/puzzles", False)}
DOORS = ".contests:doors"
SHOWS = ".contests:show"
OWN_PAGES = ["puzzle", "level"]
ICONS = {"puzzle": "blocks", "level": "blocks"}
HELPERS = {"board": ".report:board"}
FACTS = ".report:FACTS"
PAGES = {"puzzles": ".report:levels", "replay": ".report:replays"}
SITE_TABS = {"60": ".report:tab"}
