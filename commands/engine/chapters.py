"""Chapters: the parts of the games, which screens show one at a time. No rule asks whether one is open."""

from functools import cache
from typing import NamedTuple

from ledger.base.manifests import HookTable
from ledger.general.chapters import OPENINGS, day_in_hand
from ledger.state.records import USED, State


class Chapter(NamedTuple):
    week: int  # Of the course.
    title: str
    commands: tuple[str, ...]  # Each by its words, or its first word.
    card: str  # To read aloud.
    task: str  # Something to try that day.
    everyday: tuple[str, str]  # Its line on the first page of help.
    starts: str = ""  # The game whose campaigns begin with it.
    was_always_shown: bool = False  # By the releases that had no chapters.


CHAPTERS = HookTable[Chapter]("commands", "CHAPTERS")


@cache
def course() -> dict[str, Chapter]:
    return dict(sorted(CHAPTERS.items(), key=lambda it: it[1].week))


@cache
def chapter_of(words: str) -> str | None:
    """Give a command's chapter. One that has none is always shown."""
    found = (name for name, it in course().items() if {words, words.split()[0]} & {*it.commands})
    return next(found, None)


def played_chapters(state: State) -> set[str]:
    return {*filter(None, map(chapter_of, state[USED].learn_keys()))}


def shown_chapters(state: State) -> list[str]:
    played, openings = played_chapters(state), state[OPENINGS]
    return [
        name
        for name, it in course().items()
        if name in played or (openings[name].is_open if name in openings else it.was_always_shown)
    ]


def in_sight(state: State) -> tuple[str | None, ...]:
    """Give the shown chapters, with None for whatever belongs to no chapter."""
    return (None, *shown_chapters(state))


def next_chapter(state: State) -> str | None:
    shown = shown_chapters(state)
    return next((it for it in course() if it not in shown), None)


def fresh_chapters(state: State) -> list[str]:
    """Give those that were opened for the day in hand."""
    openings, day = state[OPENINGS], day_in_hand(state)
    opened = (it for it in course() if it in openings and openings[it].is_open)
    return [it for it in opened if openings[it].first_day == day]
