"""The working behind any figure: its sum, its entries, its rule and its corrections."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger import postings
from ledger.answers import Section
from ledger.figures import Figure
from ledger.postings import BORROWED, DEBT, GOODS, MONEY
from ledger.wording import number
from projections.pages import corrections
from projections.pages.rows import Rows
from projections.reports import claims
from projections.reports.goods import Trace
from projections.reports.why_money import WhyDebt, WhyScore
from projections.reports.why_play import WhyAbsent, WhyHealth
from projections.views import ViewReport, Views

_NEWEST = 200
_GEAR = "Rule: Equipment, gear counts only while it is equipped, and stays its owner's."
# For the books whose own report gives no rule.
_RULES = {
    GOODS: "Rule: Counting, whatever someone has was mined, made or handed over in an entry.",
    BORROWED: claims.LENDING_RULE,
    postings.STOCK: "Rule: Mining, a mine that is counted gives no more than it holds.",
    postings.HELD: _GEAR,
    postings.WORN: _GEAR,
    postings.CARRIED: _GEAR,
}


class Working(NamedTuple):
    figure: Figure
    sections: list[Section]
    steps: Rows  # The newest entries that moved the figure, newest first.
    is_listed: bool  # Whether the sections list those entries already.
    changes: list[corrections.Change]

    @property
    def total(self) -> str:
        """Give what the entries add up to. A score's add up to its points."""
        total = number(self.steps[0].balance if self.steps else 0)
        return f"{total} points" if self.figure.book == postings.POINTS else total


def working(views: Views, figure: Figure) -> Working:
    report = _report_on(figure)
    sections = list(report.answer(views).sections) if report else []
    steps = _steps(views, figure)
    if figure.book in _RULES:
        is_one_thing = isinstance(report, Trace) and figure.item and figure.item.sort != "share"
        sums = [] if is_one_thing else [*_sum_in_words(figure, steps)]
        sections = [*sums, *(sections or _still_out(views, figure)), _RULES[figure.book]]
    if figure.book == DEBT and figure.item:
        so_far = number(steps[0].balance if steps else 0)
        sections.insert(
            0, f"{figure.item.name.capitalize()} on {figure.subject.name} so far: {so_far}."
        )
    is_listed = isinstance(report, WhyHealth | WhyDebt) and figure.item is None
    return Working(figure, sections, steps, is_listed, corrections.to_figure(views, figure))


def _report_on(figure: Figure) -> ViewReport | None:
    book, subject, item = figure
    if book == GOODS and item and item.sort not in (MONEY, "kind"):
        return Trace(item.name)
    if book == DEBT:
        return WhyDebt(subject.name)
    if book in (postings.POINTS, postings.PENALTY):
        return WhyScore(f"player:{subject.name}")
    if book == postings.DAYS:
        return WhyAbsent(f"player:{subject.name}")
    if book in (postings.HEALTH, postings.ENERGY, postings.DIE):
        return WhyHealth(subject.name)
    return None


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


def _still_out(views: Views, figure: Figure) -> Iterator[str]:
    if figure.book in (GOODS, BORROWED) and figure.item:
        rows = claims.borrowed(views, [figure.subject.id], figure.item.id)
        yield from claims.borrowings_in_words(
            it for it in rows if figure.book == GOODS or it.borrower_id == figure.subject.id
        )


def _sum_in_words(figure: Figure, steps: Rows) -> Iterator[str]:
    if not steps:
        yield "There has never been any."
    else:
        it = steps[0]
        came, went = ("borrowed", "cleared") if figure.book == BORROWED else ("came in", "went out")
        yield f"{number(it.came)} {came} and {number(it.went)} {went}, which leaves {number(it.balance)}."
