"""Follow the log, and keep for each player the latest entries that concern her, whoever made them."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable

from attrs import Factory, define

from commands.engine.consent import speakers
from ledger.base.manifests import Hook
from ledger.general.days import DayOpened, DaySettled
from ledger.general.people import PLAYERS
from ledger.log.entries import Entry, EntryStatement, decode
from ledger.log.events import Reach
from ledger.log.history import entry_at
from ledger.log.postings import BILLS, BORROWED, DEBT, GOODS, SAVINGS, STOCK, Id
from ledger.state.records import State
from ledger.store.log import EMPTY, EntryLog
from ledger.store.store import Store

_LOOK_BACK = 2_000  # Entries, when the server starts.
_KEPT = 60  # For each player.
_ID = re.compile(r"'(\d+:\d+)[:']")
_NO_SCORE = {GOODS, STOCK, DEBT, BORROWED, BILLS, SAVINGS}
UNDONE, FIXED, RESTORED = "undone", "fixed", "restored"
# Each gives what to tell those who had no part in an entry, and are told no more of it.
TIDINGS = Hook[Callable[[State, EntryLog, EntryStatement], dict[Id, str]]]("cli.app", "TIDINGS")


@define(eq=False)
class Story:
    """One entry, as it stands now."""

    statement: EntryStatement
    asked_by: Id | None
    players: set[Id]
    told_at: int  # The entry that last made it news: its own, or a correction of it.
    fate: str | None = None
    tidings: dict[Id, str] = Factory(dict)


class Newsroom:
    def __init__(self, store: Store) -> None:
        self._store, self._seen = store, EMPTY
        self._lock = threading.Lock()
        self._stories: dict[int, Story] = {}
        self._of: defaultdict[Id, dict[int, Story]] = defaultdict(dict)
        self._untold: set[Id] | None = set()
        self.scores_at = EMPTY  # No entry since this one can have changed the standings.

    def of(self, player: Id) -> list[Story]:
        """Give her stories, the newest first."""
        with self._lock:
            self._catch_up()
            return list(reversed(self._of[player].values()))

    def latest(self) -> list[Story]:
        """Give everyone's, in the order of the log."""
        with self._lock:
            self._catch_up()
            return list(self._stories.values())

    def take_concerned(self) -> set[Id] | None:
        """Give those who have news since this was last asked, or None if that may be anyone."""
        with self._lock:
            self._catch_up()
            concerned, self._untold = self._untold, set()
            return concerned

    def _catch_up(self) -> None:
        log = self._store.log
        if (head := log.seal()) == self._seen:
            return
        if not log.holds(self._seen) or head.entry - self._seen.entry > _LOOK_BACK:
            self._seen, self._untold, self.scores_at = EMPTY, None, head
            self._stories.clear()
            self._of.clear()
        entries = [
            *map(decode, log.lines(max(self._seen.entry, head.entry - _LOOK_BACK), head.entry))
        ]
        self._store.look(lambda state: self._take(state, entries))
        if not all(map(_leaves_the_scores, entries)):
            self.scores_at = head
        self._seen = head

    def _take(self, state: State, entries: Iterable[Entry]) -> None:
        for entry in entries:
            own, *restated = entry.statements
            if own.place and entry.number > 1:
                story = Story(
                    own, entry.asked_by, concerned(state, own, entry.asked_by), entry.number
                )
                for tidings in TIDINGS:
                    story.tidings |= tidings(state, self._store.log, own)
                story.players |= {*story.tidings}
                self._tell(story)
            for statement in restated:
                self._correct(state, statement, entry.number)
            if restated or not own.place or _reach(own) > Reach.PARTIES:
                self._untold = None

    def _correct(self, state: State, now: EntryStatement, entry: int) -> None:
        story = self._stories.get(now.entry)
        is_aimed_at = (
            now.voided or now.command.told_in == entry or (story and story.statement.voided)
        )
        if now.place is None or not (story or is_aimed_at):
            return
        if story is None and (first := entry_at(self._store.log, now.entry)):
            was = first.statements[0]
            story = Story(was, first.asked_by, concerned(state, was, first.asked_by), entry)
        assert story
        if is_aimed_at:
            story.fate = UNDONE if now.voided else RESTORED if story.statement.voided else FIXED
            story.told_at = entry
        story.statement, story.players = now, story.players | concerned(state, now, None)
        if is_aimed_at:
            self._tell(story)

    def _tell(self, story: Story) -> None:
        entry = story.statement.entry
        for kept, most in (
            (self._stories, _LOOK_BACK),
            *((self._of[it], _KEPT) for it in story.players),
        ):
            kept.pop(entry, None)
            kept[entry] = story
            if len(kept) > most:
                del kept[next(iter(kept))]
        if self._untold is not None:
            self._untold = self._untold | story.players if story.players else None


def concerned(state: State, statement: EntryStatement, asker: Id | None) -> set[Id]:
    """Give the players who have a say in anything that its events name. Some events concern all."""
    if _reach(statement) is Reach.EVERYONE:
        return set(state[PLAYERS])
    named = {*_ID.findall(repr(statement.events)), *filter(None, [asker])}
    return {it for it in speakers(state, named) if it in state[PLAYERS]}


def _reach(statement: EntryStatement) -> Reach:
    return max((it.reach for it in statement.events), default=Reach.PARTIES)


def _leaves_the_scores(entry: Entry) -> bool:
    events = entry.statements[0].events
    books = {it.book for event in events for it in event.postings}
    is_a_bound = any(isinstance(it, DayOpened | DaySettled) for it in events)
    return entry.amends is None and not is_a_bound and bool(books) and books <= _NO_SCORE
