"""The builder's controls: tiles for the catalogue's items, and buttons for the usual numbers."""

from collections import Counter
from collections.abc import Sequence

from cli.web.live.controls import Choice, Control, listed_values, picked_goods
from cli.web.live.routes import Visit
from commands.legoverse.catalogue import described, listings
from commands.legoverse.editing import Edit
from commands.numbers import within
from ledger.forms import whole_number
from ledger.legoverse.armies import Unit
from ledger.legoverse.catalogue import WEAPON, Listing

_MOST_OF_ONE = 20


def had(unit: Unit, section: str) -> Counter[str]:
    return Counter(it.key for it in unit.carried(section))


def _choices(edit: Edit, unit: Unit, section: str) -> dict[str, Choice]:
    """What a unit has is shown with its own numbers, which may be older than the catalogue's."""
    items: dict[str, Listing] = listings(edit.state, section)
    items |= {it.key: it for it in unit.carried(section)}
    return {key: Choice(it.name, it.name, _figures(it)) for key, it in items.items()}


def one_of(edit: Edit, unit: Unit, section: str, name: str, label: str) -> Control:
    chosen = [it.name for it in unit.carried(section)]
    return Control(name, "chips", label, "", chosen, list(_choices(edit, unit, section).values()))


def some_of(edit: Edit, unit: Unit, section: str, label: str) -> Control:
    """A vehicle is asked how many of each. So is a man who has several already."""
    held, choices = had(unit, section), _choices(edit, unit, section)
    counted_choices = [
        it._replace(amounts=("1", "2", "3") if held[key] > 1 or not unit.is_man else ())
        for key, it in choices.items()
    ]
    counts = [str(held[key] or "") for key in choices]
    return Control(section, "goods", label, "", [*counts, ""], counted_choices, example="Its name")


def picked(visit: Visit, section: str) -> list[str]:
    names = [str(it) for it in visit.form.getlist(section) if str(it).strip()]
    for goods in picked_goods(visit.form, section):
        number, _, name = goods.partition(" ")
        how_many = f"The number of {name}"
        names += [name] * within(whole_number(number, how_many), 0, _MOST_OF_ONE, how_many)
    return names


def name_box(name: str, value: str) -> Control:
    return Control(name, "text", "Name", values=[value], required=True)


def amount(key: str, label: str, usual: Sequence[int], value: int | None) -> Control:
    choices = [Choice(str(it), str(it)) for it in usual]
    return Control(f"f.{key}", "amount", label, "", listed_values(value), choices)


def optional(
    key: str, label: str, usual: Sequence[int], value: int | None, without: str = "Any"
) -> Control:
    """Ask for an amount that may be left out."""
    control = amount(key, label, usual, value)
    return control._replace(choices=[Choice("", without), *control.choices])


def _figures(item: Listing) -> str:
    *rest, cost = described(item)
    rest += ["heavy"] if item.is_heavy else []
    return "\n".join((cost, ("\n" if item.section == WEAPON else ", ").join(rest))).strip()
