"""A line that was typed or dictated, with the answer to any question that it raised."""

from cli.app.invocation import Invocation
from cli.app.scripts import read_typed, split_words
from cli.web.live.routes import Visit
from cli.web.menu import MENU
from ledger.errors import Question
from ledger.forms import checked_text


def line_in(visit: Visit) -> str:
    line, answer = visit.text("line") or "", visit.text("choice") or visit.text("answer")
    if answer and (unfinished := visit.text("unfinished")):
        options = str(visit.form.get("options", ""))
        line = Question("", unfinished, tuple(visit.form.getlist("offered")), options).answered(
            answer
        )
    visit.line = checked_text(line, "The line")  # So that an error can be turned into a question.
    return line


def read(line: str) -> Invocation:
    return read_typed(split_words(line), MENU, or_speech=True)
