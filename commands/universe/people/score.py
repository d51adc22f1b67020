"""Scoring: money into points, and the penalties for characters and animals."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError, StateReport
from commands.engine.house_rules import house_count, house_number, house_rule
from commands.engine.receipts import Difference
from commands.universe.common.affairs import CONVERSION_CHECKS, due_tonight
from commands.universe.common.notation import read_money
from commands.universe.common.ownership import money_moves, must_own
from commands.universe.common.presence import CHARACTER, must_be_playing
from commands.universe.debt.terms import in_coins, share
from ledger.base.answers import Answer, Table
from ledger.base.errors import Breach
from ledger.base.forms import Access, Heading, Number, Role, argument, form, option
from ledger.base.wording import amount, entries
from ledger.general.days import today
from ledger.general.people import CHARACTERS, PLAYERS
from ledger.log.postings import BIN, GOODS, MONEY, PENALTY, POINTS, Id, Posting, hundredths
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.people import MoneyConverted, converted_today, standings
from ledger.universe.seasons import Result, Season, season_called, seasons, this_season

if TYPE_CHECKING:
    from commands.corrections.consequences import Consequences


@form("convert", example="convert Zed 40", access=Access.AGREED, heading=Heading.PLAY)
class Convert(Command):
    """Turn a character's money into their player's points."""

    says = (
        "<character> (CONVERT | CASH (in | out)) [<amount> | (everything | [it] all | all [of] [$HIS | the] "
        "(money | coins | gold | cash)) <amount=all>] [(into | to | for) points]",
        "<character> (TURN | CHANGE | EXCHANGE | SWAP | TRADE [in] | CASH) "
        "(<amount> | (everything | all [of] $HIS (money | coins | gold)) <amount=all>) [in] "
        "(into | to | for) points",
        "<character> CASH <amount> in",
    )

    character: str = argument("Whose money.", suggests=CHARACTER, role=Role.ACTOR)
    amount: Number = argument("How much, or all: what the cap allows, less what is due tonight.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        character = clerk.find(self.character, "character")
        player = state[PLAYERS][state[CHARACTERS][character.id].player]
        is_all = str(self.amount).strip().lower() == "all"
        money = spare_money(state, character.id) if is_all else read_money(clerk, self.amount)
        if not money:
            summary = f"{character.name} has no money that can be converted now."
            clerk.refuse_when_typed(NothingToDoError(summary))
            return Decision(summary, [])
        bonus = bonus_for(state, money, player.age)
        postings = (
            *money_moves(state, character.id, BIN, money),
            Posting(POINTS, player.id, "converted", money),
            *([Posting(POINTS, player.id, "bonus", bonus)] if bonus else []),
        )
        name = name_of(state, player.id)
        sum_shown = f" ({amount(money)} + {amount(bonus)} for being {player.age})" if bonus else ""
        found = [it for check in CONVERSION_CHECKS for it in check(state, character.id, money)]
        return Decision(
            f"{character.name} converted {amount(money)} money into "
            f"{amount(money + bonus)} points for {name}{sum_shown}.",
            [MoneyConverted(character.id, player.id, money, player.age, postings=postings)],
            [
                *must_be_playing(state, character.id),
                *_must_be_convertible(state, character.id, money),
                *(it for it in found if isinstance(it, Breach)),
            ],
            [it for it in found if isinstance(it, str)],
            details=lambda after: [
                f"{name} may convert {amount(left_to_convert(after, player.id))} more today."
            ],
        )


def bonus_for(state: State, money: int, age: int) -> int:
    """Give the points beyond one for each money: a share more for each year that a child has to grow."""
    if (years := house_count(state, "adult_age") - age) <= 0:
        return 0
    extra = share(money, years * house_number(state, "youth_rate"), 1)
    return extra + money if house_rule(state, "youth_bonus") == "on_top" else extra


def left_to_convert(state: State, player: Id) -> int:
    return max(house_number(state, "conversion_cap") - converted_today(state, player).total, 0)


def spare_money(state: State, character: Id) -> int:
    """Give the most that the cap allows to be converted, and that leaves enough for tonight."""
    money = state.balance(GOODS, character, MONEY) - due_tonight(state, character)
    return in_coins(state, min(money, left_to_convert(state, state[CHARACTERS][character].player)))


def penalty(state: State, player: Id, reason: str, cost: int) -> list[Posting]:
    book = PENALTY if house_rule(state, "penalties") == "score" else POINTS
    return [Posting(book, player, reason, -cost)] if cost else []


def for_points(cost: int) -> str:
    return f", for {amount(cost)} point{'s' * (cost != 100)}" if cost else ""


@form("standings", example="standings --day 1", access=Access.SCREENS, heading=Heading.STANDING)
class Standings(StateReport):
    """Rank the players by score: points divided by days played."""

    season: Number | None = option(
        "As this season ended: its number or name.", default=None, metavar="N"
    )

    def answer(self, state: State, clerk: Clerk) -> Answer:
        if self.season is not None:
            return Answer([standings_table(clerk.lookup, season_called(state, str(self.season)))])
        # A day's standings are those of its own season, whatever began after it.
        day = today(state).number
        own = [it for it in seasons(state) if it.first_day <= day] if clerk.looks_back else []
        return Answer([standings_table(clerk.lookup, own[-1] if own else None)])


def results_now(state: State) -> tuple[Result, ...]:
    return tuple(
        Result(
            it.player,
            it.rank,
            None if it.score is None else it.rounded_score,
            it.points,
            it.days_played,
        )
        for it in standings(state)
    )


def standings_table(lookup: Lookup, season: Season | None = None) -> Table:
    season = season or this_season(lookup.state)
    rows = [
        (
            it.rank,
            lookup.name(it.player),
            None if it.score is None else hundredths(it.score),
            hundredths(it.points),
            it.days_played,
        )
        for it in (results_now(lookup.state) if season.results is None else season.results)
    ]
    return Table(
        ("rank", "player", "score", "points", "days_played"),
        rows,
        f"Standings: {season.title}" if this_season(lookup.state).number > 1 else "Standings",
        "There are no players yet.",
    )


def _must_be_convertible(state: State, character: Id, money: int) -> Iterator[Breach]:
    """Whichever limit is passed, advise an amount that is within both."""
    player = state[CHARACTERS][character].player
    left = in_coins(state, left_to_convert(state, player))
    most = min(left, in_coins(state, state.balance(GOODS, character, MONEY)))
    without = "Get some money first" if left else "Wait for the next day"
    remedy = f"Convert {amount(most)}" if most else without
    yield from _must_fit_daily_cap(state, player, money, remedy)
    for breach in must_own(state, character, {MONEY: money}):
        yield breach._replace(remedy=remedy)


def _must_fit_daily_cap(state: State, player: Id, money: int, remedy: str) -> Iterator[Breach]:
    left = left_to_convert(state, player)
    if money <= left:
        return
    name, so_far = name_of(state, player), converted_today(state, player)
    rule = f"Scoring, at most {amount(house_number(state, 'conversion_cap'))} money a day."
    if so_far.made:
        rule += (
            f" {name} converted {amount(so_far.total)} in {entries(it for _, it in so_far.made)}."
        )
    room = f"only {amount(left)}{' more' if so_far.made else ''}" if left else "no more"
    yield Breach("conversion-cap", f"{name} can convert {room} today.", rule, remedy)


def changed_scores(it: "Consequences") -> Iterator[Difference]:
    before, after = _scoreboard(it.before), _scoreboard(it.after)
    for player, what in {**after, **before}:
        if (was := before.get((player, what))) != (now := after.get((player, what))):
            yield Difference(it.name(player), what, was, now)


def _scoreboard(state: State) -> dict[tuple[Id, str], Decimal]:
    board = {}
    for it in standings(state):
        if it.score is not None:
            board[it.player, "score"] = hundredths(it.rounded_score)
        if it.rank is not None:
            board[it.player, "rank"] = Decimal(it.rank)
    for season in seasons(state):
        for result in season.results or ():
            if result.score is not None:
                board[result.player, f"score in season {season.number}"] = hundredths(result.score)
            if result.rank is not None:
                board[result.player, f"rank in season {season.number}"] = Decimal(result.rank)
    return board
