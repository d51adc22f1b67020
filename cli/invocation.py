"""An invocation: one form, with the options that all forms of its kind share."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from commands.options import PLAIN, Options
from ledger.forms import Form, form, option
from ledger.moments import NOW, Moment

if TYPE_CHECKING:
    from cli.session import Session


class Tool(Form):
    """A command that acts on a campaign as a whole, and says what it did by itself."""

    __slots__ = ()
    shares: ClassVar[tuple[type[Form], ...]] = ()

    def use(self, session: "Session", call: "Invocation") -> None:
        raise NotImplementedError


@form("", example="")
class Manner(Form):
    """How a recording command replies."""

    json: bool = option("Reply in JSON.", default=False)
    yes: bool = option("Ask no questions.", default=False)


@form("", example="")
class Layout(Form):
    """How a report is shown."""

    format: str = option(
        "How to show it.", default="table", choices=("table", "csv", "json", "markdown")
    )


RECORDING = (Options, Manner)
REPORTING = (Layout, Moment)


class Invocation(NamedTuple):
    form: Form
    options: Options = PLAIN
    manner: Manner = Manner()
    layout: Layout = Layout()
    moment: Moment = NOW


def shared_by(kind: type[Form]) -> tuple[type[Form], ...]:
    if issubclass(kind, Tool):
        return kind.shares
    return REPORTING if hasattr(kind, "answer") else RECORDING
