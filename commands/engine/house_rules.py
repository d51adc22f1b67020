"""House rules: the settings that a campaign may change, each change an entry."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, StateReport
from commands.engine.notation import read_percent, read_whole, within
from ledger.base.answers import Answer, Table
from ledger.base.forms import Access, Field, Heading, Number, argument, form, one_of
from ledger.base.manifests import HookTable
from ledger.base.wording import amount
from ledger.general.campaign import HOUSE_RULES, HouseRuleSet
from ledger.state.names import unknown_name
from ledger.state.records import State

MAX_RATE = 1000
NO_LIMIT = "none"


class HouseRule(NamedTuple):
    default: str
    meaning: str
    others: tuple[str, ...] = ()
    read: Callable[[str, str], int] | None = None  # For a number, in hundredths.
    asked: int = 0  # If it decides who wins, its number among those that `init` asks about.
    doubts: Callable[[State, str, str], Iterable[str]] | None = None  # About a key's new value.
    worded: tuple[str, ...] = ()  # The default and the others, as a form offers them.
    chapter: str = ""  # The one that it matters to, if not to all.

    def choices(self) -> dict[str, str]:
        values = (self.default, *self.others)
        return dict(zip(values, self.worded or values, strict=True))


def of_chapter(name: str, rules: dict[str, HouseRule]) -> dict[str, HouseRule]:
    return {key: it._replace(chapter=it.chapter or name) for key, it in rules.items()}


def percentage(most: int = MAX_RATE) -> Callable[[str, str], int]:
    return lambda text, key: read_percent(text, key, most)


def whole(least: int, most: int) -> Callable[[str, str], int]:
    return lambda text, key: 100 * within(read_whole(text, key, zero=True), least, most, key)


OWN = {
    "enforcement": HouseRule(
        "refuse",
        "Refuse a breach, or record and flag it",
        ("flag",),
        asked=8,
        worded=("Refuse it", "Record it, with a flag"),
    ),
    "approval": HouseRule(
        "attested",
        "Which of the players' requests wait for the gamemaster",
        ("all", "players", "none"),
        worded=(
            "Those that rest on someone's word, such as mining",
            "All of them",
            "None of play, but a fight needs both players",
            "None of play, and anyone may be attacked",
        ),
    ),
    "secrets": HouseRule(
        "off",
        "On a shared tablet, each player has a secret of pictures",
        ("on",),
        worded=("No secrets", "Each has a secret"),
    ),
    "television": HouseRule(
        "ranks",
        "How much of the standings the television shows",
        ("leaders", "names"),
        worded=(
            "Everyone's rank and score",
            "Only the first three",
            "Only names, and hide the ranks",
        ),
    ),
}
RULES = HookTable[HouseRule]("commands", "HOUSE_RULES")


def house_rule(state: State, key: str) -> str:
    """Give a rule's value. A campaign from before the rule existed has its default."""
    return state[HOUSE_RULES].get(key) or RULES[key].default


def house_number(state: State, key: str) -> int:
    """Give a numeric rule's value, in hundredths."""
    whole, _, part = house_rule(state, key).partition(".")
    return int(whole + part.ljust(2, "0"))


def house_count(state: State, key: str) -> int:
    return house_number(state, key) // 100


def house_limit(state: State, key: str) -> int | None:
    """Give a rule's value in hundredths, or None for no limit."""
    return None if house_rule(state, key) == NO_LIMIT else house_number(state, key)


def setting(key: str, value: str) -> HouseRuleSet:
    name = re.sub(r"[-\s]+", "_", key.strip().lower())
    if name not in RULES:
        raise unknown_name(key, "house rule", RULES, "`brickledger rules` lists them all.")
    rule = RULES[name]
    if rule.read and value.strip().lower() != rule.default:
        return HouseRuleSet(name, amount(rule.read(value, name)))
    return HouseRuleSet(name, one_of((rule.default, *rule.others), value, name))


def _in_words(key: str) -> str:
    return key.replace("_", " ")


def spoken_rules(state: State) -> list[str]:
    return [*{*RULES, *map(_in_words, RULES)}]


@form(
    "rules set", example="rules set loan_interest 5", access=Access.ATTESTED, heading=Heading.SET_UP
)
class SetRule(Command):
    """Change a house rule from now on. Loans keep the terms they were signed with."""

    is_a_motion = True

    says = (
        "[we] (SET | CHANGE) [the] [house] rule <key:rule> to (<value:number> [%] | <value:word>)",
    )

    key: str = argument("The rule, as `rules` lists it.", suggests=("house rule",))
    value: Number = argument("Its new value.")

    @classmethod
    def choices_after(cls, arguments: Sequence[str], field: Field) -> Sequence[str]:
        rule = RULES.get(arguments[0]) if arguments and field.name == "value" else None
        return (rule.default, *rule.others) if rule else ()

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        change = setting(self.key, str(self.value))
        return (
            f"Change the house rule {_in_words(change.rule)} from {house_rule(state, change.rule)} to {change.value}.",
            f"{RULES[change.rule].meaning}.",
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        change = setting(self.key, str(self.value))
        doubts = RULES[change.rule].doubts
        return Decision(
            f"From now on, {change.rule} is {change.value}.",
            [change],
            warnings=[*doubts(state, change.rule, change.value)] if doubts else [],
        )


@form("rules", example="rules", access=Access.SCREENS, heading=Heading.SET_UP)
class Rules(StateReport):
    """Show the house rules in force."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (key, house_rule(state, key), " or ".join((rule.default, *rule.others)), rule.meaning)
            for key, rule in RULES.items()
        ]
        return Answer([Table(("rule", "value", "default_or_other", "meaning"), rows)])
