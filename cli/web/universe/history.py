"""The list on a player's card: her news, and her requests that have not become entries."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.app.general.newsroom import Story
from cli.app.requests.request import RECORDED, WAITING, Request
from cli.app.universe.news import News, news_for
from cli.web.html.wording import for_a_child
from cli.web.player.requests import Shown, shown
from ledger.general.days import DayOpened, DaySettled, today
from ledger.log.postings import Id
from ledger.state.records import State

_LISTED = 8
_NIGHT = 2  # A settlement and an opening, which stay however much has happened since.


class Item(NamedTuple):
    news: News | None
    asked: Shown | None
    warnings: Sequence[str] = ()
    can_be_taken_back: bool = False


def history(
    state: State, player: Id, stories: Sequence[Story], requests: Sequence[Request]
) -> list[Item]:
    """Both are given, and this gives them, the newest first."""
    nights = [
        it
        for it in stories
        if any(isinstance(e, DayOpened | DaySettled) for e in it.statement.events)
    ]
    chosen = [*stories[:_LISTED], *(it for it in nights[:_NIGHT] if it not in stories[:_LISTED])]
    by_entry = {it.entry: it for it in requests if it.status == RECORDED}
    last = _last_act(state, player, stories, requests)
    dated: list[tuple[tuple[int, int], Item]] = []
    for news in news_for(state, player, chosen, stories):
        own = by_entry.get(news.entry)
        said = own.warnings if own and own.asker == player and news.sign == RECORDED else ()
        item = Item(
            news,
            shown(state, own) if own else None,
            [*filter(None, map(for_a_child, said))],
            news.entry == last,
        )
        dated.append(((news.told_at, 0), item))
    oldest = chosen[_LISTED - 1].told_at if len(chosen) >= _LISTED else 0
    for it in [it for it in requests if it.status != RECORDED][:_LISTED]:
        if (at := max(it.asked_at, it.ended_at)) >= oldest or it.status == WAITING:
            dated.append(((at, it.id), Item(None, shown(state, it))))
    return [item for _, item in sorted(dated, key=lambda it: it[0], reverse=True)]


def _last_act(
    state: State, player: Id, stories: Sequence[Story], requests: Sequence[Request]
) -> int | None:
    """Give her newest entry that stands, if it is today's and she has not yet asked to take it back."""
    own = [it.statement for it in stories if it.asked_by == player and not it.statement.voided]
    last = max(own, key=lambda it: it.entry, default=None)
    if last is None or last.day != today(state).number or today(state).settled:
        return None
    asked = (it.command["fields"].get("entry") for it in requests if it.status == WAITING)
    return None if last.entry in asked else last.entry
