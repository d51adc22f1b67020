"""`init` at a terminal: the house rules that matter most, on one screen."""

import re
from collections.abc import Mapping

from cli.terminal import console
from cli.terminal.guides.asking import until_understood
from commands.house_rules import RULES, setting
from commands.options import PLAIN
from commands.recording import draft_campaign
from commands.universe.founding import Init
from ledger.answers import Table
from ledger.errors import NotUnderstoodError
from ledger.house_rules import HouseRuleSet

# These decide who wins, so they are the ones to agree on before play.
_FOREMOST = (
    *("conversion_cap", "youth_bonus", "penalties", "days_played"),
    *("loan_interest", "loan_minimum", "loan_late_fee", "enforcement"),
)
_QUESTION = "Enter accepts. To change one, type its number and a value, as in 5 2.5:"


def choose_rules(init: Init) -> Init:
    with draft_campaign(
        init, PLAIN
    ):  # A mistake on the command line is refused before any question.
        given = (setting(*typed.split("=", 1)) for typed in init.rule)
    chosen = {it.rule: it.value for it in given}
    console.show([_screen(init.name, chosen)])
    while change := until_understood(_QUESTION, _read_change):
        chosen[change.rule] = change.value
        console.show([f"  {change.rule} will be {change.value}."])
    return init.replace(rule=[f"{key}={value}" for key, value in chosen.items()])


def _screen(name: str, chosen: Mapping[str, str]) -> Table:
    rows = []
    for number, key in enumerate(_FOREMOST, 1):
        rule = RULES[key]
        value = chosen.get(key, rule.default)
        others = [it for it in (rule.default, *rule.others) if rule.others and it != value]
        rows.append((number, key, value, rule.meaning + "".join(f" (or: {it})" for it in others)))
    title = f"House rules for {name} (`rules set` changes any of them later)"
    return Table(("", "rule", "value", "meaning"), rows, title)


def _read_change(said: str) -> HouseRuleSet | None:
    if said.lower() in ("", "y", "yes"):
        return None
    key, *value = re.split(r"[\s=]+", said, maxsplit=1)
    if not value:
        raise NotUnderstoodError(
            f'"{said}" is not a rule and a value.', "Write 5 2.5, or loan_interest=2.5."
        )
    numbered = {str(number): rule for number, rule in enumerate(_FOREMOST, 1)}
    return setting(numbered.get(key, key), value[0])
