"""The rulebook as a file: a table's house rules, pieces and species, with nothing of its players."""

import json
import re
from typing import Any

from attrs import asdict

from commands.engine.house_rules import RULES, house_rule
from commands.universe.common.gear import role_of
from commands.universe.rulebook.powers import first_in, in_order
from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import MAX_RULEBOOK_ROWS
from ledger.base.toml import read_toml
from ledger.base.wording import listed
from ledger.general.items import numbered_kinds
from ledger.log.postings import Id
from ledger.state.names import name_key, name_of
from ledger.state.records import State
from ledger.universe.goods import KINDS, ROLES
from ledger.universe.rulebook import NO_POWERS, Species, all_species, powers_of

Row = dict[str, Any]
Rulebook = dict[str, dict[str, Any]]
TABLES = ("rules", "pieces", "species")
_MOST_CHARACTERS = 200 * MAX_RULEBOOK_ROWS


def piece_row(state: State, id: Id) -> Row:
    """Give a kind as the file has it, which leaves out whatever goes without saying."""
    kind, it, role = state[KINDS][id], powers_of(state, id), role_of(state, id)
    model, row = first_in(state, role) if role else id, Row()
    if model != id:
        row["as"] = name_of(state, model)
    elif role not in (None, id, name_of(state, id)):  # One of the rulebook's, renamed.
        row["was"] = role
    if model == id or it != powers_of(state, model):
        row |= {key: value for key, value in asdict(it).items() if value != getattr(NO_POWERS, key)}
        row |= {"attack": f"D{it.attack}"} if it.attack else {}
        row |= {"uses": name_of(state, first_in(state, it.uses))} if it.uses else {}
        row |= {"worn": it.worn} if it.defence else {}
    row |= {"accessory": True} if kind.accessory and not it.is_any else {}
    return row | ({} if kind.allowed else {"banned": True})


def species_row(it: Species) -> Row:
    row = {key: value for key, value in asdict(it).items() if value and key != "name"}
    return row | {"die": f"D{it.die}", "lives": [*it.lives]}


def rulebook_text(state: State) -> str:
    """A catalogue's plain parts are left out, since `import pieces` is the way for those."""
    plain = numbered_kinds(state) - state[ROLES].learn_keys()
    kinds = in_order(state[KINDS].learn_keys() - plain)
    lines = [
        "# A rulebook for Block Universe. `brickledger rulebook import` reads it.",
        "",
        "[rules]",
    ]
    for key, rule in RULES.items():
        value = house_rule(state, key)
        lines.append(f"{key} = {value if value[0].isdigit() else _value(value)}  # {rule.meaning}")
    lines += ["", "[pieces]", *(_line(name_of(state, it), piece_row(state, it)) for it in kinds)]
    lines += ["", "[species]", *(_line(it.name, species_row(it)) for it in all_species(state))]
    return "\n".join(lines) + "\n"


def _line(name: str, row: Row) -> str:
    fields = ", ".join(f"{key} = {_value(value)}" for key, value in row.items())
    key = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)
    return f"{key} = {{ {fields} }}" if fields else f"{key} = {{}}"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # For these, TOML and JSON agree.


class RulebookFile:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name

    def read(self) -> Rulebook:
        """Give its tables as plain data. What is in each row is checked by the command that it becomes."""
        if len(self._text) > _MOST_CHARACTERS:
            raise self.error(1, "This is far too long to be a rulebook.", "Check the file's name.")
        try:
            tables = read_toml(self._text)
        except (ValueError, RecursionError) as error:
            why, _, where = str(error).partition(" (at ")
            line = (
                int(found[1])
                if (found := re.match(r"line (\d+)", where))
                else self._text.count("\n") or 1
            )
            cause = (
                "This name is given twice." if "overwrite" in why or "twice" in why else f"{why}."
            )
            raise self.error(
                line, cause, 'Write a row as in: slingshot = { attack = "D8", range = 24 }'
            ) from None
        self._must_differ(None, [*tables])
        for table, rows in tables.items():
            if table.lower() not in TABLES or not isinstance(rows, dict):
                remedy = f"Put each row under {listed((f'[{it}]' for it in TABLES), 'or')}."
                raise self.error(
                    self.line_of(None, table), f'"{table[:40]}" is not one of its tables.', remedy
                )
            self._must_differ(table, [*rows])
        if not 0 < sum(map(len, tables.values())) <= MAX_RULEBOOK_ROWS:
            raise self.error(
                1, f"A rulebook has from 1 to {MAX_RULEBOOK_ROWS:,} rows.", "Check the file's name."
            )
        plain: Rulebook = json.loads(
            json.dumps(tables, default=str), parse_float=str, parse_constant=str
        )
        return {table.lower(): rows for table, rows in plain.items()}

    def _must_differ(self, table: str | None, names: list[str]) -> None:
        first: dict[str, str] = {}
        for name in names:
            if first.setdefault(name_key(name), name) != name:
                raise self.error(
                    self.line_of(table, name), "This name is given twice.", "Give each once."
                )

    def line_of(self, table: str | None, key: str) -> int:
        """Find the line that starts with a key, bare or in quotes, or has it as a heading."""
        heading = table and re.search(rf"(?im)^[ \t]*\[?[ \t]*{re.escape(table)}\b", self._text)
        row = re.compile(rf"(?m)^[ \t\[]*(\w+\.)?[^\w\n]?{re.escape(key)}[^\w\n]?[ \t]*[=\].]")
        found = row.search(self._text, heading.start() if heading else 0) or heading
        return self._text.count("\n", 0, found.start()) + 1 if found else 1

    def error(self, line: int, cause: str, *advice: str) -> NotUnderstoodError:
        return NotUnderstoodError(f"Line {line} of {self._name}: {cause}", *advice)
