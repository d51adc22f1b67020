"""Typer commands made from forms, each only when it is typed."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from cli.invocation import Invocation, shared_by
from cli.menu import MENU, PATHS, form_for, words_after
from ledger.errors import NotUnderstoodError
from ledger.forms import Blank, Form, blanks
from ledger.wording import listed

if TYPE_CHECKING:
    from cli.session import Session

_ABOUT = """The campaign ledger for Abe's Block Universe, LegoVerse and Block Runners.

New here? Try `brickledger demo`. Every command has its own --help, with an example."""
# `fix` carries a whole other command, whose options it must leave alone.
_FIXED = Blank("The command as it should have been.", "COMMAND", (), (), name="command", many=True)


def program(session: "Session", arguments: Sequence[str]) -> None:
    """Carry out a command line, as the shell or the table prompt gives it."""
    try:
        status = _Menu("").main(
            [*arguments], "brickledger", standalone_mode=False, obj=session, max_content_width=100
        )
    except typer.TyperException as error:
        raise _misuse(error, arguments) from error
    if status == 130:
        raise KeyboardInterrupt


def read_words(words: Sequence[str]) -> Invocation:
    """Read a line of a script. This skips typer's contexts, and so is many times quicker."""
    name = command_in(words)
    try:
        values, extra, _ = _parser(name).parse_args(list(words[name.count(" ") + 1 :]))
    except typer.TyperException as error:
        raise _misuse(error, words) from error
    return _invocation(form_for(name), values, extra)


def command_in(words: Sequence[str]) -> str:
    """Give the leading words that name a command."""
    for length in (3, 2, 1):
        if (name := " ".join(words[:length])) in PATHS:
            return name
    raise _no_such_command(words)


def fields_of(kind: type[Form]) -> Iterator[tuple[str, Blank]]:
    """Give all that may follow a form's words, each with a name that is unique on the line."""
    for blank in (*blanks(kind), *([_FIXED] if kind.words == "fix" else [])):
        yield blank.name, blank
    for shared in shared_by(kind):
        for blank in blanks(shared):
            yield f"shared_{blank.name}", blank


class _Menu(TyperGroup):
    """The commands that begin with some words."""

    def __init__(self, prefix: str) -> None:
        super().__init__(
            name=prefix.rpartition(" ")[2],
            help=f"Commands that begin with `{prefix}`." if prefix else _ABOUT,
            params=[] if prefix else _program_options(),
            callback=self._begin,
            invoke_without_command=True,
            rich_markup_mode=None,
            context_settings={"help_option_names": ["--help", "-h"]},
        )
        self._prefix = prefix

    def list_commands(self, ctx: Any) -> list[str]:
        return words_after(self._prefix)

    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand | TyperGroup | None:
        words = f"{self._prefix} {cmd_name}".strip()
        if words_after(words):
            return _Menu(words)
        return _command(words) if words in PATHS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        word, *rest = args
        words = f"{self._prefix} {word}".strip()
        # `rules` is both a command and the first word of one.
        if (
            words in PATHS
            and not (rest and rest[0] in words_after(words))
            and not ctx.resilient_parsing
        ):
            return word, _command(words), rest
        command = self.get_command(ctx, word)
        if command is None and not ctx.resilient_parsing:
            raise _no_such_command(words.split())
        return word, command, rest

    def invoke(self, ctx: Any) -> Any:
        self._context = ctx
        return super().invoke(ctx)

    def _begin(self, campaign: str | None = None, version: bool = False, **_: object) -> None:
        ctx = self._context
        if campaign is not None:
            ctx.obj.go_to(campaign)
        if version:
            from importlib.metadata import version as installed

            print(f"brickledger {installed('brickledger')}")
            raise typer.Exit
        if ctx.invoked_subcommand is None:
            if self._prefix:
                raise _no_such_command(self._prefix.split())
            print(ctx.get_help())

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        lead = f"{self._prefix} " if self._prefix else ""
        for heading, paths in MENU.items():
            rows = [
                (words, summary_of(form_for(words))) for words in paths if words.startswith(lead)
            ]
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


def summary_of(kind: type[Form]) -> str:
    """Give the first sentence of a form's help."""
    return re.split(r"(?<=\.)\s", inspect.getdoc(kind) or "")[0]


def _program_options() -> list[Any]:
    where = "The campaign. Default: BRICKLEDGER_CAMPAIGN, else this folder or the nearest above it."
    return [
        TyperOption(param_decls=["campaign", "-C", "--campaign"], metavar="FOLDER", help=where),
        TyperOption(
            param_decls=["--version"], is_flag=True, default=False, help="Show the version."
        ),
    ]


class _FormCommand(TyperCommand):
    def __init__(self, kind: type[Form]) -> None:
        super().__init__(
            kind.words.rpartition(" ")[2],
            params=[_parameter(name, blank) for name, blank in fields_of(kind)],
            help=f"{inspect.getdoc(kind)}\n\n\b\nExample: brickledger {kind.example}",
            rich_markup_mode=None,
            context_settings={
                "ignore_unknown_options": kind.words == "fix",
                "allow_extra_args": True,
            },
        )
        self._kind = kind

    def invoke(self, ctx: Any) -> None:
        ctx.obj.perform(_invocation(self._kind, ctx.params, ctx.args))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for name, blank in fields_of(self._kind):
            heading = (
                "General options"
                if name.startswith("shared_")
                else "Options"
                if blank.flag
                else "Arguments"
            )
            typed = f"{blank.flag or ''} {'' if blank.kind is bool else blank.placeholder}".strip()
            needed = " Required." if blank.flag and blank.required else ""
            sections.setdefault(heading, []).append((typed, blank.help + needed))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*usage_of(self._kind), "[OPTIONS]"]


def usage_of(kind: type[Form]) -> Iterator[str]:
    """Give the arguments and required options of a form."""
    for _, blank in fields_of(kind):
        typed = blank.placeholder + ("..." if blank.many else "")
        if blank.flag is None:
            yield typed if blank.required else f"[{typed}]"
        elif blank.required:
            yield f"{blank.flag} {typed}"


@cache
def _command(words: str) -> _FormCommand:
    return _FormCommand(form_for(words))


@cache
def _parser(words: str) -> Any:
    command = _command(words)
    return command.make_parser(
        typer.Context(command, help_option_names=[], **command.context_settings)
    )


def _parameter(name: str, blank: Blank) -> Any:
    # Typer only splits the words up. Forms convert and check them, the same as from Python.
    if blank.flag is None:
        return TyperArgument(
            param_decls=[name], nargs=-1 if blank.many or blank.rest else 1, required=False
        )
    if blank.kind is bool:
        return TyperOption(
            param_decls=[name, blank.flag], is_flag=True, default=False, help=blank.help
        )
    return TyperOption(param_decls=[name, blank.flag], multiple=True, help=blank.help)


def _invocation(kind: type[Form], values: Mapping[str, Any], extra: Sequence[str]) -> Invocation:
    if extra:
        raise NotUnderstoodError(
            f"`{kind.words}` has no use for {listed(extra)}.",
            "Put double quotes round a name or a list with spaces in it.",
            *_how_to_use(kind),
        )
    if kind.words == "fix":
        return _fix(kind, values)
    return Invocation(kind(**_filled(kind, kind, values)), **_shared(kind, values))


def _shared(kind: type[Form], values: Mapping[str, Any]) -> dict[str, Any]:
    given = {name[7:]: value for name, value in values.items() if name[:7] == "shared_" and value}
    filled = ((shared, _filled(kind, shared, given)) for shared in shared_by(kind) if given)
    return {shared.__name__.lower(): shared(**fields) for shared, fields in filled if fields}


def _filled(kind: type[Form], part: type[Form], values: Mapping[str, Any]) -> dict[str, Any]:
    filled = {}
    for blank in blanks(part):
        value = values.get(blank.name)
        if not value and value != "":
            if blank.required:
                raise NotUnderstoodError(
                    f"`{kind.words}` needs {blank.label}. {blank.help}", *_how_to_use(kind)
                )
        elif blank.many or not isinstance(value, list | tuple):
            filled[blank.name] = value
        elif blank.rest or len(set(value)) == 1:
            filled[blank.name] = " ".join(value) if blank.rest else value[0]
        else:
            raise NotUnderstoodError(
                f"{blank.flag} is given more than once.",
                "Give it once. A list goes in quotes, with commas.",
            )
    return filled


def _fix(kind: type[Form], values: Mapping[str, Any]) -> Invocation:
    words, reasons = list(values.get("command") or ()), list(values.get("reason") or ())
    if not words:
        raise NotUnderstoodError(
            "`fix` needs the command that the entry should have had.", *_how_to_use(kind)
        )
    if reasons and any(blank.flag == "--reason" for blank in blanks(form_for(command_in(words)))):
        words += ["--reason", reasons.pop()]
    fields = _filled(kind, kind, {**values, "reason": reasons})
    fields["command"] = read_words(words).form
    return Invocation(kind(**fields), **_shared(kind, values))


def _how_to_use(kind: type[Form]) -> tuple[str, ...]:
    return f"Usage: {' '.join((kind.words, *usage_of(kind)))}", f"Example: {kind.example}"


def _misuse(error: typer.TyperException, words: Sequence[str]) -> NotUnderstoodError:
    flag = getattr(error, "option_name", "")
    if re.fullmatch(r"-[\d.]", flag):
        typed = next((word for word in words if word.startswith(flag)), flag)
        return NotUnderstoodError(
            f"A number here cannot be negative: {typed}.", "Give one above zero."
        )
    if flag in ("-C", "--campaign") and "No such" in error.format_message():
        return NotUnderstoodError(
            f"{flag} goes before the command.", "Write `brickledger -C FOLDER COMMAND`."
        )
    return NotUnderstoodError(error.format_message(), "Add --help to see what the command takes.")


def _no_such_command(words: Sequence[str]) -> NotUnderstoodError:
    import difflib

    if following := words and words_after(words[0]):
        return NotUnderstoodError(
            f"`{' '.join(words[:2])}` is not a whole command.",
            f"After `{words[0]}` comes {listed(following, 'or')}.",
        )
    typed = words[0] if words else ""
    close = difflib.get_close_matches(typed.lower(), words_after(""))
    guess = f" Did you mean {listed(close, 'or')}?" if close else ""
    return NotUnderstoodError(
        f'There is no command "{typed}".{guess}', "`brickledger --help` lists them."
    )
