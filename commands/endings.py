"""Say when a correction reopens a battle, a fight or a contest, ends one, or changes who won."""

from collections.abc import Iterator, Sequence

from commands.legoverse.field import Field
from commands.runners.contests import result_of
from ledger.entries import Statement
from ledger.legoverse.battles import BATTLES, BattleEnded
from ledger.names import name_of
from ledger.postings import Id
from ledger.runners.attempts import AttemptEnded
from ledger.runners.contests import CONTESTS, ENDED_CONTESTS, ContestEnded
from ledger.state import State
from ledger.universe.combat import FIGHTS, FightEnded
from ledger.wording import listed

UNDER_WAY = "under way"


def changed_endings(before: State, after: State, restated: Sequence[Statement]) -> Iterator[str]:
    """`restated` has every statement that the correction touches, as it was and as it is."""
    events = [event for it in restated for event in it.events]
    battles = dict.fromkeys(it.battle for it in events if isinstance(it, BattleEnded))
    touches_puzzles = any(isinstance(it, ContestEnded | AttemptEnded) for it in events)
    contests = sorted({*before[ENDED_CONTESTS], *after[ENDED_CONTESTS]}) if touches_puzzles else []
    for ids, standing in ((battles, _battle), (contests, _contest)):
        for id in ids:
            was, now = standing(before, id), standing(after, id)
            if was and now == UNDER_WAY != was:
                yield f"This reopens {name_of(after, id)}, which was over. Before: {was}"
            elif now and was == UNDER_WAY != now:
                yield f"This ends {name_of(after, id)}. {now}"
            elif was and now and was != now:
                yield f"This changes the result of {name_of(after, id)}. Before: {was} Now: {now}"
    ended = {it.fight for it in events if isinstance(it, FightEnded)}
    for fight in (
        it for it in after[FIGHTS].values() if it.id in ended and it.id not in before[FIGHTS]
    ):
        yield f"This reopens the fight of {listed(sorted(name_of(after, it) for it in fight.queue))}, which was over."


def _battle(state: State, id: Id) -> str | None:
    if (battle := state[BATTLES].get(id)) is None:
        return None
    return f"{Field(state, id).result()}." if battle.ended_by else UNDER_WAY


def _contest(state: State, id: Id) -> str | None:
    if contest := state[ENDED_CONTESTS].get(id):
        return result_of(state, contest)
    return UNDER_WAY if id in state[CONTESTS] else None
