"""Forms: the one declaration of a command or report, from which its every spelling follows.

Positional fields are a command line's arguments, keyword fields are its options, and the
docstring is its help.
"""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import Enum, StrEnum
from typing import (
    TYPE_CHECKING,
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

from ledger.base.codec import Data, Versioned
from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import MAX_AMOUNT, MAX_TEXT_LENGTH
from ledger.base.wording import listed

if TYPE_CHECKING:
    from ledger.base.services import Services

Number = int | str | Decimal
WhichDay = int | str


class Access(Enum):
    """Who may use a form, besides the gamemaster."""

    GAMEMASTER = "nobody else"
    ATTESTED = "a player may ask, and since it rests on their word the gamemaster must agree too"
    AGREED = "a player may ask, and it is recorded once those concerned agree"
    PLAYERS = "players may read it"
    SCREENS = "players may read it, and so may a screen that the whole room sees"


class Heading(StrEnum):
    """The headings in help that games share, in order. Their own come before MISTAKES."""

    START = "Start"
    SET_UP = "Set up a campaign"
    DAY = "Run a day"
    PLAY = "Record play"
    MISTAKES = "Correct a mistake"
    STANDING = "See how things stand"
    ARGUMENTS = "Settle an argument"
    QUERY = "Query"
    MOVING = "Move a campaign in and out"
    UPKEEP = "Look after the campaign"


class Role(Enum):
    """What a field is, where that matters to who may fill it in, or how."""

    ACTOR = "someone who acts, and so must agree"
    GAMEMASTER = "only the gamemaster may give it"
    READS = "a file to read, which on the web is an upload"
    WRITES = "a file or folder to write, which on the web is a download"
    LOCATION = "where a campaign is kept, which only a terminal may say"


class Notation(Enum):
    """How a field is written, where more than its own command must know. The value is its placeholder."""

    GOODS = "GOODS"
    MONEY_OR_GOODS = "AMOUNT|GOODS"
    ENTRY = "ENTRY"
    PERCENT = "PCT"
    SETTING = "KEY=VALUE"  # Any text may follow the sign, commas and all.
    PAIR = "WHO=N"


class Field(NamedTuple):
    """One field of a form."""

    help: str
    metavar: str | None
    suggests: tuple[str, ...]  # The sorts of name that fit, for completion.
    choices: tuple[str, ...]
    rest: bool = False  # It takes all remaining words, so it needs no quotes.
    role: Role | None = None
    notation: Notation | None = None
    offers: tuple[str, ...] = ()  # Lists that completion offers from, though they are not names.
    name: str = ""
    flag: str | None = None  # None for an argument.
    kind: type = str  # str, int, bool, or Decimal for a Number.
    many: bool = False
    is_a_day: bool = False  # It takes a day's number, or words such as Tuesday.
    default: Any = attrs.NOTHING

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    @property
    def key(self) -> str:
        """Its name outside Python, where `from` is no keyword."""
        return self.name.rstrip("_")

    @property
    def placeholder(self) -> str:
        return self.metavar or "|".join(self.choices) or self.key.upper()

    @property
    def label(self) -> str:
        return self.flag or self.metavar or self.name.upper()

    @property
    def question(self) -> str:
        """Give what to ask when it is left out."""
        first = self.help.partition(". ")[0].removesuffix(".")
        is_a_question = first.startswith(("Who", "What", "How", "Which", "Where"))
        return (
            f"{first}?"
            if is_a_question
            else f"{self.key.replace('_', ' ').capitalize()}? {self.help}"
        )


def argument(
    help: str,
    *,
    default: Any = attrs.NOTHING,
    metavar: str | None = None,
    suggests: tuple[str, ...] = (),
    choices: tuple[str, ...] = (),
    rest: bool = False,
    role: Role | None = None,
    notation: Notation | None = None,
    offers: tuple[str, ...] = (),
) -> Any:
    field = Field(help, metavar, suggests, choices, rest, role, notation, offers)
    return attrs.field(default=default, metadata={Field: field})


def option(
    help: str,
    *,
    default: Any = attrs.NOTHING,
    metavar: str | None = None,
    suggests: tuple[str, ...] = (),
    choices: tuple[str, ...] = (),
    flag: str | None = None,
    role: Role | None = None,
    notation: Notation | None = None,
    offers: tuple[str, ...] = (),
    kw_only: Literal[True] = True,
) -> Any:
    field = Field(help, metavar, suggests, choices, False, role, notation, offers, flag=flag)
    return attrs.field(default=default, kw_only=kw_only, metadata={Field: field})


class Form(Versioned):
    """A command or report, as someone gives it. Making one checks the type of each field."""

    __slots__ = ()
    words: ClassVar[str]
    example: ClassVar[str]
    access: ClassVar[Access]
    # How it is said in a sentence, in the notation of `commands/speech/patterns.py`.
    says: ClassVar[tuple[str, ...]] = ()
    heading: ClassVar[str]  # In help, if not its folder's HEADING or its game's title.
    is_private: ClassVar[bool] = False  # A screen that the whole room sees does not tell of it.
    holds_a_command: ClassVar[bool] = False  # The rest of its line is another whole command.
    _fields: ClassVar[tuple[Field, ...]]

    def __attrs_post_init__(self) -> None:
        for field in form_fields(type(self)):
            value = getattr(self, field.name)
            if value is not field.default:
                object.__setattr__(self, field.name, _filled(field, value))

    @classmethod
    def prepare(cls, services: "Services") -> None:
        """Start anything that can get ready while the rest of the program loads."""

    @classmethod
    def choices_after(cls, arguments: Sequence[str], field: Field) -> Sequence[str]:
        """Give the words that a field may be, once some arguments have been typed."""
        return field.choices

    def data(self) -> Data:
        """Give the fields that were filled in, as plain data."""
        values = ((field, getattr(self, field.name)) for field in form_fields(type(self)))
        return {field.name: value for field, value in values if value != field.default}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        """Make a form from plain data. A field may be named as its option is, like `late-fee`."""
        return cls(**named_values(cls, data))

    def replace(self, **changes: object) -> Self:
        return self.from_data({**self.data(), **changes})

    def line(self) -> str:
        """Write the form as a line of a script."""
        words, data = [self.words], self.data()
        for field in form_fields(type(self)):
            if field.name not in data:
                continue
            for value in data[field.name] if field.many else [data[field.name]]:
                words += [field.flag] if field.flag else []
                words += [] if field.kind is bool else [quoted(str(value))]
        return " ".join(words)


F = TypeVar("F", bound=Form)


@dataclass_transform(frozen_default=True, field_specifiers=(argument, option))
def form(
    words: str, example: str, access: Access = Access.GAMEMASTER, heading: str = ""
) -> Callable[[type[F]], type[F]]:
    """Declare a frozen form, the words that start its command line, and a whole example line."""

    def declare(cls: type[F]) -> type[F]:
        cls.words, cls.example, cls.access, cls.heading = words, example, access, heading
        declared: Any = attrs.frozen(cls)
        fields = [field for field in attrs.fields(declared) if Field in field.metadata]
        declared._fields = tuple(map(_field, sorted(fields, key=lambda field: field.kw_only)))
        return cast(type[F], declared)

    return declare


def form_fields(cls: type[Form]) -> tuple[Field, ...]:
    """Describe a form's fields, arguments first."""
    return cls._fields


def packed(filled: Form) -> Data:
    """Give a form as plain data that says which form it is."""
    fields = {name.rstrip("_"): value for name, value in filled.data().items()}
    return {"command": filled.words, "fields": fields}


def unpacked(data: object) -> tuple[str, Data]:
    """Give the words and the fields of a packed form."""
    if isinstance(data, dict):
        words, fields = data.get("command"), data.get("fields", {})
        if isinstance(words, str) and isinstance(fields, dict):
            return words, fields
    raise NotUnderstoodError(
        "That is not a command and its fields.",
        'Write it like {"command": "convert", "fields": {"character": "Zed", "amount": 5}}.',
    )


def named_values(cls: type[Form], data: Data) -> Data:
    """Give data by the names of a form's fields, having checked that none is unknown or missing."""
    known = {field.key: field for field in form_fields(cls)}
    values = {}
    for key, value in data.items():
        field = known.get(key.strip("-_").replace("-", "_"))
        if field is None or field.name in values:
            fault = "is given twice" if field else f"is no part of `{cls.words or cls.__name__}`"
            raise NotUnderstoodError(
                f'The field "{key[:40]}" {fault}.', f"It takes {listed(known)}."
            )
        if value is not None:
            values[field.name] = value
    for field in known.values():
        if field.required and values.get(field.name, []) in ([], ()):
            raise NotUnderstoodError(f"`{cls.words}` needs {field.key}.", field.help)
    return values


def _field(attribute: "attrs.Attribute[Any]") -> Field:
    field: Field = attribute.metadata[Field]
    kinds = get_args(attribute.type) or (attribute.type,)
    flag = field.flag or "--" + attribute.name.rstrip("_").replace("_", "-")
    return field._replace(
        name=attribute.name,
        metavar=field.metavar or (field.notation and field.notation.value),
        flag=flag if attribute.kw_only else None,
        kind=next(kind for kind in (Decimal, bool, int, str) if kind in kinds),
        many=attribute.type in (Sequence[str], Sequence[int]),
        is_a_day=attribute.type == WhichDay | None,
        default=attribute.default,
    )


def _filled(field: Field, value: Any) -> Any:
    if not field.many:
        return _checked(field, value)
    values = value if isinstance(value, list | tuple) else [value]
    if field.flag and field.notation is not Notation.SETTING:
        values = [part for each in values for part in _between_commas(field, each)]
    return tuple(_checked(field, each) for each in values)


def _between_commas(field: Field, value: Any) -> list[Any]:
    """Split `Zed,Kit`. No name has a comma, but in `Bo=1,000` one is part of the number."""
    if not isinstance(value, str):
        return [value]
    has_numbers = field.notation is Notation.PAIR or "=" in value
    parts = re.split(r"(?<!\d),|,(?!\d)" if has_numbers else ",", value)
    return [it.strip() for it in parts if it.strip()] if len(parts) > 1 else parts


def _checked(field: Field, value: Any) -> Any:
    if field.kind is Decimal and type(value) in (int, float, Decimal):
        exact = Decimal(str(value) if type(value) is float else value)
        value = format(exact, "f") if abs(exact.adjusted()) < 30 else f"{exact:.2e}"
    if field.is_a_day and isinstance(value, str) and not re.fullmatch(r"\s*[+-]?\d*\s*", value):
        return checked_text(value, field.label)
    if field.kind is int:
        return whole_number(value, field.label)
    if type(value) is not (bool if field.kind is bool else str):
        wanted = {bool: "True or False", str: "text", Decimal: "a number"}[field.kind]
        raise NotUnderstoodError(f"{field.label} cannot be {value!r:.60}.", f"Give {wanted}.")
    if isinstance(value, bool):
        return value
    return (
        one_of(field.choices, value, field.label)
        if field.choices
        else checked_text(value, field.label)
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
