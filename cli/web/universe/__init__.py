"""Block Universe on the web: the card, the television, the day's pages and the report's."""

ROUTES = [".card:ROUTES", ".days:ROUTES", ".television:ROUTES"]
FRONT_PAGES = {"player": ".card:card_page", "screen": ".television:table_page"}
TABS = {"15": ("Day", "/day", False), "70": ("Table", "/table", False)}
HELPERS = {"fight_turns": ".days:fight_turns", "estates": ".days:estates"}
FACTS = ".report:FACTS"
PAGES = ".report:PAGES"
SITE_TABS = ".report:TABS"
PRINTABLES = ".report:PRINTABLES"
