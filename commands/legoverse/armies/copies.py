"""Copy an army, a squad or a unit. A veteran's career is his alone, and is never copied."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties
from commands.engine.notation import valid_name, within
from commands.legoverse.armies.costs import figures, split_number
from commands.legoverse.armies.enlistment import ARMY, MOST_AT_ONCE, enlist, highest_number
from commands.legoverse.armies.limits import army_total
from commands.legoverse.armies.refits import has_fought, new_squad_name, unit_or_squad
from commands.legoverse.battlefield import UNIT
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.wording import listed
from ledger.legoverse.armies import ARMIES, ArmyRaised, Unit, roster
from ledger.legoverse.battles import ArmyLimited, Limits, limits_of
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.names import Subject, name_key, name_of
from ledger.state.records import State


@form("army copy", example="army copy Reds Scarlets", access=Access.ATTESTED)
class CopyArmy(Command):
    """Start an army as a copy of another, with its units, squads and limits."""

    army: str = argument("The army to copy.", suggests=ARMY)
    name: str = argument("The copy's name.")
    player: str | None = option(
        "Whose the copy is. Default: the same player's.", default=None, suggests=("player",)
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([self._player(clerk)])

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        model, player = clerk.find(self.army, "army"), name_of(state, self._player(clerk))
        copying = f"Copy {model.name} as {self.name}, for {player}."
        return [copying, *careers_left(state, roster(state, model.id))]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        model, player = clerk.find(self.army, "army"), self._player(clerk)
        army = clerk.name_new("army", self.name, owner=name_of(state, player), key="army")
        events: list[Event] = [army, ArmyRaised(army.id, player)]
        if (limits := limits_of(state, model.id)) != Limits():
            events.append(ArmyLimited(army.id, limits))
        units = roster(state, model.id)
        for it in units:
            events += enlist(clerk, army.id, name_of(state, it.id), _copy_of(clerk, it), key=it.id)
        return Decision(
            f"{name_of(state, player)} raised the army {army.name}, as a copy of {model.name}.",
            events,
            warnings=list(careers_left(state, units)),
            details=army_total(army.id),
        )

    def _player(self, clerk: Clerk) -> Id:
        if self.player is None:
            return clerk.state[ARMIES][clerk.find(self.army, "army").id]
        return clerk.find(self.player, "player").id


@form("army duplicate", example="army duplicate Reds Rex --count 2", access=Access.ATTESTED)
class Duplicate(Command):
    """Add a copy of a unit, or of a whole squad, to an army."""

    army: str = argument("The army.", suggests=ARMY, role=Role.ACTOR)
    unit: str = argument("The unit or squad to copy.", suggests=UNIT)
    name: str | None = argument("The copy's name. Default: the next number.", default=None)
    count: int = option("How many copies.", default=1, metavar="N")
    from_: str | None = option(
        "The army that it is in, if that is another.", default=None, metavar="ARMY", suggests=ARMY
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        army = clerk.find(self.army, "army")
        source = army if self.from_ is None else clerk.find(self.from_, "army")
        squad, units = unit_or_squad(clerk, source, self.unit)
        count = within(self.count, 1, max(MOST_AT_ONCE // len(units), 1), "--count")
        if squad:
            summary, events = self._squads(clerk, army, squad, units, count)
        else:
            summary, events = self._units(clerk, army, units[0], count)
        return Decision(
            summary, events, warnings=list(careers_left(state, units)), details=army_total(army.id)
        )

    def _units(
        self, clerk: Clerk, army: Subject, model: Unit, count: int
    ) -> tuple[str, list[Event]]:
        state = clerk.state
        old, taken = name_of(state, model.id), _unit_names(state, army.id)
        names = self._names(clerk, old, taken)
        copy = evolve(_copy_of(clerk, model), squad=model.squad if model.army == army.id else None)
        copies = "a copy" if count == 1 else "copies"
        return (
            f"{_span(names)} joined {army.name} as {copies} of {old}"
            f"{'' if count == 1 else ', each'}: {figures(copy)}.",
            [event for name in names for event in enlist(clerk, army.id, name, copy)],
        )

    def _squads(
        self, clerk: Clerk, army: Subject, old: str, men: list[Unit], count: int
    ) -> tuple[str, list[Event]]:
        state = clerk.state
        comrades, taken = roster(state, army.id), _unit_names(state, army.id)
        names = self._names(clerk, old, [it.squad for it in comrades if it.squad])
        names = [new_squad_name(clerk, it, comrades) for it in names]
        events: list[Event] = []
        for number, name in enumerate(names):
            for man in men:
                key = f"copy {number} of {man.id}"
                own = clerk.once(key, partial(_next_names, name_of(state, man.id), taken, 1))[0]
                taken.append(own)
                copy = evolve(_copy_of(clerk, man), squad=name)
                events += enlist(clerk, army.id, own, copy, key)
        what = "squad {} joined {} as a copy" if count == 1 else "squads {} joined {} as copies"
        return f"The {what.format(_span(names), army.name)} of {old}.", events

    def _names(self, clerk: Clerk, old: str, taken: Sequence[str]) -> list[str]:
        if self.name is not None and self.count == 1:
            return [valid_name(self.name)]
        stem = old if self.name is None else valid_name(self.name)
        key = f"{self.count} named after {self.name or self.unit}"
        return clerk.once(key, partial(_next_names, stem, taken, self.count))


def _copy_of(clerk: Clerk, unit: Unit) -> Unit:
    if not unit.veteran or clerk.is_under("one of each veteran"):
        return evolve(unit, veteran=False)
    return evolve(unit, veteran=not has_fought(clerk.state, unit))


def careers_left(state: State, units: Sequence[Unit]) -> Iterator[str]:
    if names := [name_of(state, it.id) for it in units if it.veteran]:
        yield (
            f"There is one of each veteran, so a copy of {listed(names, 'or')} is an ordinary man, "
            "with the same kit and skills. A veteran himself can move to another of his player's armies."
        )


def _unit_names(state: State, army: Id) -> list[str]:
    return [name_of(state, it.id) for it in roster(state, army)]


def _next_names(name: str, taken: Sequence[str], count: int) -> list[str]:
    """After Guard 3 comes the next Guard that is free, and after Rex comes Rex 2."""
    keys = {name_key(it) for it in taken}
    if count == 1 and name_key(name) not in keys:
        return [name]
    stem = split_number(name)[0]
    last = max(highest_number(stem, taken), name_key(stem) in keys)
    return [f"{stem} {last + n}" for n in range(1, count + 1)]


def _span(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"
