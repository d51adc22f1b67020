"""Every command, report and job by its words, with the options that all of its kind share."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import ClassVar, NamedTuple

from commands.engine.command import PLAIN, Options
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form, Heading, form, option, unpacked
from ledger.base.manifests import answers, declarations, game_of, games
from ledger.base.wording import listed
from ledger.state.moments import NOW, Moment
from ledger.state.names import UnknownNameError

_FOUNDING = "commands.general.campaign:Init"
BY_MEANING = {
    typed: command
    for command, others in {
        "settle": "end, end day, end the day, close day, finish day, done",
        "day open": "start day, new day, open day, begin day, next day",
        "manufacture": "make, craft",
        "standings": "score, scores, leaderboard, rank, ranking, winner, winning, points",
        "sheet": "balance, inventory, card, money, character",
        "log": "history, list, entries",
        "void": "delete, remove, erase, cancel",
        "fix": "correct, change, amend, mistake, wrong",
        "undo": "oops, back, revert",
        "debts": "owe, owes, loans",
        "rename": "change name, new name",
        "player retire": "remove player, delete player",
        "adjust": "reward, fine, give everyone money, starter kit",
        "sell": "shop, stall, price",
        "sql": "query, select",
        "serve": "web, server, live",
    }.items()
    for typed in others.split(", ")
}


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


class Menu:
    """The forms that some layers declare. Only those in use are imported."""

    def __init__(self, *interfaces: str) -> None:
        self._layers = ("commands", "projections", "cli.app", *interfaces)

    @cached_property
    def paths(self) -> dict[str, str]:
        paths = {
            words: it for each in self._layers for words, it in declarations(each, "form").items()
        }
        # The first entry is typed only by way of an interface's own `init`.
        return {words: it for words, it in paths.items() if it != _FOUNDING}

    @cached_property
    def headings(self) -> dict[str, list[str]]:
        """Give the words of the forms under each heading, in the order that help shows them."""
        folders = {
            it: heading for each in self._layers for it, heading in answers(each, "HEADING").items()
        }
        headings = defaultdict(list)
        for words, path in self.paths.items():
            around = [it for it in folders if path.startswith(f"{it}.")]
            heading = self[words].heading or (around and folders[max(around, key=len)])
            headings[heading or games()[game_of(path) or ""]].append(words)
        own = sorted(
            headings.keys() - {*Heading},
            key=lambda it: (it in games().values(), list(headings).index(it)),
        )
        shared = [it.value for it in Heading]
        at = shared.index(Heading.MISTAKES)
        return {
            it: _grouped(headings[it]) for it in (*shared[:at], *own, *shared[at:]) if headings[it]
        }

    def __getitem__(self, words: str) -> type[Form]:
        form: type[Form] = resolve_name(self.paths[words])
        return form

    def forms(self) -> list[type[Form]]:
        return [self[words] for words in self.paths]

    def words_after(self, prefix: str) -> list[str]:
        """Give the words that may follow some, as `add` and `age` follow `player`."""
        lead = f"{prefix} " if prefix else ""
        following = (it.removeprefix(lead).split()[0] for it in self.paths if it.startswith(lead))
        return list(dict.fromkeys(following))


def _grouped(commands: Sequence[str]) -> list[str]:
    """Keep those with one first word together."""
    firsts = [it.split()[0] for it in commands]
    return sorted(commands, key=lambda it: firsts.index(it.split()[0]))


MENU = Menu()
WEB_MENU = Menu("cli.web")
TERMINAL_MENU = Menu("cli.web", "cli.terminal")


def from_data(data: object, menu: Menu = MENU) -> Form:
    """Read `{"command": "pay", "fields": {...}}`. Whatever is wrong with it is not understood."""
    words, fields = unpacked(data)
    if words not in menu.paths:
        raise no_such_command(words.split(), menu)
    return menu[words].from_data(fields)


def no_such_command(words: Sequence[str], menu: Menu) -> NotUnderstoodError:
    import difflib

    if following := words and menu.words_after(words[0]):
        return NotUnderstoodError(
            f"`{' '.join(words[:2])}` is not a whole command.",
            f"After `{words[0]}` comes {listed(following, 'or')}.",
        )
    typed = words[0] if words else ""
    close = _by_meaning(typed.lower(), menu) or difflib.get_close_matches(
        typed.lower(), menu.words_after("")
    )
    if meant := BY_MEANING.get(" ".join(words[:3]).lower()):
        typed, close = " ".join(words[:3]), [meant]
    guess = f" Did you mean {listed(close, 'or')}?" if close else ""
    return UnknownNameError(
        f'There is no command "{typed}".{guess}',
        "`brickledger help all` lists them.",
        *(["To record a sentence, put `say` before it."] if len(words) > 2 and not close else []),
        typed=typed,
        guesses=close,
    )


def _by_meaning(word: str, menu: Menu) -> list[str]:
    """A verb that some commands are said with means those."""
    from commands.speech.readings import bare_verbs
    from commands.speech.words import forms_of

    spoken = next((it for verb, it in bare_verbs().items() if word in forms_of(verb)), [])
    meant = [*filter(None, [BY_MEANING.get(word)]), *spoken]
    return [it for it in dict.fromkeys(meant) if it in menu.paths][:3]
