"""LegoVerse on the web: the army builder, battles, and the report's pages."""

from cli.web.server.places import Place

ROUTES = [".armies:ROUTES", ".battle:ROUTES", ".taps:ROUTES"]
PLACES = {
    "40": Place(
        "Armies",
        "/armies",
        "shield",
        "Build and change armies.",
        chapter="legoverse",
        is_for_players=True,
    ),
    "41": Place(
        "Battle", "/battle", "swords", "Start a battle, or referee one.", chapter="legoverse"
    ),
}
DOORS = ".battle:doors"
SHOWS = ".battle:on_the_screen"
OWN_PAGES = [
    *("army", "veteran add", "veteran learn", "veteran move"),
    *("battle start", "battle turn", "battle move"),
    *("battle collide", "battle pass", "battle shoot", "battle strike", "battle volley"),
    *("battle melee", "battle concede", "battle end"),
]
ICONS = {"army": "shield", "battle": "swords", "veteran": "star"}
FACTS = ".report:FACTS"
PAGES = {"battle": ".report:pages"}
PRINTABLES = {
    "rosters": (
        "flag",
        "Army rosters",
        "Each army's units and weapons, with hit points to cross off.",
        "legoverse",
    )
}
