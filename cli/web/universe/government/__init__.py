"""Taxes and votes on the phones, the television and the desk."""

ROUTES = ".pages:ROUTES"
DOORS = ".pages:doors"
SHOWS = ".pages:on_the_screen"
BUTTONS = ".buttons:BUTTONS"
OWN_PAGES = ["vote cast"]
HELPERS = {"poll": ".pages:poll"}
FACTS = {"slip_votes": ".pages:on_the_slip"}
