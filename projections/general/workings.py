"""The working behind any figure: its sum, its entries, its rule and its corrections."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.base.answers import Section
from ledger.base.manifests import Hook
from ledger.base.wording import number
from ledger.log import postings
from ledger.state.figures import Figure
from projections.database.views import Rows, Views
from projections.general import corrections

_NEWEST = 200
# For a figure in a book of its own, each gives the working, and whether that lists the entries.
EXPLANATIONS = Hook[Callable[[Views, Figure, Rows], tuple[list[Section], bool] | None]](
    "projections", "EXPLANATIONS"
)


class Working(NamedTuple):
    figure: Figure
    sections: list[Section]
    steps: Rows  # The newest entries that moved the figure, newest first.
    is_listed: bool  # Whether the sections list those entries already.
    changes: list[corrections.Revision]

    @property
    def total(self) -> str:
        """Give what the entries add up to. A score's add up to its points."""
        total = number(self.steps[0].balance if self.steps else 0)
        return f"{total} points" if self.figure.book == postings.POINTS else total


def working(views: Views, figure: Figure) -> Working:
    steps = _steps(views, figure)
    told = (explain(views, figure, steps) for explain in EXPLANATIONS)
    sections, is_listed = next(filter(None, told), ([], False))
    return Working(figure, sections, steps, is_listed, corrections.to_figure(views, figure))


def _steps(views: Views, figure: Figure) -> Rows:
    # What was paid or forgiven lessens a debt, but is itself an amount like any other.
    return views.rows(
        f"""WITH changes AS (
                SELECT entry, sum(if(book = 'debt' AND $item IS NOT NULL, abs(amount), amount)) AS change
                FROM base.postings
                WHERE book = $book AND subject = $subject AND item = coalesce($item, item)
                GROUP BY entry
            )
            SELECT entry, day, summary, note, late, fixed_by, change,
                sum(change) OVER (ORDER BY place) AS balance, count(*) OVER () AS entries,
                sum(greatest(change, 0)) OVER () AS came, -sum(least(change, 0)) OVER () AS went
            FROM changes JOIN entries USING (entry) ORDER BY place DESC LIMIT {_NEWEST}""",
        book=figure.book,
        subject=figure.subject.id,
        item=figure.item and figure.item.id,
    )
