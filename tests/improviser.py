"""Make up play in all three games. Every die is typed, so the same lines give the same campaign."""

import itertools
import re
from collections import defaultdict

from cli.app.syntax.grammar import read_words
from cli.app.syntax.scripts import split_words
from cli.app.wiring import LOCAL
from commands.engine.command import PLAIN
from commands.general.campaign import Init
from commands.recorder import draft_campaign, transact
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.store.store import Store

SET_UP = """chapter close government
chapter open government
planet add Terra
planet add Luna --no-atmosphere
player add Mia --age 10
player add Sam --age 13
player add Dad --age 41
character add Zed --player Mia --planet Terra
character add Kit --player Sam --planet Terra
character add Bo --player Dad --planet Terra
entity add Bank --executive Bo
entity bank Bank --rate 3
adjust Bank --add "400 money" --reason "opening balance"
build Bo Works --enclosed --door --existing
catalogue man Trooper --move 5 --hp 6 --cost 4
catalogue weapon Zapper --to-hit 5 --damage 4 --cost 2 --range 10
catalogue weapon Club --to-hit 4 --damage 3 --cost 1
army add Reds --player Mia
army add Blues --player Dad
army man Reds Rex --type Trooper --weapon Zapper --weapon Club
army man Blues Di --type Trooper --weapon Zapper --weapon Club
army man Blues Al --type Trooper --weapon Zapper --weapon Club
army vehicle Reds Truck --sp 20 --crew 1 --land 10
day open
mine Zed tool, melee, whip
mine Kit tool, gun, helmet
mine Bo tool, shield, potion""".splitlines()

# The lines that make something with a number. Goods that are lent get none.
NUMBERED = {
    "loan": r"lend \S+ \S+ [\d.]+( -|$)",
    "dispute": "dispute open ",
    "auction": "auction open ",
    "contract": "contract add ",
}

# Each template's weight. A field in braces is filled at random; `new_x` makes up a name for an x.
TEMPLATES = {
    "mine {character} {amount} money, {count} {kind}": 14,
    "mine {character} {gear}": 4,
    "pay {holder} {holder} {amount}": 6,
    "give {holder} {holder} {count} {kind}": 2,
    "give {holder} {holder} {thing}": 2,
    'trade {holder} {holder} --gives "{count} {kind}" --gets "{amount} money"': 4,
    "convert {character} {amount}": 8,
    "convert {character} all": 2,
    'build {character} {new_thing} --from "{count} brick" --door': 1,
    'manufacture {character} {new_thing} --in Works --from "{count} {kind}"': 3,
    'edit {character} {thing} --add "1 {kind}" --in Works': 1,
    "dismantle {character} {thing}": 1,
    "lend {holder} {holder} {amount} {terms}": 5,
    "repay {loan} {amount}": 3,
    "repay {loan}": 1,
    "forgive {loan} {count}": 1,
    "lend {holder} {holder} {amount} --collateral {thing} --minimum 90": 2,
    "seize {loan}": 2,
    'repay {loan} {count} --with "1 {kind}"': 1,
    "lend {holder} {holder} {count} {kind}": 2,
    "lend {holder} {holder} {thing}": 1,
    "return {holder} {holder}": 3,
    "waive {holder} {holder} 1 {kind}": 1,
    "divide {holder} {amount} money, {count} {kind} --among Zed,Kit,Bo": 2,
    "entity shares Bank {character}={count}": 2,
    "entity dividend Bank {amount}": 2,
    "give {holder} {holder} 1 Bank share": 1,
    "mine {character} {count} {kind} --for Bank": 2,
    'build {character} {new_thing} --from "1 brick" --for Bank': 1,
    "sell {holder} {kind} --price {d4} {limit}": 3,
    "buy {holder} {holder} {d4} {kind}": 8,
    "auction open {holder} 1 {kind} --reserve {d4}": 2,
    "bid {holder} {amount} --auction {auction}": 6,
    "auction close {auction}": 1,
    "contract add {holder} {holder} {count} --for {purpose}": 4,
    "contract end {contract}": 2,
    "contract claim {contract} {d4}": 2,
    "mine {character} {count} {kind} --for {holder}": 1,
    "bills pay {holder}": 2,
    "bills forgive {holder} {holder}": 2,
    "entity bank Bank --rate {d6}": 1,
    "deposit {character} Bank {amount}": 4,
    "withdraw {character} Bank {count}": 2,
    "tax set Bank {tax}": 1,
    "stock Terra {count}0 {kind}": 1,
    "piece remove {character} 1 {kind} --dirty": 1,
    "rules set {rule}": 1,
    "player age {player} 1{count}": 1,
    "day arrive {player}": 2,
    "character add {new_character} --player {player} --planet Terra": 1,
    "entity appoint Bank --executive {character}": 1,
    "adjust {character} --health -{count}0 --energy -{count} --reason mishap": 2,
    "equip {character} {gear}": 4,
    "equip {character} {count} money": 1,
    "unequip {character} {gear}": 1,
    "attack {character} {fighter} --weapon {weapon} --rolls {d6},{d4},{d10}": 9,
    "attack {animal} {character} --rolls {d4},{d4}": 2,
    "fight pass {fighter}": 2,
    "fight leave {fighter}": 1,
    "fight end": 1,
    "fight outcome {character} Bo --loser Bo --health Bo={count}": 1,
    "swim {character} --inches 2 --rolls {d10},{d10}": 2,
    "heal {character} {character}": 2,
    "move {character}": 1,
    "move {animal} --to {planet}": 1,
    "accident {thing} --die D4 --roll {d4}": 1,
    "animal add {new_animal} --kind {species} --player {player} --planet Terra": 1,
    "tame {character} {animal}": 1,
    "inherit {character} {holder}": 3,
    "battle turn --rolls {initiative} --battle {battle}": 3,
    "battle move {unit} {count} --battle {battle}": 2,
    "battle collide Truck {unit} --inches {d4} --battle {battle}": 1,
    "battle shoot {unit} {unit} --weapon Zapper --roll {d10} --battle {battle}": 8,
    "battle strike {unit} {unit} --weapon Club --roll {d10} --battle {battle}": 4,
    "battle start {new_battle} Reds Blues": 2,
    'puzzle start {player} "First Steps"': 1,
    "puzzle step {player} right": 4,
    "puzzle place {player} dot {cell}": 4,
}

CHOICES = {
    "player": ["Mia", "Sam", "Dad"],
    "planet": ["Terra", "Luna"],
    "kind": ["brick", "brick", "wheel"],
    "gear": ["tool", "helmet", "shield", "potion", "melee", "backpack"],
    "weapon": ["tool", "melee", "gun"],
    "species": ["snake", "horse", "parrot"],
    "terms": ["", "", "--compound", "--grace 1", "--interest 33.33 --minimum 40", "--due 3"],
    "rule": ["loan_interest 7.5", "collect manual", "absent_debtors accrue", "penalties score",
             "days_played since_joining", "youth_bonus on_top", "conversion_cap 60"],
    "limit": ["", "--limit 3"],
    "purpose": ["wage", "wage --every 2", "rent", "rent --until 3", "premium --cover 9", "allowance"],
    "tax": ["sales 12.5", "sales 0", "wealth 3 --above 100", "mining 20 --above 95"],
    "unit": ["Rex", "Di", "Al", "Truck"],
    "initiative": ["8,3", "2,9"],
    "cell": ["B3", "C3", "C2", "D3"],
    "count": range(1, 7),
    "d4": range(1, 5),
    "d6": range(1, 7),
    "d10": range(1, 11),
}  # fmt: skip


class Improviser:
    """Proposes lines, many of which the rules will refuse, and learns from those they accept."""

    def __init__(self, chance):
        self.chance = chance
        self.names = defaultdict(list, character=["Zed", "Kit", "Bo"])
        self._serial = itertools.count(1)
        self._proposed = None

    def __getitem__(self, field):
        if field.startswith("new_"):
            self._proposed = field[4:], f"{field[4:].title()}{next(self._serial)}"
            return self._proposed[1]
        names = self.names
        pools = {
            "amount": [self.chance.randint(1, 60), self.chance.randint(1, 4000) / 100],
            "holder": [*names["character"], "Bank"],
            "fighter": [*names["character"], *names["animal"]],
            "battle": names["battle"][-1:],
            "auction": names["auction"][-2:],
        }
        return self.chance.choice(
            CHOICES.get(field) or pools.get(field) or names[field][-8:] or ["Nobody"]
        )

    def forget_proposal(self):
        self._proposed = None

    def turn(self):
        """Give one line of play, or now and then the lines that end a day and open the next."""
        self.forget_proposal()
        if self.chance.random() < 0.035:
            absent = self.chance.choice(["", "", f" --absent {self['player']}"])
            return ["settle", f"day open{absent}", f"rest {self['character']} --roll {self['d10']}"]
        [template] = self.chance.choices(list(TEMPLATES), TEMPLATES.values())
        return [template.format_map(self).strip()]

    def accepted(self, line, receipt):
        if self._proposed:
            self.names[self._proposed[0]].append(self._proposed[1])
        for sort, pattern in NUMBERED.items():
            if re.match(pattern, line):
                self.names[sort].append(number_in(receipt))


def number_in(receipt):
    return re.search(r"\b[LDAC]\d+\b", receipt.summary)[0]


def attempt(record, line):
    """Give a line's receipt if it was recorded, and None if it was refused."""
    call = read_words(split_words(line))
    try:
        receipt = record(call.form, call.options)
    except (NotUnderstoodError, RefusedError):
        return None
    return receipt if receipt.recorded else None


def improvise(chance, length, scenes=()):
    """Give the lines of a campaign that keeps every rule. Each scene comes at a time of its own."""
    improviser, lines = Improviser(chance), []
    cues = sorted((chance.randrange(length), scene) for scene in scenes)

    def play(transaction):
        def act(script):
            for line in script:
                if receipt := attempt(transaction.enter, line):
                    improviser.accepted(line, receipt)
                    lines.append(line)
                    yield line

        assert list(act(SET_UP)) == SET_UP
        played = 0
        while played < length or cues:
            while cues and cues[0][0] <= played:
                script = [it.strip() for it in cues.pop(0)[1].strip().splitlines()]
                improviser.forget_proposal()
                assert list(act(script)) == script
            played += len(list(act(improviser.turn())))

    with draft_campaign(Init(game="all"), PLAIN) as (draft, _):
        # A dry run is never made twice, as work is after a search.
        transact(Store(draft.log, None, draft.where, LOCAL), play, dry_run=True)
    return lines
