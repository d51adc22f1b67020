"""The gamemaster's word: opening balances, rewards, and anything else that no rule covers."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft
from commands.engine.notation import read_hundredths
from commands.universe.common.notation import ANYTHING, MINEABLE, describe, read_goods
from commands.universe.common.ownership import must_own, removal, transfer
from commands.universe.people.harm import Body, suffer
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Heading, Notation, Number, argument, form, option
from ledger.base.wording import amount, listed
from ledger.general.people import player_of
from ledger.log.postings import DAYS, ENERGY, GAMEMASTER, HEALTH, POINTS, Posting
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.people import Adjusted


@form(
    "adjust",
    example='adjust Bo --add "500 money" --reason "opening balance"',
    heading=Heading.MISTAKES,
)
class Adjust(Command):
    """Change figures by the gamemaster's word, such as for opening balances.

    Each number is a change, and may be negative.
    """

    who: str = argument("A character, entity or player.", suggests=(*HOLDERS, "player"))
    reason: str = option("Why. Everyone can see it.", metavar="TEXT")
    add: str | None = option(
        "Goods they gain.", default=None, notation=Notation.GOODS, suggests=MINEABLE
    )
    remove: str | None = option(
        "Goods they lose.", default=None, notation=Notation.GOODS, suggests=ANYTHING
    )
    points: Number | None = option("A change in the player's points.", default=None, metavar="N")
    days: int = option("A change in the player's days played.", default=0, metavar="N")
    health: int = option("A change in health.", default=0, metavar="N")
    energy: int = option("A change in energy.", default=0, metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        if not self.reason.strip():
            raise NotUnderstoodError("--reason is empty.", "Say why, in a word or two.")
        who = self._subject(clerk)
        added, removed = read_goods(clerk, self.add, MINEABLE), read_goods(clerk, self.remove)
        body = Body(state, who.id)
        body.change(HEALTH, self.health)
        body.change(ENERGY, self.energy)
        changes = [*self._score(state, who), *body.postings()]
        words = [
            *([f"gains {describe(state, added)}"] if added else []),
            *([f"loses {describe(state, removed)}"] if removed else []),
            *(_in_words(change) for change in changes),
        ]
        if not (words or self.health or self.energy):
            raise NotUnderstoodError(
                "That adjusts nothing.",
                "Give --add, --remove, --points, --days, --health or --energy.",
            )
        goods = transfer(state, GAMEMASTER, who.id, added) + removal(state, who.id, removed)
        net_loss = {
            item: n - added.get(item, 0) for item, n in removed.items() if n > added.get(item, 0)
        }
        draft, adjusted = Draft(state), Adjusted(who.id, self.reason, postings=(*goods, *changes))
        after = suffer(draft, adjusted, "the gamemaster's word", tired=[who.id] * body.tired)
        return Decision(
            f"By the gamemaster's word ({self.reason}), {who.name} {listed(words or ['is unchanged'])}.{after}",
            draft.events,
            [*must_own(state, who.id, net_loss), *_must_leave_some_days(state, changes)],
        )

    def _subject(self, clerk: Clerk) -> Subject:
        if self.health or self.energy:
            return clerk.find(self.who, "character")
        if self.add is not None or self.remove is not None:
            return clerk.find(self.who, *HOLDERS)
        return clerk.find(self.who, "character", "player")

    def _score(self, state: State, who: Subject) -> Iterator[Posting]:
        points = (
            0
            if self.points is None
            else read_hundredths(self.points, "--points", signed=True, zero=True)
        )
        for book, change in ((POINTS, points), (DAYS, self.days)):
            if not change:
                continue
            if (player := player_of(state, who.id)) is None:
                raise NotUnderstoodError(
                    f"{who.name} is an entity, and has no score.", "Name a player."
                )
            yield Posting(book, player, "adjusted", change)


def _in_words(change: Posting) -> str:
    size = amount(abs(change.amount)) if change.book == POINTS else abs(change.amount)
    what = "days played" if change.book == DAYS else change.book
    return f"{'loses' if change.amount < 0 else 'gains'} {size} {what}"


def _must_leave_some_days(state: State, changes: list[Posting]) -> Iterator[Breach]:
    for book, player, _, change in changes:
        if book == DAYS and (played := state.total(DAYS, player)) + change < 0:
            yield Breach(
                "negative-days",
                f"{name_of(state, player)} has played only {played} days.",
                "Days, nobody has played fewer than none.",
                "Take away fewer",
            )
