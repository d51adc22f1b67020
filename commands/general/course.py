"""The course: open its chapters, one for each week."""

from collections.abc import Iterator

from commands.engine.chapters import course, next_chapter, played_chapters, shown_chapters
from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError, StateReport
from ledger.base.answers import Answer, Table
from ledger.base.errors import RefusedError
from ledger.base.forms import Access, Heading, argument, form
from ledger.base.wording import listed
from ledger.general.chapters import ChapterSet
from ledger.state.names import name_key, unknown_name
from ledger.state.records import State

ALL = "all"
_HELP = "Its name, as `chapter list` gives it."


def _chapter_called(text: str) -> str:
    """A word of its title will do, or one of its commands."""
    key = name_key(text)
    known = {
        word: name
        for name, it in reversed(course().items())
        for word in (*it.commands, name_key(it.title), *name_key(it.title).split())
        if word != "and"
    } | {it: it for it in course()}
    if (name := known.get(key) or known.get(f"{key}s")) is None:
        raise unknown_name(text, "chapter", course(), f"Choose from: {', '.join(course())}.")
    return name


def _card(name: str) -> Iterator[str]:
    yield f"Read aloud: {course()[name].card}"
    yield f"Try today: {course()[name].task}"


@form("chapter open", example="chapter open debt", heading=Heading.DAY)
class OpenChapter(Command):
    """Show another part of the game on the screens, with a card to read aloud.

    Every command works whether its chapter is open or not, and a chapter shows once it is used.
    """

    says = ("[we] OPEN [a | the] (new | next) chapter",)

    name: str | None = argument(
        f"{_HELP} Or all. Default: the next.", default=None, rest=True, offers=("chapter",)
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        names = clerk.once("chapters", lambda: self._chosen(state))
        return Decision(
            f"New in the game: {listed(course()[it].title for it in names)}."
            if len(names) == 1
            else "Every chapter is open.",
            [ChapterSet(it, True) for it in names],
            details=lambda _: _card(names[0]) if len(names) == 1 else (),
        )

    def _chosen(self, state: State) -> list[str]:
        shown = shown_chapters(state)
        closed = [it for it in course() if it not in shown]
        if self.name is not None and name_key(self.name) != ALL:
            if (name := _chapter_called(self.name)) not in closed:
                raise NothingToDoError(f"{course()[name].title} is open already.")
            return [name]
        if not closed:
            raise NothingToDoError("Every chapter is open already.")
        return closed if self.name else closed[:1]


@form("chapter close", example="chapter close legoverse", heading=Heading.DAY)
class CloseChapter(Command):
    """Take a chapter that has not been played off the screens."""

    name: str = argument(_HELP, rest=True, offers=("chapter",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        name = _chapter_called(self.name)
        title = course()[name].title
        if name in played_chapters(state):
            clerk.refuse_when_typed(
                RefusedError(
                    f"{title} has been played, so it stays on the screens.",
                    "Only a chapter that nobody has used can be closed.",
                )
            )
        if name not in shown_chapters(state):
            clerk.refuse_when_typed(NothingToDoError(f"{title} is closed already."))
        return Decision(f"Put away for now: {title}.", [ChapterSet(name, False)])


@form("chapter list", example="chapter list debt", access=Access.SCREENS, heading=Heading.DAY)
class ListChapters(StateReport):
    """Show the ten-week course, or one chapter's card."""

    name: str | None = argument("A chapter.", default=None, rest=True, offers=("chapter",))

    def answer(self, state: State, clerk: Clerk) -> Answer:
        if self.name is not None:
            name = _chapter_called(self.name)
            return Answer([f"Week {course()[name].week}: {course()[name].title}", *_card(name)])
        status = {next_chapter(state): "next"} | dict.fromkeys(shown_chapters(state), "open")
        rows = [(it.week, key, it.title, status.get(key, "closed")) for key, it in course().items()]
        return Answer([Table(("week", "chapter", "title", "status"), rows)])
