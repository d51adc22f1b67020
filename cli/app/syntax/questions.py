"""What to ask when a line leaves something out, or would take something from someone else."""

import re

from cli.app.syntax.grammar import LackingError
from commands.engine.clerk import Clerk
from commands.engine.command import Act
from commands.engine.dice import Dice
from commands.speech.say import Say
from ledger.base.errors import HOLE, BrickledgerError, NotUnderstoodError, Question, UnclearError
from ledger.base.forms import Form
from ledger.state.names import UnknownNameError
from ledger.state.records import State


def question_for(line: str, error: BrickledgerError) -> Question | None:
    if isinstance(error, UnclearError):
        return error.question and _keeping_options(error.question, line)
    if isinstance(error, LackingError) and error.field.kind is not bool:
        field = error.field
        return Question(field.question, f'{line} {field.flag or ""} "{HOLE}"', field.choices)
    if isinstance(error, UnknownNameError) and error.guesses:
        return _did_you_mean(line, error)
    return None


def _keeping_options(question: Question, line: str) -> Question:
    """A sentence's question knows nothing of a --dry-run that was typed after it."""
    options = re.search(r"\s--[a-z].*", line)
    return question._replace(options=options[0]) if options else question


def _did_you_mean(line: str, error: UnknownNameError) -> Question | None:
    places = list(re.finditer(rf"(?<![\w-]){re.escape(error.typed)}(?!\w)", line))
    if len(places) != 1:
        return None
    before, after = line[: places[0].start()], line[places[0].end() :]
    hole = HOLE if not before or before.count('"') % 2 else f'"{HOLE}"'
    return Question(f"Did you mean {error.guesses[0]}?", before + hole + after, error.guesses[:1])


def ask_first(state: State, form: Form) -> str | None:
    """Say what an act would take from someone else, for an interface that can ask before recording it."""
    try:
        meant = form.meaning(state) if isinstance(form, Say) else form
        return meant.asks_first(state, Clerk(state, 0, Dice())) if isinstance(meant, Act) else None
    except NotUnderstoodError:
        return None  # Recording it will say why not.
