"""Points, and the score and rank that they add up to."""

from bisect import bisect_right
from fractions import Fraction

from attrs import frozen

from ledger.days import today
from ledger.events import Event, event
from ledger.names import name_of
from ledger.postings import DAYS, PENALTY, POINTS, Id
from ledger.state import Register, State
from ledger.universe.people import PLAYERS


@frozen
class Conversions:
    """What a player converted on the last day that they did: each amount, and its entry."""

    day: int
    made: tuple[tuple[int, int], ...] = ()

    @property
    def total(self) -> int:
        return sum(money for money, _ in self.made)


CONVERSIONS = Register("conversions", Conversions)


def converted_today(state: State, player: Id) -> Conversions:
    last, day = state[CONVERSIONS].get(player), today(state).number
    return last if last and last.day == day else Conversions(day)


@event("money_converted")
class MoneyConverted(Event):
    character: Id
    player: Id
    money: int
    age: int

    def evolve(self, state: State) -> None:
        so_far = converted_today(state, self.player)
        made = (*so_far.made, (self.money, state.entry))
        state[CONVERSIONS][self.player] = Conversions(so_far.day, made)


@frozen
class Standing:
    player: Id
    points: int
    days_played: int
    score: Fraction | None
    rank: int | None

    @property
    def rounded_score(self) -> int:
        """Give the score in hundredths, a half going away from zero."""
        exact = (self.score or 0) * 100
        return int(exact + Fraction(1 if exact > 0 else -1, 2))


def standings(state: State) -> list[Standing]:
    """Rank the players, best first. The view `score_per_day` is the same formula in SQL."""
    retired = today(state).retired
    scores = {player: _score(state, player) for player in state[PLAYERS] if player not in retired}
    ranked = sorted(score for score in scores.values() if score is not None)
    table = [
        Standing(
            player,
            state.total(POINTS, player),
            state.total(DAYS, player),
            score,
            None if score is None else 1 + len(ranked) - bisect_right(ranked, score),
        )
        for player, score in scores.items()
    ]
    return sorted(table, key=lambda it: (it.rank or len(table) + 1, name_of(state, it.player)))


def _score(state: State, player: Id) -> Fraction | None:
    days = state.total(DAYS, player)
    if days <= 0:
        return None
    return (Fraction(state.total(POINTS, player), days) + state.total(PENALTY, player)) / 100
