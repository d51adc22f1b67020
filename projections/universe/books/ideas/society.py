"""Ideas about the whole table: its money, who holds the wealth, taxes and votes."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from operator import attrgetter

from ledger.base.wording import counted
from ledger.log.postings import Id
from projections.database.views import Rows, grouped
from projections.universe.books.annals import Annals, Finding, idea
from projections.universe.books.economy import shares_of
from projections.universe.books.ideas.incomes import entities, tallies

_ENOUGH = 50  # With less than this in all, shares of it mean little.
_PUBLIC_SPENDING = ("trade", "wage", "rent", "allowance", "payment")


@idea("Inequality", "Wealth can gather in a few hands.", "How did that come about, and is it fair?")
def inequality(annals: Annals) -> Iterator[Finding]:
    """The richest has twice an equal share: at least 30 % of all wealth, and of two players 80 %."""
    earned = defaultdict[Id, Rows](list)
    for number, rows in annals.by_day(annals.earnings):
        for it in (it for it in rows if it.came):
            earned[annals.player(it.owner)].append(it)
        if len((day := annals.on[number]).players) < 2:
            continue
        whole = sum(max(worth, 0) for _, worth in day.players)
        most = max(worth for _, worth in day.players)
        if whole < _ENOUGH or most / whole < min(max(2 / len(day.players), 0.3), 0.8):
            continue
        first, *_, last = shares_of(day, annals.cast)
        scores = annals.leaders.get(day.day, [])
        race = " The top two scores are {lead} and {second}." * (len(scores) == 2)
        windfalls = nlargest(10, earned[first.who.id], key=attrgetter("came"))
        yield Finding(
            day.day,
            first.who.id,
            most / max(whole - most, 1),
            60 + 0.3 * first.percent,
            (),
            [it.entry for it in windfalls],
            "{first} holds {percent} % of the players' wealth, counting companies, "
            "and goods at their last price: {most} of {whole}. "
            "{last} is worth {least}." + race,
            {"first": first.who, "percent": first.percent, "most": most, "whole": whole}
            | {
                "last": last.who,
                "least": last.worth,
                **dict(zip(("lead", "second"), scores, strict=False)),
            },
            "One player holds {percent} % of all the players' wealth.",
        )


@idea(
    "The money supply",
    "Money enters from the mines and leaves as points, so the amount of it changes.",
    "If everyone has more money, is everyone richer?",
)
def money_supply(annals: Annals) -> Iterator[Finding]:
    """The money in the game has tripled since the first day that had much."""
    days = [it for it in annals.days if it.day]
    first = next((it for it in days if it.money >= _ENOUGH), None)
    mining = [it for it in annals.earnings if it.category in ("mining", "gamemaster") and it.came]
    by_day = grouped(mining, "day")
    for day in days:
        if first and day.money >= 3 * first.money and by_day[day.day]:
            yield Finding(
                day.day,
                "money",
                day.money,
                57,
                (),
                [it.entry for it in by_day[day.day]],
                "There was {was} money in the game on day {then}, and there is {now} on day {day}, which is "
                "{times} times as much.",
                {"was": first.money, "then": first.day, "now": day.money, "day": day.day}
                | {"times": f"{day.money / first.money:.1f}".removesuffix(".0")},
            )


@idea(
    "Tax and public goods",
    "A government takes a little from each, and can spend it on what all may use.",
    "What should it spend the money on?",
)
def taxes(annals: Annals) -> Iterator[Finding]:
    for day, so_far, moved in tallies(annals, ("tax", *_PUBLIC_SPENDING), entities(annals)):
        for id in (it for it in moved if so_far[it].came["tax"] >= 10):
            it = so_far[id]
            spent = float(sum(it.went[key] for key in _PUBLIC_SPENDING))
            yield Finding(
                day,
                id,
                it.came["tax"] + spent,
                55,
                (),
                it.entries[:],
                "{who} has levied {levied} in taxes, and has spent {spent}.",
                {"who": annals.cast[id], "levied": it.came["tax"], "spent": spent or "nothing"},
            )


@idea(
    "Voting",
    "A group can decide together, and some will not get their way.",
    "Was that fair to those who lost?",
)
def voting(annals: Annals) -> Iterator[Finding]:
    ballots = grouped(annals.happenings["ballot_cast"], "id")
    for it in annals.happenings["vote_closed"]:
        if len(voters := {ballot.who for ballot in ballots[it.id]}) > 1:
            yield Finding(
                it.day,
                it.id,
                1,
                45,
                [*voters],
                [it.entry],
                "{voters} took part in vote {vote}. {result}",
                {
                    "voters": counted(len(voters), "player"),
                    "vote": annals.cast[it.id],
                    "result": it.result,
                },
            )


IDEAS = [money_supply, inequality, taxes, voting]
