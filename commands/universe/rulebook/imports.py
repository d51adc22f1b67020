"""Taking up a rulebook, in a new campaign or a running one. Each row is decided by the command that it stands for."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError
from commands.engine.house_rules import SetRule, house_rule, setting
from commands.general.campaign import Rename
from commands.universe.goods.pieces import AllowPiece, BanPiece
from commands.universe.rulebook.file import Row, Rulebook, RulebookFile, piece_row, species_row
from commands.universe.rulebook.powers import NONE, first_in
from commands.universe.rulebook.species import AddSpecies, AllowSpecies, BanSpecies
from ledger.base.errors import NotUnderstoodError
from ledger.base.files import read_text
from ledger.base.forms import Role, argument, form
from ledger.base.wording import counted, listed
from ledger.state.lookup import Lookup
from ledger.state.names import name_key, name_of
from ledger.state.records import State
from ledger.universe.goods import ACTING_AS, KINDS, KindAllowed
from ledger.universe.rulebook import ALL_ROUND, PRESETS, classic, classic_powers, species_called

_NO_POWERS = {"attack": NONE, "defence": 0, "guards": ALL_ROUND, "holds": 0, "heals": 0}
_POWERS = (*_NO_POWERS, "range", "uses", "worn")
_FIELDS = {
    "pieces": (*_POWERS, "picture", "accessory", "as", "was", "banned"),
    "species": ("die", "lives", "offensive", "tamed", "wings", "perches", "picture", "banned"),
}


def presets() -> dict[str, str]:
    """Give each one's name, and what it is for, which is its first line."""
    files = sorted(PRESETS.glob("*.toml"))
    return {it.stem: it.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ") for it in files}


@form("rulebook import", example="rulebook import gentle")
class ImportRulebook(Command):
    """Take up the house rules, pieces and species of a file, or of the preset classic, gentle or club.

    It is one entry. Whatever the file does not name stays as it is.
    """

    is_shown_first = True

    file: str = argument("A file that `rulebook export` wrote, or a preset.", role=Role.READS)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        draft = Draft(state)
        if not (changes := _take_up(draft, clerk, self.file)):
            clerk.refuse_when_typed(NothingToDoError("All that it says is so already."))
        name = self.file.replace("\\", "/").rpartition("/")[2]
        return Decision(
            f"The rulebook {name} was taken up, with {counted(len(changes), 'change')}.",
            draft.events,
            details=lambda _: changes,
        )


def found(draft: Draft, clerk: Clerk, rulebook: str | None) -> Sequence[str]:
    """Start a campaign with the classic pieces, and then with any other rulebook."""
    for name, row in classic()["pieces"].items():
        kind = clerk.name_new("kind", name, key=name)
        draft.add(
            kind, KindAllowed(kind.id, "accessory" in row or classic_powers()[name].is_any, name)
        )
    return [] if rulebook is None else _take_up(draft, clerk, rulebook)


def _take_up(draft: Draft, clerk: Clerk, name: str) -> list[str]:
    """Give a sentence for each row that changes anything."""
    file = RulebookFile("", name)
    if "rulebook" not in clerk.memo:  # Later, the file may be gone.
        file = RulebookFile(_text_of(clerk, name), name)
    book, changes = clerk.once("rulebook", file.read), []
    renamed = {str(it.get("was")) for it in book.get("pieces", {}).values() if isinstance(it, dict)}
    for table, key, row in _in_order(book):
        try:
            own = _in_own_names(draft.state, key, row, renamed) if table == "pieces" else (key, row)
            changes += _follow(draft, clerk, table, *own)
        except NotUnderstoodError as error:
            cause, *advice = map(_as_in_a_file, (error.cause, *error.advice))
            if not clerk.is_typed:
                raise
            raise file.error(file.line_of(table, key), cause, *advice) from None
    return changes


def _as_in_a_file(words: str) -> str:
    return words.replace("--", "").replace("True or False", "true or false")


def _text_of(clerk: Clerk, name: str) -> str:
    if name_key(name) in presets():
        return (PRESETS / f"{name_key(name)}.toml").read_text("utf-8")
    try:
        return read_text(clerk.files, name)
    except NotUnderstoodError as error:
        if "." in name:
            raise
        raise NotUnderstoodError(
            error.cause, f"Name a file, or {listed(presets(), 'or')}."
        ) from None


def _holder(state: State, role: object) -> str | None:
    """Give what this table calls one of the classic pieces."""
    is_known = (role := name_key(str(role))) in classic_powers() and state[ACTING_AS.of(role)]
    return name_of(state, first_in(state, role)) if is_known else None


def _in_own_names(
    state: State, key: str, row: object, renamed: Collection[str]
) -> tuple[str, object]:
    """A file's gun is this table's blaster, if that is what the gun became."""

    def own(name: Any) -> Any:
        is_clear = (
            name in renamed or Lookup(state).exact(name, "world") if isinstance(name, str) else True
        )
        return name if is_clear else _holder(state, name) or name

    if isinstance(row, dict):
        row = {field: own(it) if field in ("as", "uses") else it for field, it in row.items()}
    return own(key), row


def _in_order(book: Rulebook) -> Iterator[tuple[str, str, object]]:
    """A piece comes after any that it uses up or acts as."""
    yield from (("rules", *it) for it in book.get("rules", {}).items())
    waiting = {
        name_key(name): (name, row) for name, row in reversed(book.get("pieces", {}).items())
    }
    stack: list[tuple[str, object]] = []
    while stack or waiting:
        stack = stack or [waiting.popitem()[1]]
        row = stack[-1][1]
        needs = (
            (name_key(str(row.get(it, ""))) for it in ("as", "uses"))
            if isinstance(row, dict)
            else ()
        )
        if first := next((it for it in needs if it in waiting), None):
            stack.append(waiting.pop(first))
        else:
            yield "pieces", *stack.pop()
    yield from (("species", *it) for it in book.get("species", {}).items())


def _follow(draft: Draft, clerk: Clerk, table: str, key: str, row: object) -> list[str]:
    if (before := _as_it_is(draft.state, table, key, row)) == row:
        return []
    trial, words = Draft(draft.state), []
    for command in _commands(draft.state, table, key, row):
        decision = command.decide(trial.state, clerk.for_step("row", trial.state))
        del clerk.memo["row"]  # A rulebook goes by names, and not by what they once meant.
        trial.add(*decision.events)
        words.append(decision.summary)
    if _as_it_is(trial.state, table, key, row) == before:
        return []
    draft.add(*trial.events)
    is_just_banned = isinstance(before, dict) and row == before | {"banned": True}
    return [words[-1] if is_just_banned else " ".join(words)]


def _as_it_is(state: State, table: str, key: str, row: object) -> Row | str | None:
    if table == "rules":
        return house_rule(state, setting(key, str(row)).rule)
    if table == "species":
        return species_row(it) if (it := species_called(state, key)) else None
    kind = Lookup(state).exact(key, "world")
    return piece_row(state, kind.id) if kind and kind.id in state[KINDS] else None


def _commands(state: State, table: str, key: str, row: object) -> Iterator[Command]:
    if table == "rules":
        yield SetRule(key, str(row))
        return
    fields, known = _fields(table, key, row), _as_it_is(state, table, key, row)
    is_only_a_ban = known is not None and [*fields] == ["banned"]
    is_banned, was = fields.pop("banned", False), fields.pop("was", None)
    if known is None and (old := _holder(state, was)):
        yield Rename(f"kind:{old}", key)
    if isinstance(known, dict) and "banned" in known and not is_banned:
        yield AllowSpecies(key) if table == "species" else AllowPiece(key)
    if not is_only_a_ban:
        yield _stating(table, key, fields)
    if is_banned:
        yield BanSpecies(key) if table == "species" else BanPiece(key)


def _fields(table: str, key: str, row: object) -> Row:
    if not isinstance(row, dict):
        raise NotUnderstoodError(
            f"{key} has no braces.", f"Write {key} = {{}}, with what it can do inside."
        )
    fields = {name_key(name).replace("defense", "defence"): value for name, value in row.items()}
    for name in fields.keys() - {*_FIELDS[table]}:
        raise NotUnderstoodError(
            f'"{name[:40]}" means nothing under [{table}].', f"It takes {listed(_FIELDS[table])}."
        )
    if not isinstance(fields.get("banned", False), bool):
        raise NotUnderstoodError("banned is true or false.", "Write it with no quotes.")
    if "was" in fields and name_key(str(fields["was"])) not in classic_powers():
        raise NotUnderstoodError(f"{key} was no classic piece.", "Name one, or leave out was.")
    dice = (name for name in ("attack", "die") if type(fields.get(name)) is int)
    return fields | {name: str(fields[name]) for name in dice}


def _stating(table: str, key: str, fields: Row) -> Command:
    if table == "species":
        return AddSpecies.from_data({"name": key, "picture": NONE, **fields})
    if "as" in fields and not fields.keys() & {*_POWERS}:
        return AllowPiece.from_data({"kind": key, **fields})
    # A row says all that a piece can do, where a command says only what changes.
    is_worn = fields.pop("worn", bool(fields.get("defence")))
    stated = {**_NO_POWERS, "range": 1, "uses": NONE, "picture": NONE, **fields}
    return AllowPiece.from_data({"kind": key, **stated, "worn": is_worn, "held": is_worn is False})
