"""Units: LegoVerse's tables, a row for each man, weapon, mount, piece of equipment or skill."""

from collections.abc import Iterator, Sequence
from functools import cache

from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row
from cli.app.imports.steps import CellError, RowStep, SheetKind, option_columns, options_of
from cli.app.syntax.menu import MENU
from commands.engine.command import Command
from ledger.base.forms import Form, one_of
from ledger.base.wording import a
from ledger.state.names import name_key

_HEADINGS = {
    "cost": ("points", "pts"),
    "move": ("movement",),
    "hp": ("hit points", "hits"),
    "damage": ("dmg",),
}
_SECTIONS = {"men": "man", "heavy weapon": "weapon"}
# A weapon with no range is for hand to hand, and tables often give that as 0.
_NONE = ("0", "no")


class Units(SheetKind):
    """Each `catalogue` command is a section, and its options are the columns."""

    replaces = True

    @classmethod
    def columns(cls) -> Sequence[Column]:
        figures = option_columns(_sections().values())
        return (
            Column("section", "text", ("type", "kind", "table", "category")),
            Column("name", "name", ("unit",), required=True),
            *(it._replace(also=_HEADINGS.get(it.name, ())) for it in figures),
        )

    def steps(self, row: Row) -> Iterator[RowStep]:
        section, name = _section(row), row.cells["name"]
        options = options_of(_sections()[section])
        told = {it: value for it, value in row.cells.items() if it not in ("section", "name")}
        for column, value in told.items():
            if column not in options and value not in _NONE:
                raise CellError(column, f"No {section} has that figure.", "Empty the cell.")
        for column, field in options.items():
            if field.required and column not in told:
                raise CellError(column, f"It is missing, and {a(section)} needs it.", field.help)
        fields = {
            field.name: True if field.kind is bool else told[column]
            for column, field in options.items()
            if field.required or told.get(column, "no") not in _NONE
        }
        kind = _sections()[section]
        form = kind.from_data({"name": name, **fields})
        yield RowStep(form, (section, name), ("name", *told))


def _section(row: Row) -> str:
    """A table of only men, or only weapons, need not say which it is."""
    typed = name_key(row.cells.get("section", ""))
    if not typed:
        if "to hit" in row.cells:
            return "weapon"
        if "hp" in row.cells and "move" in row.cells:
            return "man"
        raise CellError("section", "It is missing.", f"Choose from: {', '.join(_sections())}.")
    singular = typed.removesuffix("s")
    return one_of(tuple(_sections()), _SECTIONS.get(singular, singular), "The section")


@cache
def _sections() -> dict[str, type[Form]]:
    kinds = {word: MENU[f"catalogue {word}"] for word in MENU.words_after("catalogue")}
    return {word: kind for word, kind in kinds.items() if issubclass(kind, Command)}
