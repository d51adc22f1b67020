"""End a battle by agreement, or record one by its outcome alone."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft, NothingToDoError, Parties
from commands.legoverse.armies.catalogue import figure
from commands.legoverse.armies.costs import name_and_number
from commands.legoverse.armies.enlistment import ARMY
from commands.legoverse.battlefield import (
    UNIT,
    Battlefield,
    InBattle,
    find_side,
    find_units,
    must_be_standing,
    must_be_under_way,
)
from commands.legoverse.battles.shots import finish, harm
from commands.legoverse.battles.starts import Mustering, line_up, title
from commands.legoverse.goes import what_next
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Role, argument, form, option
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import Unit
from ledger.legoverse.battles import (
    CONCESSION,
    DRAW,
    KILLS,
    OUTCOME,
    ArmyConceded,
    KillsReported,
    UnitLost,
)
from ledger.log.postings import Id, Posting
from ledger.state.records import State


@form("battle end", example="battle end --winner Reds", access=Access.ATTESTED)
class EndBattle(InBattle):
    """End a battle by concession or as a draw. A wipe-out ends it by itself."""

    winner: str | None = option(
        "The side that the rest concede to.", default=None, metavar="ARMY", suggests=ARMY
    )
    draw: bool = option("Nobody won.", default=False)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties(self.field(clerk).battle.sides)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        field = self.field(clerk, *filter(None, [self.winner]))
        winner = _verdict(clerk, field, self.winner, self.draw)
        how = f"with {field.called(winner)} the winners" if winner else "as a draw"
        return [f"End {field.called(field.id)} {how}."]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, *filter(None, [self.winner]))
        if field.battle.ended_by and self.winner is None and not self.draw:
            raise NothingToDoError(f"The battle is over already: {field.result()}.")
        winner = _verdict(clerk, field, self.winner, self.draw)
        if field.battle.ended_by:
            return _ended_already(clerk, field, winner)
        draft = Draft(state)
        losers = [it for it in field.standing if winner and it != winner]
        draft.add(*(ArmyConceded(field.id, it) for it in losers))
        how = f"{listed(map(field.called, losers))} conceded." if winner else "The sides stopped."
        result = finish(draft, field, winner, CONCESSION if winner else DRAW)
        return Decision(f"{how} {result}", draft.events, [*must_be_standing(field, winner)])


@form("battle concede", example="battle concede Blues", access=Access.ATTESTED)
class Concede(InBattle):
    """Take one side out of a battle. If only one other is left, it wins."""

    says = ("<army> (CONCEDE | SURRENDER | GIVE up)",)

    army: str = argument("The side that gives up.", suggests=ARMY, role=Role.ACTOR)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        field = self.field(clerk, self.army)
        return [
            f"Let {field.called(find_side(clerk, field, self.army))} give up {field.called(field.id)}."
        ]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.army)
        army = find_side(clerk, field, self.army)
        draft = Draft(state)
        draft.add(ArmyConceded(field.id, army))
        told = f"{field.called(army)} conceded."
        left = [it for it in field.standing if it != army]
        if len(left) == 1 and not field.battle.ended_by:
            told += f" {finish(draft, field, left[0], CONCESSION)}"
        breaches = [*must_be_under_way(field), *must_be_standing(field, army)]
        return Decision(told, draft.events, breaches, details=what_next(field))


@form(
    "battle record",
    example="battle record Hilltop Reds Blues --winner Reds --kills Rex=2",
    access=Access.ATTESTED,
)
class RecordBattle(Mustering):
    """Record a whole battle by its outcome alone."""

    winner: str | None = option("Who won.", default=None, metavar="ARMY", suggests=ARMY)
    draw: bool = option("Nobody won.", default=False)
    lost: Sequence[str] = option(
        "A unit that was destroyed.", default=(), metavar="UNIT", suggests=UNIT
    )
    kills: Sequence[str] = option(
        "How many men a unit killed.", default=(), metavar="UNIT=N", notation=Notation.PAIR
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        draft, field, breaches = self.muster(state, clerk)
        winner = _verdict(clerk, field, self.winner, self.draw)
        told = [f"{title(field)} was fought: {line_up(field)}."]
        lost = find_units(clerk, field, self.lost)
        for unit in lost:
            if unit.points is None:
                raise NotUnderstoodError(
                    f"{field.name(unit)} is indestructible.", "Leave it out of --lost."
                )
            done = harm(field, unit, unit.points)
            draft.add(UnitLost(field.id, unit.id, postings=done.postings), *done.destroyed)
        told += [f"Destroyed: {listed(map(field.name, lost))}."] if lost else []
        tally = self._tally(clerk, field)
        for unit, men in tally:
            kills = (Posting(KILLS, unit.id, field.id, men),) if men else ()
            draft.add(KillsReported(field.id, unit.id, men, postings=kills))
            told.append(f"{field.name(unit)} killed {counted(men, 'man', 'men')}.")
        breaches += must_be_standing(Battlefield(draft.state, field.id), winner)
        told.append(finish(draft, field, winner, OUTCOME))
        excess = [*_must_add_up(field, tally)] or [*_must_leave_survivors(field, tally, lost)]
        return Decision(
            " ".join(told), draft.events, [*breaches, *excess], _unnamed_dead(tally, lost)
        )

    def _tally(self, clerk: Clerk, field: Battlefield) -> list[tuple[Unit, int]]:
        typed = [name_and_number(text, "--kills") for text in self.kills]
        counts = []
        for name, men in typed:
            if men is None:
                raise NotUnderstoodError(
                    f'--kills cannot be "{name}".', "Give a unit and a number, such as Rex=2."
                )
            counts.append(figure(men, "--kills"))
        return list(zip(find_units(clerk, field, [it for it, _ in typed]), counts, strict=True))


def _verdict(clerk: Clerk, field: Battlefield, winner: str | None, draw: bool) -> Id | None:
    if (winner is not None) == draw:
        raise NotUnderstoodError(
            "A battle has either a winner or none."
            if draw
            else f"Nobody has won {field.called(field.id)} yet.",
            "Give --winner ARMY or --draw.",
        )
    return None if winner is None else find_side(clerk, field, winner)


def _ended_already(clerk: Clerk, field: Battlefield, winner: Id | None) -> Decision:
    """Answer a `battle end` that comes after the end, which a correction may have moved earlier."""
    agrees = winner == field.battle.winner
    summary = f"The battle is over already: {field.result()}."
    if agrees:
        clerk.refuse_when_typed(NothingToDoError(summary))
    return Decision(summary, [], [] if agrees else [*must_be_under_way(field)])


def _must_add_up(field: Battlefield, tally: list[tuple[Unit, int]]) -> Iterator[Breach]:
    for army in field.battle.sides:
        claimed = sum(men for unit, men in tally if unit.army == army)
        faced = sum(it.is_man and it.army != army for it in field.units.values())
        if claimed > faced:
            yield Breach(
                "too-many-kills",
                f"{field.called(army)} faced {counted(faced, 'man', 'men')}, and claim {claimed}.",
                "Battles, a man is killed only once.",
                "Count again",
            )


def _must_leave_survivors(
    field: Battlefield, tally: list[tuple[Unit, int]], lost: list[Unit]
) -> Iterator[Breach]:
    """Ordinary men may die unnamed, since all are back for the next battle. A veteran may not."""
    men = [it for it in field.units.values() if it.is_man]
    for armies in (*([it] for it in field.battle.sides), field.battle.sides):
        claimed = sum(kills for unit, kills in tally if unit.army in armies)
        faced = [it for it in men if armies != [it.army]]
        living = [field.name(it) for it in faced if it.veteran and it not in lost]
        if claimed > len(faced) - len(living):
            survive = f", and {listed(living)} would survive" if living else ""
            yield Breach(
                "kills-and-survivors",
                f"{listed(map(field.called, armies))} claim {claimed} of {counted(len(faced), 'man', 'men')}{survive}.",
                "Battles, a man who was killed did not survive.",
                "Say who fell, or count again",
                how="Name each veteran who fell with --lost",
            )
            return


def _unnamed_dead(tally: list[tuple[Unit, int]], lost: list[Unit]) -> Iterator[str]:
    if (unnamed := sum(kills for _, kills in tally) - sum(it.is_man for it in lost)) > 0:
        yield f"--lost leaves out {unnamed} of the men who were killed, so reports show them as standing."
