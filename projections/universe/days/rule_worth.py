"""What a change of house rule has been worth, and to whom, against the rule that it replaced.

Each is worked out by formula from what was really played, for as long as the change was in force.
Nothing follows on: what anyone would have done under the old rule cannot be known.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from ledger.base.wording import number, signed
from ledger.universe.rulebook import classic
from projections.database.views import Views

_CENT = Decimal("0.01")
_NO_FIGURE = "cannot be put in a figure"

_CHANGES = """
    SELECT entry, rule, value, previous, place AS since,
        coalesce(lead(place) OVER (PARTITION BY rule ORDER BY place), '~') AS until
    FROM house_rules JOIN entries USING (entry) QUALIFY entry > 1
"""
_CONVERSIONS = """
    FROM (
        SELECT c.*, place, sum(money) OVER (PARTITION BY player, c.day ORDER BY place) AS total
        FROM conversions c JOIN entries USING (entry)
    ) WHERE place > $since AND place < $until
"""
_PAID = """
    SELECT name, sum(amount) AS points FROM base.postings JOIN base.names ON id = subject
    WHERE book IN ('points', 'penalty') AND item = $item AND type <> 'season_started'
        AND place > $since AND place < $until GROUP BY name
"""
# The loans signed under a rule that named no rate of their own. Quoted text is no option.
_LOANS = """
    SELECT l.id, l.entry, l.day, s.place, n.name, d.principal, d.compound, d.minimum_rate, d.grace_days, d.due_day,
        contains(options, ' --balance ') AS carried_in
    FROM base.loans l JOIN base.names n USING (id) JOIN debt_balances d ON d.loan = n.name
    JOIN (SELECT *, regexp_replace(command, '"[^"]*"', '', 'g') AS options FROM base.statements) s USING (entry)
    WHERE s.place > $since AND s.place < $until AND NOT contains(options, ' ' || $flag || ' ')
"""
# A rate of nothing leaves no charge in the log, so these also find each time that one was due.
_INTEREST_DUE = """
    SELECT id, place, principal AS base FROM loans WHERE NOT carried_in
    UNION ALL
    SELECT id, opened, if(compound, owed, principal) FROM loans JOIN base.loan_days d USING (id) WHERE paused IS NULL
"""
_FEES_DUE = """
    SELECT l.id, d.place, any_value(principal) AS base
    FROM loans l JOIN base.events d ON d.type = 'day_settled' AND d.place > l.place
    JOIN base.postings p ON p.book = 'debt' AND p.subject = l.id AND p.place <= d.place
    JOIN base.loan_sides s ON s.id = l.id AND d.place >= s.since AND d.place < s.until
    WHERE NOT EXISTS (FROM base.characters c WHERE c.id = s.debtor AND c.died_day <= d.day)
        AND NOT EXISTS (FROM base.loan_days x WHERE x.id = l.id AND x.day = d.day AND paused = 'absent')
    GROUP BY l.id, d.place, d.day, l.day, due_day, grace_days, principal, minimum_rate
    HAVING sum(amount) > 0 AND (d.day >= due_day OR d.day >= l.day + grace_days
        AND -100 * sum(if(item = 'paid' AND p.day = d.day, amount, 0)) < principal * minimum_rate)
"""
_CHARGES = """
    WITH loans AS ({loans}), due AS ({due}), made AS (
        SELECT p.subject AS id, p.place, p.day, amount,
            coalesce(base.hundredths(data ->> 'base'), principal) AS base
        FROM base.postings p JOIN base.events e USING (entry, n) JOIN loans l ON l.id = p.subject
        WHERE book = 'debt' AND item = $item AND NOT (carried_in AND p.entry = l.entry)
    ), charges AS (
        SELECT id, place, base, amount FROM made
        UNION ALL
        SELECT id, place, base, 0 FROM due JOIN (SELECT place, day FROM base.statements) USING (place)
        ANTI JOIN made USING (id, day)
    )
    SELECT l.name AS loan, debtor.name AS debtor, lender.name AS lender, base, amount, (
        SELECT arg_max(value, r.place) FROM house_rules JOIN entries r USING (entry)
        WHERE rule = 'money_step' AND r.place < c.place) AS step
    FROM charges c JOIN loans l USING (id)
    JOIN base.loan_sides s ON s.id = c.id AND c.place >= s.since AND c.place < s.until
    JOIN base.names debtor ON debtor.id = s.debtor JOIN base.names lender ON lender.id = s.lender
    ORDER BY l.place, c.place
"""


def worth_of_changes(views: Views) -> dict[tuple[int, str], str]:
    """Say who has gained from each change of a house rule, by its entry and rule."""
    changes = (_with_its_default(it) for it in views.rows(_CHANGES))
    return {(change.entry, change.rule): _worth(views, change) for change in changes}


def _with_its_default(change: Any) -> Any:
    """A campaign from before the rule existed never set it."""
    usual = classic()["rules"].get(change.rule)
    return change._replace(previous=change.previous or (usual is not None and str(usual)) or None)


def _worth(views: Views, change: Any) -> str:
    if change.value == change.previous:
        return "it is the same rule"
    formula = _FORMULAS.get(change.rule)
    if formula is None or change.previous is None:
        return _NO_FIGURE
    return "; ".join(formula(views, change)) or "no difference so far"


def _cap(views: Views, change: Any) -> Iterator[str]:
    old, new = Decimal(change.previous), Decimal(change.value)
    if new < old:  # What a lower cap kept from being converted is in no entry.
        yield _NO_FIGURE
        return
    gains: dict[str, Decimal] = defaultdict(Decimal)
    for it in views.rows(_CONVERSIONS, since=change.since, until=change.until):
        above = max(min(it.total, new) - max(it.total - it.money, old), 0)
        gains[it.player] += _rounded(it.points * above / it.money, _CENT)
    yield from _in_points(gains)


def _child_bonus(views: Views, change: Any) -> Iterator[str]:
    """Work each conversion's bonus out again, with this one figure as it was."""
    gains: dict[str, Decimal] = defaultdict(Decimal)
    settings = views.rows(
        "SELECT rule, value, place FROM house_rules JOIN entries USING (entry) ORDER BY place"
    )
    for it in views.rows(_CONVERSIONS, since=change.since, until=change.until):
        rules = classic()["rules"] | {
            each.rule: each.value for each in settings if each.place < it.place
        }
        rules[change.rule] = change.previous
        years = max(int(rules["adult_age"]) - it.age, 0)
        bonus = _rounded(it.money * years * Decimal(rules["youth_rate"]) / 100, _CENT)
        gains[it.player] += (
            it.bonus - bonus - it.money * (years > 0 and rules["youth_bonus"] == "on_top")
        )
    return _in_points(gains)


def _cost(item: str) -> Callable[[Views, Any], Iterator[str]]:
    """A cost of nothing leaves no posting, and so no trace of who would have paid."""

    def formula(views: Views, change: Any) -> Iterator[str]:
        if not (new := Decimal(change.value)):
            return iter([_NO_FIGURE])
        paid = views.rows(_PAID, item=item, since=change.since, until=change.until)
        return _in_points(
            {it.name: it.points * (new - Decimal(change.previous)) / new for it in paid}
        )

    return formula


def _in_points(gains: dict[str, Decimal]) -> Iterator[str]:
    return (f"{who} {signed(points)} points" for who, points in sorted(gains.items()) if points)


def _loan_rate(flag: str, item: str, due: str, what: str) -> Callable[[Views, Any], Iterator[str]]:
    def formula(views: Views, change: Any) -> Iterator[str]:
        query, old = _CHARGES.format(loans=_LOANS, due=due), Decimal(change.previous)
        extra: dict[tuple[str, str, str], Decimal] = defaultdict(Decimal)
        for it in views.rows(query, since=change.since, until=change.until, flag=flag, item=item):
            would_be = _rounded(it.base * old / 100, Decimal(it.step))
            extra[it.loan, it.debtor, it.lender] += it.amount - would_be
        for (loan, debtor, lender), more in extra.items():
            gainer, loser = (lender, debtor) if more > 0 else (debtor, lender)
            if more:
                yield f"{gainer} +{number(abs(more))} and {loser} -{number(abs(more))} in {what} on {loan}"

    return formula


def _rounded(figure: Decimal, step: Decimal) -> Decimal:
    return figure.quantize(step, ROUND_HALF_UP)


_FORMULAS: dict[str, Callable[[Views, Any], Iterator[str]]] = {
    "conversion_cap": _cap,
    **dict.fromkeys(("youth_bonus", "adult_age", "youth_rate"), _child_bonus),
    **{f"{it}_cost": _cost(f"{it}s") for it in ("character", "animal", "plant")},
    "loan_interest": _loan_rate("--interest", "interest", _INTEREST_DUE, "interest"),
    "loan_late_fee": _loan_rate("--late-fee", "fees", _FEES_DUE, "late fees"),
}
