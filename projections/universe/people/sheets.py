"""The sheet of a character, an entity or a player."""

from collections.abc import Callable, Iterable, Iterator

from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, Heading, argument, form
from ledger.base.manifests import Hook
from ledger.base.wording import counted, listed, number
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject
from projections.database.views import ViewReport, Views
from projections.universe.debt.claims import claims_concerning
from projections.universe.entities.reports import closing, who_holds
from projections.universe.people.characters import estates, latest_score, retirements

# What other chapters have to say of a character or an entity. A table with no rows is left out.
SHEET_PARTS = Hook[Callable[[Views, Subject], Iterable[Section]]]("projections", "SHEET_PARTS")


@form("sheet", example="sheet Zed", access=Access.PLAYERS, heading=Heading.STANDING)
class Sheet(ViewReport):
    """Show all that a character, an entity or a player has and owes."""

    who: str = argument("Whose sheet.", suggests=(*HOLDERS, "player"))

    def answer(self, views: Views) -> Answer:
        who = views.find(self.who, *HOLDERS, "player")
        sheet = {"character": _character, "entity": _entity, "player": _player}[who.sort]
        return Answer(sheet(views, who))


def _character(views: Views, who: Subject) -> Iterator[Section]:
    it = views.row("FROM character_sheets WHERE name = $name", name=who.name)
    fate = "" if it.alive else f" Perished on day {it.died_day}."
    yield f"{it.name}, played by {it.player}, on {it.planet}.{fate}"
    yield f"Money {number(it.money)}, health {it.health}, energy {it.energy}."
    player = views.player(f"character:{who.name}")
    yield from _standing(views, player)
    yield from _gear(views, who)
    yield from _property(views, who)
    yield from estates(views, player.id if it.alive else who.id)
    yield from _animals_and_plants(views, it.player)


def _entity(views: Views, who: Subject) -> Iterator[Section]:
    it = views.row("FROM entities WHERE name = $name", name=who.name)
    players = views.rows(
        "SELECT player FROM entity_control WHERE entity = $name ORDER BY 1", name=who.name
    )
    yield closing(views, who.id) or (
        f"{it.name}, run by {it.executive} ({'vacant' if it.vacant else it.executive_kind})."
    )
    yield f"Controlled by {listed(row.player for row in players)}." if players else ""
    yield who_holds(views, who.name)
    yield f"Money {number(it.money)}."
    yield from _property(views, who)


def _player(views: Views, who: Subject) -> Iterator[Section]:
    it = views.row("FROM players WHERE name = $name", name=who.name)
    characters = views.rows(
        "SELECT id, name, alive FROM base.characters JOIN base.names USING (id) WHERE player = $id ORDER BY name",
        id=who.id,
    )
    living = [character for character in characters if character.alive]
    if len(living) == 1:
        yield from _character(views, views.find(f"character:{living[0].name}", "character"))
        return
    yield f"{it.name}, aged {it.age}."
    yield from _standing(views, who)
    yield views.table(
        "SELECT name, planet, alive, health, energy, money FROM character_sheets WHERE player = $name ORDER BY name",
        "Characters",
        "No characters.",
        name=who.name,
    )
    yield _loans(views, [character.name for character in characters])
    yield from claims_concerning(views, [character.id for character in characters])
    for character in characters:
        yield from _other_affairs(views, views.find(f"character:{character.name}", "character"))
    yield from estates(views, who.id)
    yield from _animals_and_plants(views, who.name)


def _standing(views: Views, player: Subject) -> Iterator[str]:
    if (it := latest_score(views, player.id)) is None:
        yield f"{player.name} has no day played, and so no score."
    else:
        yield (
            f"{player.name} has {number(it.points)} points in {counted(it.days_played, 'day')}: "
            f"score {number(it.score)}, {'not ranked' if it.left_out else f'rank {it.rank}'}."
        )
    yield from retirements(views, player.id)


def _gear(views: Views, who: Subject) -> Iterator[str]:
    rows = views.rows("FROM equipment WHERE character = $name ORDER BY item", name=who.name)
    slots = {
        slot: listed(
            f"{it.quantity} " * (it.quantity > 1) + it.item for it in rows if it.slot == slot
        )
        for slot in ("held", "worn", "carried")
    }
    yield " ".join(f"{slot.capitalize()}: {items}." for slot, items in slots.items())
    query = "FROM fights WHERE ended_in IS NULL AND list_contains(fighters, $name) AND NOT list_contains(losers, $name)"
    for fight in views.rows(query, name=who.name):
        yield f"The fight between {listed(fight.fighters)} (entry {fight.fight}) is still on."


def _animals_and_plants(views: Views, player: str) -> Iterator[str]:
    rows = views.rows(
        """SELECT item, quantity, kind, tame FROM ownership o LEFT JOIN animals a ON a.name = o.item AND a.alive
           WHERE owner = $name AND owner_kind = 'player' ORDER BY item_kind, item""",
        name=player,
    )
    each = (
        f"{it.item} ({'tame ' * it.tame}{it.kind})"
        if it.kind
        else f"{number(it.quantity)} {it.item}"
        for it in rows
    )
    yield f"{player}'s animals and plants: {listed(each)}." if rows else ""


def _loans(views: Views, parties: list[str], empty: str = "No open loans.") -> Section:
    return views.table(
        """SELECT loan, debtor, lender, balance FROM debt_balances
           WHERE status = 'open' AND list_has_any($names::VARCHAR[], [debtor, lender]) ORDER BY signed_in""",
        "Loans",
        empty,
        names=parties,
    )


def _property(views: Views, who: Subject) -> Iterator[Section]:
    yield views.table(
        """SELECT item, quantity, if(item_kind = 'kind', 'piece', item_kind) AS kind FROM ownership
           WHERE owner = $name AND owner_kind = $sort AND item_kind <> 'money' ORDER BY kind, lower(item)""",
        "Owns",
        "No pieces or things.",
        name=who.name,
        sort=who.sort,
    )
    yield _loans(views, [who.name], f"{who.name} has no open loans.")
    yield from claims_concerning(views, [who.id])
    yield from _other_affairs(views, who)
    runs = views.rows(
        """SELECT n.name FROM base.appointments a JOIN base.names n USING (id) ANTI JOIN base.closings USING (id)
           WHERE a.until = '~' AND list_contains(a.executives, $id) AND $id NOT IN (SELECT id FROM base.closings)
           ORDER BY n.name""",
        id=who.id,
    )
    yield f"Runs {listed(row.name for row in runs)}." if runs else ""


def _other_affairs(views: Views, who: Subject) -> Iterator[Section]:
    sections = (it for part in SHEET_PARTS for it in part(views, who))
    return (it for it in sections if not isinstance(it, Table) or it.rows)
