"""The battlefield: which battle is meant, who is on it, and what they are called."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Parties
from commands.legoverse.armies.catalogue import D10
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import form, option
from ledger.base.wording import listed
from ledger.legoverse.armies import UNITS, Unit, oldest_first
from ledger.legoverse.battles import BATTLES, FIGHTERS, LATEST, POINTS_LEFT, UNDER_WAY
from ledger.legoverse.turns import turn_of
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.names import name_key, name_of, split_prefix, unknown_name
from ledger.state.records import State

UNIT = ("unit",)
WHICH_BATTLE = "Which battle, if more than one is under way."


class Battlefield:
    """One battle, as it stands in one state."""

    def __init__(self, state: State, battle: Id, called: Callable[[Id], str] | None = None) -> None:
        self.state = state
        self.id = battle
        self.battle = state[BATTLES][battle]
        self.turn = turn_of(state, battle)
        self.called = called or partial(name_of, state)

    @cached_property
    def units(self) -> dict[Id, Unit]:
        fighters = self.state[FIGHTERS.of(self.id)]
        return {id: fighters[id].unit for id in oldest_first(fighters)}

    def points_left(self, unit: Unit) -> int | None:
        return None if unit.points is None else self.state.balance(POINTS_LEFT, unit.id, self.id)

    def is_destroyed(self, unit: Unit) -> bool:
        return self.points_left(unit) == 0

    def troops(self, army: Id) -> list[Unit]:
        return [it for it in self.units.values() if it.army == army and it.fights]

    def survivors(self, army: Id) -> list[Unit]:
        return [it for it in self.troops(army) if not self.is_destroyed(it)]

    @cached_property
    def standing(self) -> list[Id]:
        """Give the sides that have neither conceded nor been wiped out."""
        return [
            army
            for army in self.battle.sides
            if army not in self.battle.conceded and not self._is_wiped_out(army)
        ]

    @property
    def order(self) -> tuple[Id, ...]:
        """Give the order of goes. A side that has come back since the initiative goes last."""
        rolled = self.turn.order
        return (*rolled, *(it for it in self.standing if it not in rolled)) if rolled else ()

    def _is_wiped_out(self, army: Id) -> bool:
        """A side with nobody on the field is out once the fighting begins, if there is any."""
        if mainstay := self._mainstay(army):
            return all(map(self.is_destroyed, mainstay))
        return bool(self.turn.number) and any(map(self._mainstay, self.battle.sides))

    def _mainstay(self, army: Id) -> list[Unit]:
        """A side that brought no troops has only those of its walls that can fall."""
        return self.troops(army) or [
            it for it in self.units.values() if it.army == army and it.points
        ]

    def name(self, unit: Unit) -> str:
        """Give a unit's name, after its army's if another here has the same."""
        name = self.called(unit.id)
        return name if self._namesakes[name_key(name)] < 2 else self.in_full(unit, name)

    def in_full(self, unit: Unit, name: str) -> str:
        return f"{self.called(unit.army or self.id)}/{name}"

    def result(self) -> str:
        if self.battle.winner:
            return f"{self.called(self.battle.winner)} won {self.called(self.id)}"
        return f"{self.called(self.id)} was a draw"

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(name_key(self.called(id)) for id in self.units)


@form("", example="")
class InBattle(Command):
    """Something that happens in a battle."""

    battle: str | None = option(
        WHICH_BATTLE,
        default=None,
        kw_only=True,
        metavar="NAME",
        suggests=("battle",),
    )

    def field(self, clerk: Clerk, *mentioned: str) -> Battlefield:
        return find_field(clerk, self.battle, mentioned)

    def occasion(self, state: State, clerk: Clerk) -> str:
        return "over" if self.field(clerk).battle.ended_by else "under way"


def find_field(clerk: Clerk, name: str | None, mentioned: Sequence[str]) -> Battlefield:
    """Give the battle that was named, or else the only one under way with all these in it."""
    if name is not None:
        return Battlefield(clerk.state, clerk.find(name, "battle").id)
    id = clerk.once("battle", lambda: _only_battle(clerk, mentioned))
    return Battlefield(clerk.state, clerk.existing(id, "That battle", "battle").id)


def battles_in_play(state: State) -> list[Id]:
    """Give the battles under way, or else the one that ended last."""
    return oldest_first(state[UNDER_WAY]) or state[LATEST].values()


def battles_with(state: State, unit: Unit) -> Iterator[Id]:
    """Give the battles under way that a unit is in."""
    return (it for it in state[UNDER_WAY] if unit.id in state[FIGHTERS.of(it)])


def find_unit(clerk: Clerk, field: Battlefield, text: str) -> Unit:
    """Give what `Rex` or `Reds/Rex` meant when it was typed."""
    id = clerk.once(f"unit:{text}", lambda: _only_unit(clerk, field, text).id)
    clerk.existing(id, text, "unit")
    # A correction may have kept it out of this battle, which `must_be_here` then says.
    unit = field.units.get(id) or field.state[UNITS].get(id)
    if unit is None:
        raise NotUnderstoodError(f"{text} would not be in {field.called(field.id)}.")
    return unit


def find_units(clerk: Clerk, field: Battlefield, texts: Sequence[str]) -> list[Unit]:
    units = [find_unit(clerk, field, text) for text in texts]
    for n, unit in enumerate(units):
        if unit in units[:n]:
            raise NotUnderstoodError(f"{field.name(unit)} is named twice.", "Name each once.")
    return units


def find_squad(clerk: Clerk, field: Battlefield, text: str, key: str = "squad") -> list[Unit]:
    """Give a squad's men in their order, the fallen too, if a squad was what the name meant."""

    def meant() -> list[str]:
        squads = [] if units_called(clerk, field, text) else squads_called(field, text)
        if len(squads) > 1:
            raise NotUnderstoodError(
                f'More than one squad here is called "{text}".',
                f"Write {listed((f'{field.called(army)}/{name}' for army, name in squads), 'or')}.",
            )
        return [squads[0][0], name_key(squads[0][1])] if squads else []

    if not (squad := clerk.once(key, meant)):
        return []
    men = [it for it in field.units.values() if [it.army, name_key(it.squad or "")] == squad]
    if not men:
        raise NotUnderstoodError(f"There would be no squad {text} at that point in play.")
    return men


def find_group(clerk: Clerk, field: Battlefield, text: str) -> list[Unit]:
    """Give the men of a squad, or else the one unit of that name."""
    return find_squad(clerk, field, text, f"squad:{text}") or [find_unit(clerk, field, text)]


def blow_by(clerk: Clerk, field: Battlefield, names: Sequence[str]) -> Parties:
    """Give the parties to an act of some units or squads, in a battle that was agreed to."""
    armies: list[Id] = []
    for name in names:
        squads = [] if units_called(clerk, field, name) else squads_called(field, name)
        armies += [it for it, _ in squads] or [find_unit(clerk, field, name).army or GAMEMASTER]
    return Parties(armies, is_blow=True)


def find_side(clerk: Clerk, field: Battlefield, text: str) -> Id:
    army = clerk.find(text, "army")
    if army.id not in field.battle.sides:
        raise NotUnderstoodError(
            f"{army.name} is not a side in {field.called(field.id)}.",
            f"Name {listed(map(field.called, field.battle.sides), 'or')}.",
        )
    return army.id


def units_called(clerk: Clerk, field: Battlefield, text: str) -> list[Unit]:
    key = name_key(split_prefix(text)[1])

    def spellings(unit: Unit) -> Iterator[str]:
        for called in (field.called, clerk.lookup.name):
            yield called(unit.id)
            yield f"{called(unit.army or field.id)}/{called(unit.id)}"

    return [it for it in field.units.values() if key in map(name_key, spellings(it))]


def squads_called(field: Battlefield, text: str) -> list[tuple[Id, str]]:
    found = {
        (it.army, it.squad): None
        for it in field.units.values()
        if it.army
        and it.squad
        and name_key(text) in (name_key(it.squad), name_key(field.in_full(it, it.squad)))
    }
    return list(found)


def roll_for(clerk: Clerk, roller: Id, name: str, purpose: str, told: int | None) -> int:
    """Roll for one of several. A fix can follow a renaming, and that is no free reroll."""
    usual = f"{rolling_as(clerk, roller, name)} {purpose}"
    kept = [
        it.purpose
        for it in clerk.rolls()
        if it.roller == roller and f" {it.purpose}".endswith(f" {purpose}")
    ]
    return clerk.roll(usual if usual in kept or not kept else kept[0], D10, told, roller)


def rolling_as(clerk: Clerk, roller: Id, name: str) -> str:
    """Give the name that a roller had when it was typed, so that the roll is found again."""
    return clerk.once(f"called:{roller}", lambda: name)


def must_be_under_way(field: Battlefield) -> Iterator[Breach]:
    if field.battle.ended_by:
        yield Breach(
            "battle-over",
            f"The battle is over: {field.result()}.",
            "Battles, nothing happens after the end.",
            "Start another with `battle start`",
        )


def must_be_standing(field: Battlefield, army: Id | None) -> Iterator[Breach]:
    if army in field.battle.sides and army not in field.standing and not field.battle.ended_by:
        how = "conceded" if army in field.battle.conceded else "been wiped out"
        yield Breach(
            "side-out",
            f"{field.called(army)} have {how}.",
            "Battles, a side that is out takes no further part.",
            "Choose another side",
        )


def must_be_here(field: Battlefield, unit: Unit) -> Iterator[Breach]:
    if unit.id not in field.units:
        yield Breach(
            "unit-absent",
            f"{field.name(unit)} is not in {field.called(field.id)}.",
            "Battles, only the units that were deployed take part.",
            "Choose another",
        )
    elif field.is_destroyed(unit):
        yield Breach(
            "unit-destroyed",
            f"{field.name(unit)} has been destroyed.",
            "Combat, the destroyed are out at once.",
            "Choose another",
        )
    elif unit.fights:
        yield from must_be_standing(field, unit.army)


def _only_battle(clerk: Clerk, mentioned: Sequence[str]) -> Id:
    fields = [Battlefield(clerk.state, id) for id in battles_in_play(clerk.state)]
    if not fields:
        raise NotUnderstoodError("No battle is under way.", "Begin one with `battle start`.")
    if len(fields) > 1:
        fields = [it for it in fields if all(_has(clerk, it, name) for name in mentioned)] or fields
    if len(fields) > 1:
        names = [it.called(it.id) for it in fields]
        raise NotUnderstoodError(
            f"{listed(names)} are {'both' if len(names) == 2 else 'all'} under way.",
            "Say which with --battle NAME.",
        )
    return fields[0].id


def _has(clerk: Clerk, field: Battlefield, text: str) -> bool:
    army = clerk.lookup.exact(split_prefix(text)[1], "army")
    is_side = army is not None and army.id in field.battle.sides
    return bool(is_side or units_called(clerk, field, text) or squads_called(field, text))


def _only_unit(clerk: Clerk, field: Battlefield, text: str) -> Unit:
    found = units_called(clerk, field, text)
    if len(found) > 1:
        raise NotUnderstoodError(
            f'More than one unit here is called "{text}".',
            f"Write {listed((field.in_full(it, field.called(it.id)) for it in found), 'or')}.",
        )
    if found:
        return found[0]
    if squads_called(field, text):
        raise NotUnderstoodError(
            f"{text} is a squad.",
            "Name one of its men. `battle volley` and `battle melee` take whole squads.",
        )
    raise unknown_name(
        text,
        f"unit in {field.called(field.id)}",
        map(field.name, field.units.values()),
        "`battle status` lists them. Add scenery with `battle building`.",
    )


def units_in_battle(state: State) -> list[str]:
    return [name_of(state, it) for battle in state[UNDER_WAY] for it in state[FIGHTERS.of(battle)]]


def arms_in_battle(state: State) -> list[str]:
    fighters = (it for battle in state[UNDER_WAY] for it in state[FIGHTERS.of(battle)].values())
    return list({each.name for it in fighters for each in it.unit.kit})
