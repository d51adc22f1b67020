"""A contest as a whole room may see it: who is how far along, and afterwards how each did it."""

from collections.abc import Iterator
from itertools import groupby
from math import dist
from typing import Any, NamedTuple

from attrs import evolve

from cli.app.runners.boards import walk
from commands.runners.levels.likeness import is_alike
from ledger.base.codec import Data
from ledger.base.errors import ForbiddenError, MissingError
from ledger.log.entries import decode
from ledger.log.postings import Id
from ledger.runners.attempts import (
    CONTESTS,
    ENDED_CONTESTS,
    PLAYING,
    Attempt,
    Contest,
    ContestEnded,
    current_attempt,
    latest_attempt,
)
from ledger.runners.boards import cell_at, symbols_in
from ledger.runners.levels import END, LEVELS, START, Level
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.log import EntryLog
from projections.database.views import Views

_REPLAYED_FOR = 200  # Entries of more puzzling, after which a screen drops a contest's replays.
_NOTCHES = 5  # So few that nearness tells nobody of a route.


class Lane(NamedTuple):
    """One player in a contest. It holds no cell, and no block's name."""

    player: Id
    name: str
    nearness: float  # To the end, from 0 to 1, as the crow flies.
    steps: int
    blocks: int
    hints: int
    is_playing: bool
    place: int | None  # Among those who have solved it.


class Progress(NamedTuple):
    id: Id
    name: str
    level_id: Id
    level: str
    design: Level
    fewest_blocks: bool
    lanes: list[Lane]
    is_over: bool
    allows_hints: bool


def contests_of(state: State, player: Id | None = None) -> list[Progress]:
    """Give the contests under way, or those of one player, the newest first."""
    contests = [it for it in state[CONTESTS].values() if player is None or player in it.players]
    return [progress_of(state, it) for it in sorted(contests, key=lambda it: it.started)[::-1]]


def is_competing(state: State, player: Id) -> bool:
    """Say whether the attempt that a player is in the middle of counts in a contest."""
    attempt = current_attempt(state, player)
    return bool(attempt and attempt.status == PLAYING and attempt.contest)


def ended_contests(state: State, most: int) -> list[Progress]:
    newest = sorted(state[ENDED_CONTESTS].values(), key=lambda it: it.started)[::-1]
    return [progress_of(state, it) for it in newest if not _is_played_for(state, it)][:most]


def contest_of(state: State, attempt: Attempt | None) -> Progress | None:
    """Give the contest in which an attempt counts, under way or over."""
    contest = attempt and attempt.contest and _contest(state, attempt.contest)
    return progress_of(state, contest) if contest else None


def _contest(state: State, id: Id) -> Contest | None:
    return state[CONTESTS].get(id) or state[ENDED_CONTESTS].get(id)


def on_the_screen(state: State, log: EntryLog) -> Progress | None:
    """Give the contest under way, or else one that has just ended."""
    if under_way := contests_of(state):
        return under_way[0]
    ended = state[ENDED_CONTESTS].get(_just_ended(log)) if any(state[ENDED_CONTESTS]) else None
    return progress_of(state, ended) if ended else None


def _just_ended(log: EntryLog) -> Id:
    """Give the contest whose end has been followed by nothing but puzzles and levels."""
    head = log.length()
    for line in reversed(list(log.lines(max(head - _REPLAYED_FOR, 0), head))):
        if b'"words":"puzzle ' not in line and b'"words":"level ' not in line:
            events = decode(line).statements[0].events
            return next((it.contest for it in events if isinstance(it, ContestEnded)), "")
    return ""


def progress_of(state: State, contest: Contest) -> Progress:
    design, results = state[LEVELS][contest.level], _results(contest)
    return Progress(
        contest.id,
        name_of(state, contest.id),
        contest.level,
        name_of(state, contest.level),
        design,
        contest.fewest_blocks,
        [_lane(state, contest, it, results.get(it)) for it in contest.players],
        contest.id not in state[CONTESTS],
        contest.allows_hints,
    )


def _results(contest: Contest) -> dict[Id, tuple[int, int]]:
    """Give each finisher's place and blocks, by asking who would win were those ahead left out."""
    results: dict[Id, tuple[int, int]] = {}
    while True:
        rest = tuple(it for it in contest.finishes if it.player not in results)
        winners, blocks = evolve(contest, finishes=rest).winners()
        if not winners:
            return results
        results |= dict.fromkeys(winners, (len(results) + 1, blocks))


def _lane(state: State, contest: Contest, player: Id, result: tuple[int, int] | None) -> Lane:
    attempt = latest_attempt(state, player, contest.level)
    lane = Lane(player, name_of(state, player), 0, 0, 0, 0, is_playing=False, place=None)
    if attempt and attempt.contest == contest.id:
        lane = lane._replace(
            nearness=_nearness(state[LEVELS][contest.level], attempt.cell),
            steps=attempt.steps,
            blocks=attempt.blocks,
            is_playing=attempt.status == PLAYING,
        )
    lane = lane._replace(hints=contest.hinted.count(player))
    return lane._replace(nearness=1, place=result[0], blocks=result[1]) if result else lane


def _nearness(level: Level, cell: str) -> float:
    marks = {symbol: at for at, symbol in symbols_in(level.grid)}
    share = 1 - dist(cell_at(cell), marks[END]) / dist(marks[START], marks[END])
    return max(int(share * _NOTCHES), 0) / _NOTCHES


def replayable(state: State, id: Id) -> Progress:
    """Give a contest whose moves anyone may now see."""
    contest = _contest(state, id)
    if contest is None:
        raise MissingError("There is no such contest.", "Go back, and pick another.")
    if _is_played_for(state, contest):
        raise ForbiddenError(
            "The moves are secret while a contest at that level lasts.", "Look again when it ends."
        )
    return progress_of(state, contest)


def _is_played_for(state: State, contest: Contest) -> bool:
    """Say whether a contest's level is like that of one under way, which its replays would spoil."""
    level = state[LEVELS][contest.level]
    return any(is_alike(level, state[LEVELS][it.level]) for it in state[CONTESTS].values())


def replays(views: Views, contest: Progress) -> dict[str, list[Data]]:
    """Give the moves of each player's best attempt, by name. With no solution, it is their longest."""
    rows = views.rows(
        """WITH best AS (
               SELECT level, player, attempt FROM puzzle_attempts WHERE contest = $contest
               QUALIFY 1 = row_number() OVER (
                   PARTITION BY player ORDER BY status <> 'solved',
                       if(status <> 'solved', -steps - blocks_placed, if(fewest_blocks, blocks_placed, 0)), attempt
               )
           )
           SELECT player, action, path, placed, ending FROM puzzle_moves JOIN best USING (level, player, attempt)
           ORDER BY player, move""",
        contest=contest.name,
    )
    return {
        player: list(_moves(contest.design, list(frames)))
        for player, frames in groupby(rows, key=lambda it: it.player)
    }


def _moves(level: Level, frames: list[Any]) -> Iterator[Data]:
    filled = 0
    for frame in frames:
        if frame.action == "place":
            yield {"do": "place", "cells": list(map(cell_at, frame.placed[filled:]))}
        else:
            yield {**walk(level.grid, frame.path), "ending": frame.ending}
        filled = len(frame.placed)


def activity(state: State) -> str | None:
    return "In a contest" if any(state[CONTESTS]) else None
