"""The house rules, as one form."""

from starlette.responses import Response

from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.engine.chapters import course
from commands.engine.house_rules import RULES, SetRule, house_rule, setting
from commands.engine.receipts import Receipt
from commands.recorder import transact
from commands.transaction import Transaction
from ledger.state.records import State


def rules_page(visit: Visit) -> Response:
    def gather(state: State) -> Facts:
        return {"values": {key: house_rule(state, key) for key in RULES}}

    return page(
        visit, "rules", gather, rules=RULES, course=course(), sought=visit.query.get("rule")
    )


def save(visit: Visit) -> Response:
    """Set only what was changed on the page, since a vote may have changed another rule meanwhile."""
    typed = {key: visit.text(f"rule.{key}") or "" for key in RULES if f"rule.{key}" in visit.form}
    changes = [setting(key, it) for key, it in typed.items() if it != visit.text(f"was.{key}")]

    def work(transaction: Transaction) -> list[Receipt]:
        new = [it for it in changes if house_rule(transaction.state, it.rule) != it.value]
        return [transaction.enter(SetRule(it.rule, it.value), brief=True) for it in new]

    said = [line for it in transact(visit.store, work) for line in (it.summary, *it.warnings)]
    return done(said or ["Nothing was changed."])


ROUTES = [route("GET /rules", rules_page, GAMEMASTER), route("POST /rules", save, GAMEMASTER)]
