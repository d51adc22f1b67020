"""Many changes to one army as one entry, so that a whole list is approved, or undone, at once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Parties
from commands.engine.consent import must_leave_gamemasters_fields
from commands.engine.lines import filled_in, words_of
from commands.legoverse.armies.copies import Duplicate
from commands.legoverse.armies.enlistment import ARMY, AddArmy, AddBuilding, AddMan, AddVehicle
from commands.legoverse.armies.equipment import Equip, Rebuild
from commands.legoverse.armies.limits import (
    Alike,
    alike,
    doubts_of,
    limits_broken,
    limits_in_words,
    over_limits,
    total,
)
from commands.legoverse.armies.refits import (
    Dismiss,
    Refit,
    RenameUnit,
    SetLimits,
    SetSquad,
)
from commands.legoverse.armies.veterans import AddVeteran, Learn, Plunder, Transfer
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, argument, form, option, quoted
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import UNITS, Unit, UnitEnlisted, roster
from ledger.legoverse.battles import limits_of
from ledger.log.postings import Id
from ledger.state.names import name_of
from ledger.state.records import State

MOST_CHANGES, _MOST_NEW_UNITS = 500, 1000
CHANGES: dict[str, type[Command]] = {
    kind.words.removeprefix("army "): kind
    for kind in (
        *(AddMan, AddVehicle, AddBuilding, Duplicate, Equip, Rebuild, SetSquad, RenameUnit),
        *(Dismiss, Refit, SetLimits, AddVeteran, Learn, Plunder, Transfer),
    )
}


@form(
    "army edit",
    example='army edit Reds "man Guard --type Man --count 5" "equip Rex --weapon Bow"',
    access=Access.ATTESTED,
)
class EditArmy(Command):
    """Make several changes to an army, as one entry: all of them, or none.

    A change is an `army` or `veteran` command in quotes, without the word `army` or the army's name.
    """

    army: str = argument("The army.", suggests=ARMY)
    changes: Sequence[str] = argument("Each change, in order.", default=(), metavar="CHANGE")
    player: str | None = option(
        "The army is new, and is this player's.", default=None, suggests=("player",)
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        for text in self.changes:
            must_leave_gamemasters_fields(read_change(self.army, text))
        if self.player is None:
            return Parties([clerk.find(self.army, "army").id])
        return Parties([clerk.find(self.player, "player").id])

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        edit = self._made(clerk)
        return [*edit.told(), *over_limits(edit.state, edit.army), *edit.doubts()]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        edit = self._made(clerk)
        return Decision(
            " ".join(edit.told()),
            edit.events,
            edit.breaches,
            edit.doubts(),
            limits_broken(edit.army),
        )

    def _made(self, clerk: Clerk) -> "ArmyEdit":
        if not (self.changes or self.player) or len(self.changes) > MOST_CHANGES:
            raise NotUnderstoodError(
                f"That is {counted(len(self.changes), 'change')}.",
                f'Give from 1 to {MOST_CHANGES}, each in quotes, as in "remove Rex".',
            )
        edit = ArmyEdit(clerk, self.army, self.player)
        for number, text in enumerate(self.changes, 1):
            try:
                edit.make(text)
            except NotUnderstoodError as error:
                error.locate(f"Change {number} ({text[:60]})")
                raise
        if not edit.events:
            clerk.refuse_when_typed(NothingToDoError("That would change nothing."))
        return edit


class ArmyEdit(Draft):
    """An army as it would be after some changes, each decided by its own command."""

    def __init__(self, clerk: Clerk, army: str, player: str | None = None) -> None:
        super().__init__(clerk.state)
        self.breaches: list[Breach] = []
        self.remarks: list[str] = []  # What the army as it ends up does not show.
        self._clerk, self._player = clerk.for_step("edit", clerk.state), player
        self._made, self._enlisted = Counter[str](), 0
        if player is not None:
            self._decide("add", AddArmy(army, player=player))
        finder = clerk if player is None else self._clerk.for_step("raised", self.state)
        self.army: Id = finder.find(army, "army").id

    def make(self, change: str) -> Decision:
        try:
            return self._decide(change, read_change(name_of(self.state, self.army), change))
        except NothingToDoError as nothing:
            return Decision(str(nothing), [])

    def told(self) -> Iterator[str]:
        """Say what it all comes to, however many changes of mind it took."""
        before, after, army = self._clerk.state, self.state, self.army
        name, now = name_of(after, army), roster(after, army)
        if self._player is None:
            yield f"{name} are changed, to {total(after, army)}."
        else:
            player = self._clerk.find(self._player, "player").name
            yield f"{player} raised the army {name}: {total(after, army)}."
        if (limits := limits_of(after, army)) != limits_of(before, army):
            yield f"Limits: {limits_in_words(limits)}."
        was = {it.id: it for it in roster(before, army)}
        for it in alike(after, (it for it in now if it.id not in was)):
            yield f"New: {_described(it)}."
        for it in alike(after, (it for it in now if was.get(it.id, it) != it)):
            yield f"Changed: {_described(it)}."
        for id in (it.id for it in now if it.id in was):
            if name_of(before, id) != name_of(after, id):
                yield f"{name_of(before, id)} is now called {name_of(after, id)}."
        moved = [after[UNITS][id] for id in was if after[UNITS][id].army != army]
        for unit in moved:
            yield f"The veteran {name_of(before, unit.id)} moves to {name_of(after, unit.army or '')}."
        kept = {it.id for it in (*now, *moved)}
        if gone := [it.name for it in alike(before, (was[id] for id in was if id not in kept))]:
            yield f"Gone: {listed(gone)}."

    def doubts(self) -> list[str]:
        """Give what is unusual in the units that it leaves changed."""
        was = set(roster(self._clerk.state, self.army))
        changed = (it for it in roster(self.state, self.army) if it not in was)
        return [*dict.fromkeys(self.remarks), *doubts_of(self.state, changed)]

    def _decide(self, text: str, command: Command) -> Decision:
        self._made[text] += 1
        clerk = self._clerk.for_step(f"{text} {self._made[text]}", self.state)
        decision = command.decide(self.state, clerk)
        new = sum(isinstance(it, UnitEnlisted) for it in decision.events)
        if self._enlisted + new > _MOST_NEW_UNITS:
            raise NotUnderstoodError(
                f"That adds over {_MOST_NEW_UNITS:,} units at once.", "Record these first."
            )
        self._enlisted += new
        self.add(*decision.events)
        self.breaches += decision.breaches
        self.remarks += decision.warnings if isinstance(command, Duplicate) else ()
        return decision


def read_change(army: str, text: str) -> Command:
    words = words_of(text)
    for length in (1, 2):
        if kind := CHANGES.get(" ".join(words[:length]).lower()):
            return filled_in(kind, [army, *words[length:]])
    raise NotUnderstoodError(
        f'"{text[:40]}" is no change to an army.', f"Begin it with {listed(CHANGES, 'or')}."
    )


def as_change(command: Command) -> str:
    """Write one of the commands that change an army as `army edit` takes it."""
    rest = command.line().removeprefix(f"{command.words} {quoted(command.data()['army'])}")
    return command.words.removeprefix("army ") + rest


def _described(units: Alike) -> str:
    it: Unit = units.each
    facts = (
        units.name,
        it.veteran and "veteran",
        it.squad and f"in {it.squad}",
        counted(it.cost, "point") + " each" * (len(units.units) > 1),
    )
    return ", ".join(it for it in facts if it) + (f" ({it.working})" if it.working else "")
