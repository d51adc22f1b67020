"""The reports and rules that explain each of Block Universe's figures."""

from collections.abc import Iterator

from ledger.base.answers import Section
from ledger.base.wording import number
from ledger.log import postings
from ledger.log.postings import BORROWED, DEBT, GOODS, MONEY
from ledger.state.figures import Figure
from projections.database.views import Rows, ViewReport, Views
from projections.universe.debt import claims
from projections.universe.debt.loans import WhyDebt
from projections.universe.goods.statements import Trace
from projections.universe.people.health import WhyAbsent, WhyHealth
from projections.universe.people.score import WhyScore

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


def explain(views: Views, figure: Figure, steps: Rows) -> tuple[list[Section], bool] | None:
    report = _report_on(figure)
    if report is None and figure.book not in _RULES:
        return None
    sections = list(report.answer(views).sections) if report else []
    if figure.book in _RULES:
        is_one_thing = isinstance(report, Trace) and figure.item and figure.item.sort != "share"
        sums = [] if is_one_thing else [*_sum_in_words(figure, steps)]
        sections = [*sums, *(sections or _still_out(views, figure)), _RULES[figure.book]]
    if figure.book == DEBT and figure.item:
        so_far = number(steps[0].balance if steps else 0)
        sections.insert(
            0, f"{figure.item.name.capitalize()} on {figure.subject.name} so far: {so_far}."
        )
    return sections, isinstance(report, WhyHealth | WhyDebt) and figure.item is None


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
