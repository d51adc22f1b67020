"""The characters, and who owns and controls what."""

from projections.pages.rows import Facts, Rows, grouped
from projections.views import Views


def players(views: Views) -> Rows:
    """Give the players in order of joining, so that a newcomer changes nobody's colour."""
    return views.rows(
        "SELECT name FROM base.players JOIN base.names USING (id) ORDER BY joined_place"
    )


def retired(views: Views) -> dict[str, int]:
    """Give the entry in which each player retired, of those who have not come back."""
    return dict(
        views.table(
            "SELECT name, retired_in FROM players WHERE retired_in IS NOT NULL ORDER BY 2"
        ).rows
    )


def characters(views: Views) -> Rows:
    return views.rows("FROM character_sheets ORDER BY alive DESC, lower(player), made_day, name")


def owned(views: Views) -> dict[str, Rows]:
    """Give what each character and entity owns, but for money."""
    return _goods(views, of_players=False)


def kept(views: Views) -> dict[str, Rows]:
    """Give each player's animals and plants."""
    return _goods(views, of_players=True)


def _goods(views: Views, *, of_players: bool) -> dict[str, Rows]:
    # Players have a set of names of their own, so they cannot share a table with the rest.
    rows = views.rows(
        """FROM base.holdings WHERE (owner_kind = 'player') = $of_players
           ORDER BY item_kind = 'kind', item_kind, lower(item)""",
        of_players=of_players,
    )
    return grouped(rows, "owner")


def gear(views: Views) -> dict[str, Rows]:
    return grouped(views.rows("FROM equipment ORDER BY lower(item)"), "character")


def deaths(views: Views) -> Rows:
    return views.rows("FROM deaths ORDER BY day DESC, entry DESC, name")


def holdings(views: Views) -> Facts:
    """Give the entities, who controls and who holds them, the named things, and the mines."""
    return {
        "entities": views.rows(
            """SELECT e.*, c.day AS closed_day FROM entities e LEFT JOIN entries c ON c.entry = e.closed_in
               ORDER BY closed_in IS NOT NULL, lower(name)"""
        ),
        "shareholders": grouped(
            views.rows(
                """SELECT s.*, share.name AS share FROM shareholders s
                   JOIN base.names n ON n.name = s.entity AND n.sort = 'entity'
                   JOIN base.names share ON share.id = n.id || ':share' ORDER BY shares DESC, holder"""
            ),
            "entity",
        ),
        "control": grouped(views.rows("FROM entity_control ORDER BY player"), "entity"),
        "things": views.rows(
            """SELECT t.*, h.claims FROM things t
               LEFT JOIN base.holdings h ON h.item = t.name AND h.owner = t.owner AND h.item_kind = t.kind
               WHERE t.owner IS NOT NULL ORDER BY kind, lower(name)"""
        ),
        "mines": views.rows("FROM mine_stock ORDER BY lower(planet), lower(item)"),
    }
