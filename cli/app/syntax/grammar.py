"""Read the words of a command line as a form, by a parser made only when it is needed."""

import inspect
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import takewhile
from pkgutil import resolve_name
from typing import Any

import typer

from cli.app.syntax.menu import MENU, Invocation, Menu, no_such_command, shared_by
from commands.engine.lines import fields_given, parser_for
from commands.speech.say import LooseCommand, Say
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Field, Form, form_fields
from ledger.base.wording import listed

# `fix` carries a whole other command, whose options it must leave alone.
FIXED = Field(
    "The command as it should have been.", "COMMAND", (), (), name="command", many=True, default=()
)


class LackingError(NotUnderstoodError):
    """A line leaves out a field that its command needs."""

    def __init__(self, kind: type[Form], field: Field) -> None:
        super().__init__(f"`{kind.words}` needs {field.label}. {field.help}", *_how_to_use(kind))
        self.field = field


def read_words(words: Sequence[str], menu: Menu = MENU) -> Invocation:
    """Read a command, as the shell, the prompt or a line of a script gives it."""
    try:
        name = command_in(words, menu)
    except NotUnderstoodError as error:
        if len(words) < 3 or words[0].lower() not in _verbs():
            raise
        return _as_speech(words, error, is_command=True)
    try:
        rest = _with_a_flag_for_each(menu[name], words[name.count(" ") + 1 :])
        values, extra, _ = _parser(menu.paths[name]).parse_args(rest)
    except typer.TyperException as error:
        raise misuse(error, words) from error
    if values.get("wants_help"):
        raise HelpWantedError(name)
    return _invocation(menu[name], values, extra)


def _with_a_flag_for_each(kind: type[Form], words: Sequence[str]) -> list[str]:
    """Read `--among Rex Bo`, after all the arguments, as its usage line writes it: `--among WHO...`."""
    fields = form_fields(kind)
    flag = next((it.flag for it in fields if it.flag in words and it.many and it.required), None)
    if flag is None or (at := words.index(flag)) < sum(it.flag is None for it in fields):
        return list(words)
    names = list(takewhile(lambda it: not it.startswith("-"), words[at + 1 :]))
    flagged = [word for name in names for word in (flag, name)] or [flag]
    return [*words[:at], *flagged, *words[at + 1 + len(names) :]]


def read_line(words: Sequence[str], menu: Menu = MENU) -> Invocation:
    """Read a command or else any sentence, as the prompt and the command bar take them."""
    try:
        call = read_words(words, menu)
    except HelpWantedError:
        raise
    except NotUnderstoodError as error:
        is_a_command = (
            bool(words and menu.words_after(words[0])) or " ".join(words[:1]) in menu.paths
        )
        if not words or (is_a_command and words[0] not in _verbs()):
            raise
        return _as_speech(words, error, is_command=False, starts_as_one=is_a_command)
    if isinstance(call.form, LooseCommand):
        is_a_command = words[0] in menu.paths
        return call._replace(form=call.form.as_any_sentence(starts_as_one=is_a_command))
    return call


def _as_speech(words: Sequence[str], error: NotUnderstoodError, **how: bool) -> Invocation:
    plain = list(takewhile(lambda it: not it.startswith("--"), words))
    try:
        call = read_words(["say", "...", *words[len(plain) :]])
    except NotUnderstoodError:
        raise error from None
    if call.form != Say("..."):
        raise error
    return call._replace(
        form=LooseCommand(" ".join(map(_as_typed, plain)), error=error, given={}, **how)
    )


def _as_typed(word: str) -> str:
    return f'"{word}"' if " " in word else word


def _verbs() -> Collection[str]:
    from commands.speech.readings import bare_verbs  # Only a line that is no command pays for this.

    return bare_verbs()


def command_in(words: Sequence[str], menu: Menu = MENU) -> str:
    """Give the leading words that name a command."""
    for length in (3, 2, 1):
        if (name := " ".join(words[:length])) in menu.paths:
            return name
    raise no_such_command(words, menu)


def fields_of(kind: type[Form]) -> Iterator[tuple[str, Field]]:
    """Give all that may follow a form's words, each with a name that is unique on the line."""
    for field in (*form_fields(kind), *([FIXED] if kind.holds_a_command else [])):
        yield field.name, field
    for shared in shared_by(kind):
        for field in form_fields(shared):
            yield f"shared_{field.name}", field


def summary_of(kind: type[Form]) -> str:
    """Give the first sentence of a form's help."""
    return re.split(r"(?<=\.)\s", inspect.getdoc(kind) or "")[0]


def usage_of(kind: type[Form]) -> Iterator[str]:
    """Give the arguments and required options of a form."""
    for _, field in fields_of(kind):
        typed = field.placeholder + ("..." if field.many else "")
        if field.flag is None:
            yield typed if field.required else f"[{typed}]"
        elif field.required:
            yield f"{field.flag} {typed}"


@cache
def _parser(path: str) -> Any:
    kind = resolve_name(path)
    return parser_for(dict(fields_of(kind)), ignore_unknown_options=kind.holds_a_command)


def _invocation(kind: type[Form], values: Mapping[str, Any], extra: Sequence[str]) -> Invocation:
    if extra:
        error = NotUnderstoodError(
            f"`{kind.words}` has no use for {listed(extra)}.",
            "Put double quotes round a name or a list with spaces in it.",
            *_how_to_use(kind),
        )
        if not kind.says:
            raise error
        return Invocation(_loosely(kind, values, extra, error), **_shared(kind, values))
    if kind.holds_a_command:
        return _fix(kind, values)
    try:
        form = kind(**_filled(kind, kind, values))
    except LackingError as error:
        if not (error.field.flag and _sounds_spoken(kind, values)):
            raise
        form = _loosely(kind, values, (), error)
    return Invocation(form, **_shared(kind, values))


def _sounds_spoken(kind: type[Form], values: Mapping[str, Any]) -> bool:
    """An option may have been said in words, as in `divide Zed 4 money between Rex and Bo`."""
    from commands.speech.patterns import Literal, compiled, leaves

    said = {it for field in form_fields(kind) if field.rest for it in values.get(field.name) or ()}
    parts = (it for saying in kind.says for it in leaves(compiled(saying)))
    return any(isinstance(it, Literal) and it.word in said for it in parts)


def _loosely(
    kind: type[Form], values: Mapping[str, Any], extra: Sequence[str], error: NotUnderstoodError
) -> Form:
    """Keep a line with words to spare, such as `pay Zed 5 to Rex`, to be tried as speech."""
    fields = form_fields(kind)
    told = (values[it.name] for it in fields if it.flag is None)
    words = [*(word for it in told for word in ([it] if isinstance(it, str) else it)), *extra]
    options = {it.name: values[it.name] for it in fields if it.flag and values.get(it.name)}
    given = {name: it[-1] if isinstance(it, list | tuple) else it for name, it in options.items()}
    return LooseCommand(" ".join((kind.words, *map(_as_typed, words))), error=error, given=given)


def _shared(kind: type[Form], values: Mapping[str, Any]) -> dict[str, Any]:
    given = {name[7:]: value for name, value in values.items() if name[:7] == "shared_" and value}
    filled = ((shared, _filled(kind, shared, given)) for shared in shared_by(kind) if given)
    return {shared.__name__.lower(): shared(**fields) for shared, fields in filled if fields}


def _filled(kind: type[Form], part: type[Form], values: Mapping[str, Any]) -> dict[str, Any]:
    given = fields_given(part, values)
    if lacking := [it for it in form_fields(part) if it.required and it.name not in given]:
        raise LackingError(kind, lacking[0])
    return given


def _fix(kind: type[Form], values: Mapping[str, Any]) -> Invocation:
    words, reasons = list(values.get("command") or ()), list(values.get("reason") or ())
    fixed = next((MENU[it] for n in (2, 1) if (it := " ".join(words[:n])) in MENU.paths), None)
    if reasons and fixed and any(field.flag == "--reason" for field in form_fields(fixed)):
        words += ["--reason", reasons.pop()]
    if fixed is kind:
        raise NotUnderstoodError("A fix cannot say `fix` again.", *_how_to_use(kind))
    fields = _filled(kind, kind, {**values, "reason": reasons})
    fields["command"] = read_words(words).form if words else None
    return Invocation(kind(**fields), **_shared(kind, values))


def _how_to_use(kind: type[Form]) -> tuple[str, ...]:
    return f"Usage: {' '.join((kind.words, *usage_of(kind)))}", f"Example: {kind.example}"


class HelpWantedError(NotUnderstoodError):
    """A line asks for a command's help. That is a mistake only in a script."""

    def __init__(self, words: str) -> None:
        super().__init__("--help records nothing.", f"Run `{words} --help` by itself.")
        self.words = words


def misuse(error: typer.TyperException, words: Sequence[str]) -> NotUnderstoodError:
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
