"""The characters, and who owns and controls what."""

from projections.pages.rows import Facts, Rows, grouped
from projections.views import Views


def players(views: Views) -> Rows:
    """Give the players in order of joining, so that a newcomer changes nobody's colour."""
    return views.rows(
        "SELECT name FROM base.players JOIN base.names USING (id) ORDER BY joined_place"
    )


def characters(views: Views) -> Rows:
    return views.rows("FROM character_sheets ORDER BY alive DESC, lower(player), made_day, name")


def belongings(views: Views) -> Facts:
    owned = views.rows(
        """FROM ownership WHERE item_kind <> 'money'
           ORDER BY item_kind = 'kind', item_kind, lower(item)"""
    )
    return {
        # Players have a set of names of their own, so they cannot share a table with the rest.
        "owned": grouped((it for it in owned if it.owner_kind != "player"), "owner"),
        "kept": grouped((it for it in owned if it.owner_kind == "player"), "owner"),
        "gear": grouped(views.rows("FROM equipment ORDER BY lower(item)"), "character"),
        "deaths": views.rows("FROM deaths ORDER BY day DESC, entry DESC, name"),
        "entities": views.rows("FROM entities ORDER BY lower(name)"),
        "control": grouped(views.rows("FROM entity_control ORDER BY player"), "entity"),
        "things": views.rows("FROM things WHERE owner IS NOT NULL ORDER BY kind, lower(name)"),
        "mines": views.rows("FROM mine_stock ORDER BY lower(planet), lower(item)"),
    }
