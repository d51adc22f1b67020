"""House rules: the settings that a campaign may change, each change an entry."""

from collections.abc import Callable
from typing import NamedTuple

from commands.clerk import Clerk
from commands.command import Command, Decision, StateReport
from commands.numbers import read_hundredths, read_percent
from ledger.answers import Answer, Table
from ledger.forms import Access, Number, argument, form, one_of
from ledger.house_rules import HOUSE_RULES, HouseRuleSet
from ledger.names import unknown_name
from ledger.state import State
from ledger.wording import amount

MAX_RATE = 1000


class HouseRule(NamedTuple):
    default: str
    meaning: str
    others: tuple[str, ...] = ()
    read: Callable[[str, str], int] | None = None  # For a number, in hundredths.


def _rate(most: int) -> Callable[[str, str], int]:
    return lambda text, key: read_percent(text, key, most)


RULES = {
    "enforcement": HouseRule("refuse", "Refuse a breach, or record and flag it", ("flag",)),
    "days_played": HouseRule(
        "attended", "Count the days a player came, or all since they joined", ("since_joining",)
    ),
    "money_step": HouseRule("0.01", "The smallest coin", ("1",)),
    "gear_checks": HouseRule(
        "owned", "Owning a tool or weapon is enough, or it must be equipped", ("equipped",)
    ),
    "conversion_cap": HouseRule(
        "100",
        "The most money a player converts in a day",
        read=lambda text, key: read_hundredths(text, key, zero=True),
    ),
    "youth_bonus": HouseRule(
        "total", "The under-18 formula is the whole award, or comes on top", ("on_top",)
    ),
    "penalties": HouseRule(
        "points", "Characters and animals cost points, or come off the score", ("score",)
    ),
    "loan_interest": HouseRule(
        "10", "Percent of the principal added each day", read=_rate(MAX_RATE)
    ),
    "loan_minimum": HouseRule("1", "Percent of the principal due each day", read=_rate(100)),
    "loan_late_fee": HouseRule(
        "5", "Percent of the principal added for a missed day", read=_rate(MAX_RATE)
    ),
    "collect": HouseRule(
        "automatic", "Settlement takes what is due, or debtors must repay by hand", ("manual",)
    ),
    "absent_debtors": HouseRule(
        "pause", "An absent player's loans pause, or keep growing", ("accrue",)
    ),
    "combat_energy": HouseRule(
        "odd", "An attack uses energy on any odd D10, or only on a 1", ("one",)
    ),
    "puzzle_support": HouseRule(
        "resting", "A puzzle block must rest on something, or only touch it", ("touching",)
    ),
    "approval": HouseRule(
        "attested",
        "The gamemaster approves requests that rest on someone's word, or all, or none",
        ("all", "none"),
    ),
}


def house_rule(state: State, key: str) -> str:
    """Give a rule's value. A campaign from before the rule existed has its default."""
    return state[HOUSE_RULES].get(key) or RULES[key].default


def house_number(state: State, key: str) -> int:
    """Give a numeric rule's value, in hundredths."""
    whole, _, part = house_rule(state, key).partition(".")
    return int(whole + part.ljust(2, "0"))


def setting(key: str, value: str) -> HouseRuleSet:
    name = key.strip().lower().replace("-", "_")
    if name not in RULES:
        raise unknown_name(key, "house rule", RULES, "`brickledger rules` lists them all.")
    rule = RULES[name]
    if rule.read:
        return HouseRuleSet(name, amount(rule.read(value, name)))
    return HouseRuleSet(name, one_of((rule.default, *rule.others), value, name))


@form("rules set", example="rules set loan_interest 5")
class SetRule(Command):
    """Change a house rule from now on. Loans keep the terms they were signed with."""

    key: str = argument("The rule, as `rules` lists it.", suggests=("house rule",))
    value: Number = argument("Its new value.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        change = setting(self.key, str(self.value))
        return Decision(f"From now on, {change.rule} is {change.value}.", [change])


@form("rules", example="rules", access=Access.SCREENS)
class Rules(StateReport):
    """Show the house rules in force."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (key, house_rule(state, key), " or ".join((rule.default, *rule.others)), rule.meaning)
            for key, rule in RULES.items()
        ]
        return Answer([Table(("rule", "value", "default_or_other", "meaning"), rows)])
