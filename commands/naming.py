"""What may be used as a name."""

import re
import unicodedata
from itertools import count

from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_NAME_LENGTH
from ledger.names import NAMES, SUBJECTS, Subject, name_key, split_prefix
from ledger.postings import BIN, GAMEMASTER, MONEY, Id
from ledger.state import State
from ledger.wording import a

_FAULTS = (
    (re.compile('[,"\u201c-\u201f]'), "has a comma or a double quote in it", "Leave that out."),
    (re.compile("^-"), "starts with a dash, like an option", "Start it with a letter."),
    (
        re.compile(r"^\+?[\d. ]*\d[\d. ]*([eE][+-]?\d+)?$"),
        "looks like a number",
        "Put a word in it.",
    ),
)
# Controls, and the marks that make a terminal show text backwards.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def free_name(state: State, text: str, scope: str, *, owner: str = "", of: Id = "") -> str:
    """Give a tidy name that nothing else in its scope has, or say what is wrong with it."""
    name = valid_name(text)
    if scope == "world" and name_key(name) in (MONEY, BIN, GAMEMASTER):
        raise NotUnderstoodError(f'"{name}" has a meaning already.', "Choose another name.")
    # A loan is named by its number or by its debtor, so only these names could be taken for one.
    if scope in ("world", "player") and re.fullmatch(r"l\d+", name, re.IGNORECASE):
        raise NotUnderstoodError(
            f'The name "{name}" looks like a loan\'s number.', "Put a word in it."
        )
    holder = _holder_of(state, name, scope)
    if holder is None or holder.id == of:
        return name
    owned = [f"{owner}'s {name}"] if owner else []
    ideas = (owned.pop() if owned else f"{name} {number}" for number in count(2 - len(owned)))
    idea = next(idea for idea in ideas if not _holder_of(state, idea, scope))
    raise NotUnderstoodError(
        f'There is already {a(holder.sort)} called "{holder.name}".',
        f'Choose another name, such as "{idea}".',
    )


def valid_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not any(
        unicodedata.category(letter)[0] not in "CZM" or letter > "\U0001f000" for letter in name
    ):
        raise NotUnderstoodError("A name cannot be empty.", "Give it at least one letter.")
    if len(name) > MAX_NAME_LENGTH:
        raise NotUnderstoodError(
            f"That name is {len(name)} characters long.", f"Keep it to {MAX_NAME_LENGTH}."
        )
    if _UNPRINTABLE.search(text.replace("\t", " ").strip()):
        raise NotUnderstoodError("That name has a control character in it.", "Type it again.")
    for pattern, fault, remedy in _FAULTS:
        if pattern.search(name):
            raise NotUnderstoodError(f'The name "{name}" {fault}.', remedy)
    if sort := split_prefix(name)[0]:
        raise NotUnderstoodError(
            f'A name cannot start with "{sort}:", which says what sort of name follows.',
            "Leave out the colon.",
        )
    return name


def _holder_of(state: State, name: str, scope: str) -> Subject | None:
    subject = state[SUBJECTS].get(state[NAMES.of(scope)].get(name_key(name)) or "")
    return None if subject is None or subject.gone else subject
