"""`recap`: of all that a day shows, the three things most worth talking about."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ledger.base.answers import Answer, Section
from ledger.base.forms import Access, argument, form
from ledger.base.manifests import Hook
from ledger.base.wording import entries
from ledger.log.postings import Id
from projections.database.views import Views
from projections.universe.books.annals import Annals, Finding, Idea
from projections.universe.books.cast import Cast, cast
from projections.universe.books.period import PeriodReport

IDEAS = Hook[Idea]("projections", "IDEAS")
MOST = 3
_REST_DAYS = 3  # An idea that has been told is left alone for so long.
_STALE_DAYS = 10  # Until then, the same thing is told again only if it has changed by a half.
_NOVELTY = 10  # The weight that an idea gains by never having been told.
_LASTING = 75  # Only what weighs this much is mentioned while it rests.
_CITED = 5


class Lesson(NamedTuple):
    idea: Idea
    finding: Finding


class Recap(NamedTuple):
    day: int
    lessons: list[Lesson]
    still_so: list[Lesson]  # What is no news today, but weighs too much to leave out.


class Lessons:
    """Every finding of a campaign, and which of them each day's recap tells."""

    def __init__(self, views: Views, members: Cast | None = None) -> None:
        self._views, self.annals = views, Annals(views, members or cast(views))
        self.last = self.annals.days[-1].day if self.annals.days else 0
        found = (Lesson(idea, it) for idea in IDEAS for it in idea.find(self.annals))
        self.all = sorted(
            (it for it in found if it.finding.day),
            key=lambda it: (it.finding.day, -it.finding.weight),
        )

    def of(self, player: Id | None) -> list[Lesson]:
        """Give those about a player, or what she runs, or the whole table on a day when she was there."""
        if player is None:
            return self.all
        here, own = self.attendance[player], {player, *self._entities[player]}
        return [
            it
            for it in self.all
            if (
                any(self.annals.player(id) in own for id in it.finding.who)
                if it.finding.who
                else it.finding.day in here
            )
        ]

    def recap(self, player: Id | None = None, *, to_the_room: bool = False) -> Recap:
        """Go through the days, since what is told on one depends on what was told before it."""
        days = defaultdict[int, list[Lesson]](list)
        for it in self.of(player):
            if not to_the_room:
                days[it.finding.day].append(it)
            elif (discreet := it.finding.discreet()).words:
                days[it.finding.day].append(Lesson(it.idea, discreet))
        told_on, told, chosen = dict[str, int](), dict[object, Finding](), list[Lesson]()
        for day in range(1, self.last + 1):
            fresh = (it for it in days[day] if _is_fresh(it, told_on, told))
            chosen = _best(fresh, lambda it: _NOVELTY * (it.idea.name not in told_on))
            for idea, finding in chosen:
                told_on[idea.name], told[idea.name, finding.key] = day, finding
        told_today = {it.idea.name for it in chosen}
        lasting = (it for it in days[self.last] if it.finding.weight >= _LASTING)
        return Recap(
            self.last, chosen, _best(it for it in lasting if it.idea.name not in told_today)
        )

    def since(self, day: int, player: Id | None = None) -> Recap:
        """Give the weightiest of a stretch of days, each as it last stood. What still holds comes first."""
        latest = {
            (it.idea.name, it.finding.key): it for it in self.of(player) if it.finding.day >= day
        }
        return Recap(
            self.last,
            _best(latest.values(), lambda it: -3 * min(self.last - it.finding.day, _STALE_DAYS)),
            [],
        )

    def first_met(self, player: Id | None) -> list[Lesson]:
        """Give each idea that has been met, as it first showed itself."""
        first: dict[str, Lesson] = {}
        for it in self.of(player):
            first.setdefault(it.idea.name, it)
        return [*first.values()]

    def on_paper(self, finding: Finding, player: Id | None) -> str:
        """A sheet goes home, so it tells of no debt but its own child's."""
        is_hers = (
            player
            and finding.who
            and self.annals.player(finding.who[0]) in (player, *self._entities[player])
        )
        return (finding if is_hers and finding.for_the_room == "" else finding.discreet()).told()

    @cached_property
    def attendance(self) -> defaultdict[Id, set[int]]:
        rows = self._views.rows(
            "SELECT id, list(day) AS days FROM base.attendance WHERE present GROUP BY id"
        )
        return defaultdict(set, {it.id: {*it.days} for it in rows})

    @cached_property
    def _entities(self) -> defaultdict[Id, list[Id]]:
        rows = self._views.rows(
            """SELECT p.id, list(e.id) AS entities FROM entity_control
               JOIN base.names p ON p.name = player AND p.sort = 'player'
               JOIN base.names e ON e.name = entity AND e.sort = 'entity' GROUP BY p.id"""
        )
        return defaultdict(list, {it.id: it.entities for it in rows})


def _is_fresh(lesson: Lesson, told_on: dict[str, int], told: dict[object, Finding]) -> bool:
    name, now = lesson.idea.name, lesson.finding
    if name in told_on and now.day - told_on[name] < _REST_DAYS:
        return False
    if (was := told.get((name, now.key))) is None or now.day - was.day >= _STALE_DAYS:
        return True
    less, more = sorted((float(was.size), float(now.size)))
    return more > 1.5 * less


def _best(
    lessons: Iterable[Lesson], bonus: Callable[[Lesson], float] = lambda _: 0
) -> list[Lesson]:
    """Give the weightiest few, no two of one idea."""
    best: dict[str, Lesson] = {}
    for it in sorted(lessons, key=lambda it: -it.finding.weight - bonus(it)):
        best.setdefault(it.idea.name, it)
    return [*best.values()][:MOST]


@form("recap", example="recap Mia", access=Access.PLAYERS)
class ShowRecap(PeriodReport):
    """Tell the three things from the day that are most worth talking about, each with a question."""

    player: str | None = argument("Only what concerns them.", default=None, suggests=("player",))

    def answer(self, views: Views) -> Answer:
        since = self._first_day(views)
        player = None if self.player is None else views.player(self.player).id
        lessons = Lessons(views)
        if since is None:
            return Answer(_sections(lessons.recap(player), f"day {lessons.last}"))
        days = f"day {since}" if since == lessons.last else f"days {since} to {lessons.last}"
        return Answer(_sections(lessons.since(since, player), days))


def _sections(recap: Recap, when: str) -> Iterator[Section]:
    if not recap.day:
        yield "No day has been played yet."
        return
    yield f"To talk about, from {when}:" if recap.lessons else f"Nothing new stood out from {when}."
    for idea, it in recap.lessons:
        cited = f" (See {entries(it.cited[-_CITED:])}.)" if it.entries else ""
        dated = f"As it stood on day {it.day}: " * (it.day < recap.day)
        yield f"{idea.name}. {dated}{it.told()} {idea.question}{cited}"
    if recap.still_so:
        yield "Still so: " + " ".join(it.told() for _, it in recap.still_so)
