"""An invocation: one form, with the options that all forms of its kind share."""

from typing import ClassVar, NamedTuple

from commands.options import PLAIN, Options
from ledger.forms import Form, form, option
from ledger.moments import NOW, Moment


class Tool(Form):
    """A command that is neither one entry nor a report. It says which options it shares."""

    __slots__ = ()
    shares: ClassVar[tuple[type[Form], ...]] = ()


@form("", example="")
class Reply(Form):
    """How a recording command replies."""

    json: bool = option("Reply in JSON.", default=False)
    yes: bool = option("Ask no questions.", default=False)


@form("", example="")
class Output(Form):
    """How a report is shown."""

    format: str = option(
        "How to show it.", default="table", choices=("table", "csv", "json", "markdown")
    )


RECORDING = (Options, Reply)
REPORTING = (Output, Moment)


class Invocation(NamedTuple):
    form: Form
    options: Options = PLAIN
    reply: Reply = Reply()
    output: Output = Output()
    moment: Moment = NOW


def shared_by(kind: type[Form]) -> tuple[type[Form], ...]:
    if issubclass(kind, Tool):
        return kind.shares
    return REPORTING if is_report(kind) else RECORDING


def is_report(kind: type[Form]) -> bool:
    return hasattr(kind, "answer")  # Naming their classes would load DuckDB for every entry.


def is_entry(kind: type[Form]) -> bool:
    """Say whether a form is a command or a correction, which makes one entry."""
    return not (issubclass(kind, Tool) or is_report(kind))
