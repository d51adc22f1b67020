"""Block Universe on the web: the card, the television, the day's pages and the report's."""

from cli.web.server.places import Place

ROUTES = [".card:ROUTES", ".days:ROUTES", ".setup:ROUTES", ".television:ROUTES"]
FRONT_PAGES = {"player": ".card:card_page", "screen": ".television:table_page"}
PLACES = {
    "11": Place(
        "Day",
        "/day",
        "moon",
        "Take the register, and open or settle the day.",
        "absent away here attendance start end finish season",
        is_tab=True,
    ),
    "12": Place(
        "Players",
        "/setup/player",
        "person",
        "Add players, import a register, and hand out a starter kit.",
        "child pupil class school roster new setup character planet",
        is_tab=True,
    ),
    "25": Place(
        "Television",
        "/table",
        "screen",
        "The standings and the news, for the whole room.",
        "tv projector whiteboard screen",
    ),
}
HELPERS = {"fight_turns": ".days:fight_turns", "estates": ".days:estates"}
FACTS = ".report:FACTS"
PAGES = ".report:PAGES"
SITE_TABS = ".report:TABS"
PRINTABLES = ".report:PRINTABLES"
