"""Forms: the one declaration of a command or report, from which its every spelling follows.

Positional fields are a command line's arguments, keyword fields are its options, and the
docstring is its help.
"""

import importlib
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
)

import attrs

from ledger.codec import Data, Versioned
from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_AMOUNT, MAX_TEXT_LENGTH

Number = int | str | Decimal


class Blank(NamedTuple):
    """One field of a form."""

    help: str
    metavar: str | None
    suggests: tuple[str, ...]  # The sorts of name that fit, for completion.
    choices: tuple[str, ...]
    rest: bool = False  # It takes all remaining words, so it needs no quotes.
    name: str = ""
    flag: str | None = None  # None for an argument.
    kind: type = str  # str, int, bool, or Decimal for a Number.
    many: bool = False
    default: Any = attrs.NOTHING

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def placeholder(self) -> str:
        return self.metavar or "|".join(self.choices) or self.name.rstrip("_").upper()

    @property
    def label(self) -> str:
        return self.flag or self.metavar or self.name.upper()


def argument(
    help: str,
    *,
    default: Any = attrs.NOTHING,
    metavar: str | None = None,
    suggests: tuple[str, ...] = (),
    choices: tuple[str, ...] = (),
    rest: bool = False,
) -> Any:
    return attrs.field(
        default=default, metadata={Blank: Blank(help, metavar, suggests, choices, rest)}
    )


def option(
    help: str,
    *,
    default: Any = attrs.NOTHING,
    metavar: str | None = None,
    suggests: tuple[str, ...] = (),
    choices: tuple[str, ...] = (),
    flag: str | None = None,
    kw_only: Literal[True] = True,
) -> Any:
    blank = Blank(help, metavar, suggests, choices, flag=flag)
    return attrs.field(default=default, kw_only=kw_only, metadata={Blank: blank})


class Form(Versioned):
    """A request as the gamemaster words it. Making one checks the type of each field."""

    __slots__ = ()
    words: ClassVar[str]
    example: ClassVar[str]
    _blanks: ClassVar[tuple[Blank, ...]]

    def __attrs_post_init__(self) -> None:
        for blank in blanks(type(self)):
            value = getattr(self, blank.name)
            if value is not blank.default:
                object.__setattr__(self, blank.name, _filled(blank, value))

    def data(self) -> Data:
        """Give the fields that were filled in, as plain data."""
        values = ((blank, getattr(self, blank.name)) for blank in blanks(type(self)))
        return {blank.name: value for blank, value in values if value != blank.default}

    @classmethod
    def from_data(cls, data: Data, version: int) -> Self:
        return cls(**cls.upcast(data, version))

    def replace(self, **changes: object) -> Self:
        return self.from_data({**self.data(), **changes}, self.stored_version())

    def line(self) -> str:
        """Write the form as a line of a script."""
        words, data = [self.words], self.data()
        for blank in blanks(type(self)):
            if blank.name not in data:
                continue
            for value in data[blank.name] if blank.many else [data[blank.name]]:
                words += [blank.flag] if blank.flag else []
                words += [] if blank.kind is bool else [quoted(str(value))]
        return " ".join(words)


F = TypeVar("F", bound=Form)


@dataclass_transform(frozen_default=True, field_specifiers=(argument, option))
def form(words: str, example: str) -> Callable[[type[F]], type[F]]:
    """Declare a frozen form, the words that start its command line, and a whole example line."""

    def declare(cls: type[F]) -> type[F]:
        cls.words, cls.example = words, example
        declared: Any = attrs.frozen(cls)
        fields = [field for field in attrs.fields(declared) if Blank in field.metadata]
        declared._blanks = tuple(map(_blank, sorted(fields, key=lambda field: field.kw_only)))
        return cast(type[F], declared)

    return declare


def blanks(cls: type[Form]) -> tuple[Blank, ...]:
    """Describe a form's fields, arguments first."""
    return cls._blanks


def _blank(field: "attrs.Attribute[Any]") -> Blank:
    blank: Blank = field.metadata[Blank]
    kinds = get_args(field.type) or (field.type,)
    flag = blank.flag or "--" + field.name.rstrip("_").replace("_", "-")
    return blank._replace(
        name=field.name,
        flag=flag if field.kw_only else None,
        kind=next(kind for kind in (Decimal, bool, int, str) if kind in kinds),
        many=field.type in (Sequence[str], Sequence[int]),
        default=field.default,
    )


def _filled(blank: Blank, value: Any) -> Any:
    if not blank.many:
        return _checked(blank, value)
    values = value if isinstance(value, list | tuple) else [value]
    return tuple(_checked(blank, each) for each in values)


def _checked(blank: Blank, value: Any) -> Any:
    if blank.kind is Decimal and type(value) in (int, float, Decimal):
        exact = Decimal(str(value) if type(value) is float else value)
        value = format(exact, "f") if abs(exact.adjusted()) < 30 else f"{exact:.2e}"
    if blank.kind is int:
        return whole_number(value, blank.label)
    if type(value) is not (bool if blank.kind is bool else str):
        wanted = {bool: "True or False", str: "text", Decimal: "a number"}[blank.kind]
        raise NotUnderstoodError(f"{blank.label} cannot be {value!r}.", f"Give {wanted}.")
    if isinstance(value, bool):
        return value
    return (
        one_of(blank.choices, value, blank.label)
        if blank.choices
        else checked_text(value, blank.label)
    )


def whole_number(value: object, label: str) -> int:
    if type(value) is str and re.fullmatch(r"\s*[+-]?\d{1,20}\s*", value):
        value = int(value)
    if type(value) is not int or abs(value) > MAX_AMOUNT:
        raise NotUnderstoodError(
            f'{label} cannot be "{str(value)[:40]}".', f"Give a whole number, up to {MAX_AMOUNT:,}."
        )
    return value


def one_of(choices: Sequence[str], value: str, label: str) -> str:
    for choice in choices:
        if choice.lower() == value.strip().lower():
            return choice
    raise NotUnderstoodError(f'{label} cannot be "{value}".', f"Choose from: {', '.join(choices)}.")


_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def checked_text(text: str, label: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise NotUnderstoodError(
            f"{label} is {len(text):,} characters long.", f"Keep it to {MAX_TEXT_LENGTH:,}."
        )
    if _NOT_TEXT.search(text):
        raise NotUnderstoodError(
            f"{label} holds bytes that are not text.", "Type it again in a terminal set to UTF-8."
        )
    return text


_BARE = re.compile(r'[^\s"#\u201c-\u201f][^\s"\u201c-\u201f]*')


def quoted(word: str) -> str:
    """Write a word so that a script reads it back whole."""
    return word if _BARE.fullmatch(word) else '"' + word.replace('"', '""') + '"'


def load(path: str) -> Any:
    """Import `module:name`. Menus list forms this way, so that only those in use are loaded."""
    module, _, name = path.partition(":")
    return getattr(importlib.import_module(module), name)
