"""A player's news, in words addressed to her, with the outcome first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cli.app.general.newsroom import FIXED, RESTORED, UNDONE, Story
from commands.engine.consent import speaks_for
from commands.engine.menu import command_of
from commands.universe.common.notation import describe
from ledger.base.manifests import Hook
from ledger.base.wording import amount, counted, listed
from ledger.general.days import DayOpened, DaySettled
from ledger.general.people import player_of
from ledger.log.entries import EntryStatement
from ledger.log.events import Event
from ledger.log.postings import (
    DAYS,
    DEBT,
    ENERGY,
    FEES,
    GOODS,
    HEALTH,
    INTEREST,
    MONEY,
    PENALTY,
    POINTS,
    SAVINGS,
    Id,
    Posting,
)
from ledger.state.names import name_of, sort_of
from ledger.state.records import State
from ledger.universe.combat import FightEnded, FighterLeft
from ledger.universe.debt import LOANS, Loan
from ledger.universe.people import Perished, Standing, score_of
from ledger.universe.seasons import SeasonStarted

_FATES = {
    UNDONE: "The gamemaster undid this.",
    FIXED: "The gamemaster changed this.",
    RESTORED: "The gamemaster put this back.",
}
_WHY_OWED = {INTEREST: " in interest", FEES: " as a late fee"}

# What other chapters tell a player of one entry's events, a sentence each.
NEWS = Hook[Callable[[State, Id, Sequence[Event]], Iterable[str]]]("cli.app", "NEWS")


class News(NamedTuple):
    entry: int
    told_at: int
    sign: str  # Her own act is "recorded". Else it is "news", "night", "undone" or "fixed".
    outcome: str
    account: str  # What happened, in the ledger's words.


def news_for(
    state: State, player: Id, chosen: Sequence[Story], stories: Sequence[Story]
) -> Iterator[News]:
    """Word some of her stories. The rest tell how a fight went, and what her score was."""
    for story in chosen:
        statement = story.statement
        day = next((it for it in statement.events if isinstance(it, DayOpened | DaySettled)), None)
        is_hers, account = story.asked_by == player, statement.summary
        said = [*_deaths(state, player, statement), *_fights(state, player, statement, stories)]
        told = [it for lines in NEWS for it in lines(state, player, statement.events)]
        said += [] if day else told  # A night's many payments follow what they come to.
        if day or not (is_hers and story.fate is None):
            said += _changes(state, player, _net(statement))
        if day:
            said += _score(state, player, statement, stories)
            bound = f"Day {day.day} {'has begun' if isinstance(day, DayOpened) else 'is over'}."
            account = " ".join((bound, *told))
        elif statement.voided and (command := command_of(statement.command)).bounds_a_day:
            account = f"The {'start' if command.opens_a_day else 'end'} of day {statement.day}."
        elif story.asked_by is None and story.fate is None:
            account = f"The gamemaster recorded: {account}"
        if player in story.tidings:
            said, account = [story.tidings[player]], ""
        sign = "night" if day else "recorded" if is_hers else "news"
        if story.fate:
            sign, said = UNDONE if statement.voided else FIXED, [_FATES[story.fate], *said]
        yield News(statement.entry, story.told_at, sign, " ".join(said), account)


def fight_result(
    state: State, ended: FightEnded, statements: Iterable[EntryStatement]
) -> tuple[str, str]:
    """Say who won, and what each fighter lost in it."""
    own = [
        it for it in statements if any(getattr(e, "fight", None) == ended.fight for e in it.events)
    ]
    events = [e for it in own for e in it.events if getattr(e, "fight", None) == ended.fight]
    dead = {e.who for it in own for e in it.events if isinstance(e, Perished)}
    lost: defaultdict[Id, Counter[tuple[str, Id]]] = defaultdict(Counter)
    for book, subject, item, change in (it for event in events for it in event.postings):
        if change < 0 and book in (HEALTH, ENERGY, GOODS):
            lost[subject][book, item] -= change
    tolls = []
    for who, counts in lost.items():
        goods = {item: count for (book, item), count in counts.items() if book == GOODS}
        parts = [
            f"{count} {book}"
            for (book, _), count in sorted(counts.items(), reverse=True)
            if book != GOODS
        ]
        parts += [describe(state, goods)] if goods else []
        tolls.append(
            f"{name_of(state, who)} lost {listed(parts)}{', and died' if who in dead else ''}."
        )
    winners = listed(name_of(state, it) for it in ended.winners)
    return f"{winners if ended.winners else 'Nobody'} won the fight.", " ".join(tolls)


def _deaths(state: State, player: Id, statement: EntryStatement) -> Iterator[str]:
    for it in statement.events:
        if isinstance(it, Perished) and speaks_for(state, player, it.who):
            yield f"{name_of(state, it.who)} has died."


def _fights(
    state: State, player: Id, statement: EntryStatement, stories: Sequence[Story]
) -> Iterator[str]:
    statements = [it.statement for it in stories]
    for ended in (it for it in statement.events if isinstance(it, FightEnded)):
        own = [
            e for it in statements for e in it.events if getattr(e, "fight", None) == ended.fight
        ]
        if len(own) == 1 and any(isinstance(it, DaySettled) for it in statement.events):
            continue  # The night ended a fight of others.
        winners, tolls = fight_result(state, ended, statements)
        if any(speaks_for(state, player, it) for it in ended.winners):
            winners = "You won the fight!"
        elif any(
            isinstance(it, FighterLeft) and it.lost and speaks_for(state, player, it.fighter)
            for it in own
        ):
            winners = f"You lost. {winners}"
        yield f"{winners} {tolls}".strip()


def _net(statement: EntryStatement) -> list[Posting]:
    net: Counter[tuple[str, Id, Id]] = Counter()
    events = (
        it for it in statement.events if not isinstance(it, SeasonStarted)
    )  # That is no loss.
    for book, subject, item, change in (it for event in events for it in event.postings):
        net[book, subject, item] += change
    return [Posting(*key, change) for key, change in net.items() if change]


def _changes(state: State, player: Id, postings: Sequence[Posting]) -> Iterator[str]:
    """Say what some postings do to what is hers."""
    for _, saver, bank, change in [it for it in postings if it.book == SAVINGS]:
        coins = Posting(GOODS, saver, MONEY, -change)
        if coins in postings and (who := called(state, player, saver)):
            postings = [it for it in postings if it != coins]  # It is hers either way.
            words = "saved {} at" if change > 0 else "took {} out of"
            yield f"{who} {words.format(amount(abs(change)))} {name_of(state, bank)}."
    for holder in dict.fromkeys(it.subject for it in postings if it.book == GOODS):
        own = [it for it in postings if (it.book, it.subject) == (GOODS, holder)]
        for verb, sign in (("got", 1), ("gave up", -1)):
            goods = {it.item: sign * it.amount for it in own if sign * it.amount > 0}
            if goods and (who := called(state, player, holder)):
                yield f"{who} {verb} {describe(state, goods)}."
    for book, subject, item, change in postings:
        verb = "gained" if change > 0 else "lost"
        if book in (HEALTH, ENERGY) and (who := called(state, player, subject)):
            yield f"{who} {verb} {abs(change)} {book}."
        elif book in (POINTS, PENALTY) and subject == player:
            yield f"You {verb} {amount(abs(change))} {'points' if book == POINTS else 'of your score'}."
        elif book == DEBT and (loan := state[LOANS].get(subject)):
            how = (
                f"{amount(abs(change))} {'more' if change > 0 else 'less'}{_WHY_OWED.get(item, '')}"
            )
            yield from _owing(state, player, loan, how)


def _owing(state: State, player: Id, loan: Loan, how: str) -> Iterator[str]:
    if debtor := called(state, player, loan.debtor):
        yield f"{debtor} owe{'s' * (debtor != 'You')} {name_of(state, loan.lender)} {how}."
    elif lender := called(state, player, loan.lender):
        yield f"{name_of(state, loan.debtor)} owes {'you' if lender == 'You' else lender} {how}."


def called(state: State, player: Id, id: Id) -> str | None:
    """Give what she calls something of her own, or None for another's."""
    if player_of(state, id) == player:
        return "You"
    is_hers = sort_of(state, id) in ("entity", "animal") and speaks_for(state, player, id)
    return name_of(state, id) if is_hers else None


def _score(
    state: State, player: Id, statement: EntryStatement, stories: Sequence[Story]
) -> Iterator[str]:
    """Work back from today's figures, through her later entries, to the score as it was then."""
    then = Counter({book: state.total(book, player) for book in (POINTS, DAYS, PENALTY)})
    for it in (each.statement for each in stories):
        if (it.place or "") > (statement.place or ""):
            then.subtract(_totals(player, it))
    before = then.copy()
    before.subtract(_totals(player, statement))
    if then[DAYS] <= 0:
        return
    was, now = (_rounded(player, it) for it in (before, then))
    if was is None or was == now:
        yield f"Your score is {now}."
    else:
        yield (
            f"Your score went from {was} to {now}: {amount(then[POINTS])} points, "
            f"shared over {counted(then[DAYS], 'day')}."
        )


def _totals(player: Id, statement: EntryStatement) -> Counter[str]:
    totals: Counter[str] = Counter()
    for it in (it for event in statement.events for it in event.postings if it.subject == player):
        totals[it.book] += it.amount
    return totals


def _rounded(player: Id, totals: Counter[str]) -> str | None:
    score = score_of(totals[POINTS], totals[DAYS], totals[PENALTY])
    return None if score is None else amount(Standing(player, 0, 0, score, None).rounded_score)
