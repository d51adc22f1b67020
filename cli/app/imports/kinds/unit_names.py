"""Which units an army's rows stand for, though they were renamed or are counted differently since."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cli.app.imports.past import Past
from cli.app.imports.sheets.sheet import Row, Sheet
from commands.legoverse.enlisting import MOST_AT_ONCE
from commands.legoverse.notation import split_number
from commands.legoverse.totals import alike
from ledger.legoverse.armies import roster, unit_scope
from ledger.lookup import Lookup
from ledger.names import name_key, name_of
from ledger.wording import listed


class UnitNames:
    """The rows are all those of one army. What there is to say of them goes in the sheet's notes."""

    def __init__(self, army: str, rows: Sequence[Row], sheet: Sheet, past: Past) -> None:
        self._past, self._has_counts = past, "count" in sheet.headings
        state = past.batch.state
        known = Lookup(state).exact(army, "army")
        self._scope = unit_scope(known.id) if known else ""
        units = roster(state, known.id) if known else []
        self.serving = {name_key(name_of(state, it.id)): it for it in units}
        self.of_row = dict(_as_written(rows))
        written = {name_key(it) for names in self.of_row.values() for it in names}
        unlisted = {key: it for key, it in self.serving.items() if key not in written}
        for number, names in self.of_row.items():
            for place, name in enumerate(names):
                others = () if name_key(name) in self.serving else self._other_names(name)
                if key := next((it for it in map(name_key, others) if it in unlisted), None):
                    names[place] = name_of(state, unlisted.pop(key).id)
                    sheet.notes.append(f"Row {number}: {name} is taken to be {names[place]}.")
        if kept := [it.name for it in alike(state, [*unlisted.values()])]:
            sheet.notes.append(f"{army} keep {listed(kept)}, though in no row. See `army remove`.")

    def _other_names(self, name: str) -> Iterator[str]:
        if renamed := self._past.renamed(name, self._scope):
            yield renamed.name
        stem, number = split_number(name_key(name))
        for each in (stem, stem.removesuffix("s"), f"{stem}s"):
            yield f"{each} {number}" if number else each
            if self._has_counts:  # A row of one gives no number.
                yield each if number else f"{each} 1"


def _as_written(rows: Sequence[Row]) -> Iterator[tuple[int, list[str]]]:
    """Counted units are numbered, on from those of the same name above."""
    numbered = Counter[str]()
    for row in (it for it in rows if "unit" in it.cells):
        name, count = row.cells["unit"], min(int(row.cells.get("count", 1)), MOST_AT_ONCE)
        if count > 1:
            above = numbered[name_key(name)]
            numbered[name_key(name)] += count
            yield row.number, [f"{name} {above + n}" for n in range(1, count + 1)]
        else:
            yield row.number, [name]
