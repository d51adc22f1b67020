"""The market on the phones, the television and the desk."""

ROUTES = ".pages:ROUTES"
DOORS = ".pages:doors"
SHOWS = ".pages:on_the_screen"
BUTTONS = ".buttons:BUTTONS"
OWN_PAGES = ["buy", "bid", "auction close"]
HELPERS = {"auctions_open": ".pages:auctions_open"}
FACTS = {"slip_auctions": ".pages:on_the_slip"}
