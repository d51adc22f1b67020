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
from ledger.general.people import living_characters, player_of
from ledger.log.postings import DAYS, ENERGY, GAMEMASTER, HEALTH, POINTS, Posting, entry_of
from ledger.state.lookup import HOLDERS, playing
from ledger.state.names import SUBJECTS, Subject, name_key, name_of
from ledger.state.records import State
from ledger.universe.people import Adjusted


@form(
    "adjust",
    example='adjust Bo --add "500 money" --reason "opening balance"',
    heading=Heading.MISTAKES,
)
class Adjust(Command):
    """Change figures by the gamemaster's word, such as for opening balances.

    Each number is a change, and may be negative. With `everyone`, as for a starter kit, it is made once
    for each player, to their first living character.
    """

    who: str = argument(
        "A character, entity or player, or everyone.", suggests=(*HOLDERS, "player")
    )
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
        draft = Draft(state)
        if not self._is_for_everyone(clerk):
            who = self._subject(clerk)
            words, after, breaches = self._adjust(draft, clerk, who)
            summary = f"By the gamemaster's word ({self.reason}), {who.name} {words}.{after}"
            return Decision(summary, draft.events, breaches)
        if not (chosen := self._everyone(state, clerk)):
            raise NotUnderstoodError(
                "There is nobody to adjust yet.",
                "Add players, and give each a character with `character everyone`.",
            )
        told, afters, broken = zip(*(self._adjust(draft, clerk, it) for it in chosen), strict=True)
        alike: dict[str, list[str]] = {}
        for words, who in zip(told, chosen, strict=True):
            alike.setdefault(words, []).append(who.name)
        said = [f"{'each of ' * (len(it) > 1)}{listed(it)} {words}" for words, it in alike.items()]
        return Decision(
            f"By the gamemaster's word ({self.reason}), {'; '.join(said)}.{''.join(afters)}",
            draft.events,
            [it for each in broken for it in each],
            _left_out(state, chosen),
        )

    def _is_for_everyone(self, clerk: Clerk) -> bool:
        """Someone who is so called keeps the name."""
        if not clerk.is_typed:
            return "everyone" in clerk.memo
        namesakes = (clerk.lookup.exact(self.who, it) for it in ("world", "player"))
        return name_key(self.who) in ("everyone", "everybody") and not any(namesakes)

    def _everyone(self, state: State, clerk: Clerk) -> list[Subject]:
        """Each player counts once, so that a second character brings no second kit."""
        ids = clerk.once("everyone", lambda: [it.id for it in playing(state)])
        if self.add is not None or self.remove is not None or self.health or self.energy:
            own = (living_characters(state, it) for it in ids)
            ids = [min(it, key=entry_of) for it in own if it]
        return [*filter(None, map(state[SUBJECTS].get, ids))]

    def _adjust(self, draft: Draft, clerk: Clerk, who: Subject) -> tuple[str, str, list[Breach]]:
        """Give what changes and what follows from it, in words, and the rules that it breaks."""
        state = draft.state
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
        breaches = [*must_own(state, who.id, net_loss), *_must_leave_some_days(state, changes)]
        adjusted = Adjusted(who.id, self.reason, postings=(*goods, *changes))
        after = suffer(draft, adjusted, "the gamemaster's word", tired=[who.id] * body.tired)
        return listed(words or ["is unchanged"]), after, breaches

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


def _left_out(state: State, chosen: list[Subject]) -> Iterator[str]:
    served = {player_of(state, it.id) for it in chosen}
    if names := [it.name for it in playing(state) if it.id not in served]:
        yield f"Left out, for want of a character: {listed(names)}."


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
