"""Begin a turn by rolling for initiative, and pass within it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft, NothingToDoError, Parties
from commands.engine.notation import having_rolled, read_rolls
from commands.legoverse.armies.enlistment import ARMY
from commands.legoverse.battlefield import (
    Battlefield,
    InBattle,
    find_side,
    must_be_standing,
    must_be_under_way,
    roll_for,
)
from commands.legoverse.battles.shots import after_losses
from commands.legoverse.goes import (
    goes_lost,
    must_have_begun,
    phase_in_play,
    still_going,
    what_next,
)
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, argument, form, option
from ledger.base.wording import listed
from ledger.legoverse.turns import MOVEMENT, PHASES, GoTaken, SidePassed, TurnBegan
from ledger.log.postings import Id
from ledger.state.records import State


@form("battle turn", example="battle turn --rolls 8,3", access=Access.ATTESTED)
class NextTurn(InBattle):
    """Begin the next turn by rolling for initiative. Sides that tie roll again."""

    rolls: str | None = option(
        "A D10 for each army, in the order that the battle named them, and then any for ties.",
        default=None,
        metavar="N,N,...",
    )
    number: int | None = option(
        "Which turn it is to be. If that has begun, nothing is recorded.", default=None, metavar="N"
    )

    def occasion(self, state: State, clerk: Clerk) -> str:
        return f"{super().occasion(state, clerk)} in turn {self.field(clerk).turn.number}"

    def parties(self, state: State, clerk: Clerk) -> Parties:
        # Any side may ask, and the others are asked only so that none loses a go unawares.
        field = self.field(clerk)
        is_played_out = bool(field.turn.number) and not (phase_in_play(field) or still_going(field))
        return Parties(field.battle.sides, is_blow=True, is_anyones=is_played_out)

    def asks_first(self, state: State, clerk: Clerk) -> str | None:
        return goes_lost(self.field(clerk), None, None)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        field = self.field(clerk)
        return [
            f"Start turn {field.turn.number + 1} of {field.called(field.id)}{having_rolled(self.rolls)}."
        ]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk)
        if self.number is not None and self.number <= field.turn.number:
            clerk.refuse_when_typed(NothingToDoError(f"Turn {self.number} has begun already."))
        elif self.number not in (None, field.turn.number + 1):
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f"The next turn is {field.turn.number + 1}.", "Leave out --number."
                )
            )
        sides = field.battle.sides if field.battle.ended_by else field.standing
        told, for_ties = self._told(clerk, field)
        rolled = {army: [_roll(clerk, field, army, 0, told.get(army))] for army in sides}
        while level := tied(rolled):
            for army in level:
                rolled[army].append(
                    _roll(clerk, field, army, len(rolled[army]), next(for_ties, None))
                )
        if any(it is not None for it in for_ties):
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    "That is more rolls than the sides and their ties need.", "Leave out the rest."
                )
            )
        order = tuple(sorted(rolled, key=rolled.__getitem__, reverse=True))
        number = field.turn.number + 1
        shown = (f"{field.called(it)} {' then '.join(map(str, rolled[it]))}" for it in order)
        draft = Draft(state)
        draft.add(TurnBegan(field.id, number, order, tuple(tuple(rolled[it]) for it in order)))
        return Decision(
            f"Turn {number} of {field.called(field.id)}: {field.called(order[0])} "
            f"have the initiative ({', '.join(shown)}).{after_losses(draft, field)}",
            draft.events,
            [*must_be_under_way(field)],
            [
                *filter(None, [goes_lost(field, None, None)]),
                *(
                    f"{field.called(army)} are out, so their {roll} does not count."
                    for army, roll in told.items()
                    if roll and army not in sides
                ),
            ],
            what_next(field),
        )

    def _told(
        self, clerk: Clerk, field: Battlefield
    ) -> tuple[dict[Id, int | None], Iterator[int | None]]:
        """Match the typed rolls to the sides, and give those left over for ties.

        Sides that are out may be given a roll, unless rolls for ties follow.
        """
        sides, rolls = field.battle.sides, read_rolls(self.rolls, None)
        typed_for_all = (
            len(rolls) == len(sides) and rolls[-1] is not None
        ) or field.battle.ended_by
        is_tied = len(set(rolls[: len(field.standing)])) < len(field.standing)
        is_for_ties = is_tied and len(rolls) > len(field.standing) + 1
        if len(rolls) == len(field.standing) + 1 and typed_for_all and is_tied:
            _must_be_plain(clerk, field, rolls)
        seats = clerk.once(
            "seats",
            lambda: [
                n
                for n, it in enumerate(sides)
                if (typed_for_all and not is_for_ties) or it in field.standing
            ],
        )
        told = {sides[n]: roll for n, roll in zip(seats, rolls, strict=False) if n < len(sides)}
        return told, iter(rolls[len(seats) :])


@form("battle pass", example="battle pass Blues", access=Access.ATTESTED)
class Pass(InBattle):
    """Give up a side's remaining goes in one phase."""

    says = ("<army> PASS",)

    army: str = argument("The army.", suggests=ARMY)
    phase: str | None = option("Default: the phase in play.", default=None, choices=PHASES)
    moved: bool = option("It has moved on the table, and no inches are recorded.", default=False)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(self.army, "army").id], is_blow=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.army)
        army = find_side(clerk, field, self.army)
        mid_go = any(it.army == army for it in still_going(field))
        phase = self.phase or (None if mid_go else phase_in_play(field)) or field.turn.phase
        if self.moved and self.phase not in (None, MOVEMENT):
            raise NotUnderstoodError("--moved ends only the movement.", "Leave out --phase.")
        phase, name, number = (
            MOVEMENT if self.moved else phase,
            field.called(army),
            field.turn.number,
        )
        breaches = [*must_be_under_way(field)] or [*must_have_begun(field)]
        if not breaches and (army, phase) in field.turn.passes:
            later = [f"--phase {it}" for it in PHASES[PHASES.index(phase) + 1 :]]
            hint = f" To pass a later phase, add {listed(later, 'or')}." if later else ""
            clerk.refuse_when_typed(
                NothingToDoError(f"{name} have passed in this turn's {phase} already.{hint}")
            )
        # With no go in it, the phase would count as skipped, and the pass would hold for the next.
        is_first = self.moved and field.turn.phase == MOVEMENT and not field.turn.goes
        return Decision(
            f"{name} have moved."
            if self.moved
            else f"{name} passed in the {phase} of turn {number}.",
            [
                *[GoTaken(field.id, army, army, phase)] * is_first,
                SidePassed(field.id, army, number, phase),
            ],
            [*breaches, *must_be_standing(field, army)],
            details=what_next(field),
        )


def _must_be_plain(clerk: Clerk, field: Battlefield, rolls: list[int | None]) -> None:
    """One roll too many after a tie may be that of the side that is out, or the first for the tie."""
    out = [field.called(it) for it in field.battle.sides if it not in field.standing]
    if out and None not in rolls and not field.battle.ended_by:
        typed = ",".join(map(str, rolls))
        clerk.refuse_when_typed(
            NotUnderstoodError(
                f"{listed(out)} are out, so {typed} could hold a roll for them, or one for a tie.",
                f"Give rolls only for {listed(map(field.called, field.standing))}, and then one "
                f"for each side that tied. With --rolls {typed}, (a comma last) the ledger rolls the rest.",
            )
        )


def _roll(clerk: Clerk, field: Battlefield, army: Id, ties: int, told: int | None = None) -> int:
    purpose = f"tie-break {ties}" if ties else "initiative"
    return roll_for(clerk, army, field.called(army), purpose, told)


def tied(rolled: dict[Id, list[int]]) -> list[Id]:
    counts = Counter(map(tuple, rolled.values()))
    return [army for army, rolls in rolled.items() if counts[tuple(rolls)] > 1]
