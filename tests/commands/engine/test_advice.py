"""A command that a message suggests can be run."""

import ast
import random
import re
from pathlib import Path

import pytest

from cli.app.syntax.grammar import command_in, fields_of, read_words
from cli.app.syntax.menu import TERMINAL_MENU
from cli.app.syntax.scripts import split_words
from cli.web.server.errors import worded
from commands.engine.command import PLAIN, Act, Options
from commands.general.campaign import Init
from commands.recorder import draft_campaign, transact
from ledger.base.errors import BreachError, NotUnderstoodError, RefusedError
from ledger.state.lookup import ANYTHING_NAMED, Lookup
from tests.improviser import SET_UP, Improviser

ROOT = Path(__file__).parents[3]
GROUPS = {words.split()[0] for words in TERMINAL_MENU.paths}
# What a reader is left to fill in.
BLANKS = {
    "LEVEL": "Staircase",
    "WHO": "Bo",
    "AMOUNT": "1",
    "HEIR": "Bo",
    "HOLDER=COUNT": "Bo=1",
    "roll=N": "roll=3",
}


def suggested(text):
    return re.findall(r"`(?:brickledger )?([^`]+)`", " ".join(text.split()))


def messages():
    """Give every text in the source, with a placeholder for whatever is worked out."""
    for package in ("ledger", "commands", "projections", "cli"):
        for file in (ROOT / package).rglob("*.py"):
            source = file.read_text(encoding="utf-8")
            for node in ast.walk(ast.parse(source)) if "`" in source else ():
                if isinstance(node, ast.JoinedStr):
                    yield "".join(
                        it.value if isinstance(it, ast.Constant) else "X" for it in node.values
                    )
                elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


def must_exist(line):
    words = re.sub(r"(?<=[a-z])X$", "", line).split()  # An option may be added at its end.
    if len(words) == 1 or words[0] not in GROUPS or words[1] in ("X", "..."):
        return
    kind = TERMINAL_MENU[command_in(words, TERMINAL_MENU)]
    flags = {it for _, field in fields_of(kind) for it in (field.flag or "").split(", ")}
    assert kind.words == "fix" or {it for it in words if it.startswith("--")} <= flags, line


def test_every_command_and_option_that_the_source_names_exists():
    lines = {line for text in messages() for line in suggested(text)}
    assert len(lines) > 100
    for line in lines:
        must_exist(line)


def test_an_unknown_name_of_any_sort_is_met_with_a_real_command():
    def ask(transaction):
        for sort in ANYTHING_NAMED:
            with pytest.raises(NotUnderstoodError) as error:
                Lookup(transaction.state).find("Nope", [sort])
            [line] = suggested(str(error.value))
            assert command_in(line.split(), TERMINAL_MENU)

    with draft_campaign(Init(), PLAIN) as (draft, _):
        transact(draft, ask)


def ways_out(form, error):
    """Give the acts that a refusal advises in full, with nothing left for the reader to choose."""
    if most := re.fullmatch(r"Convert ([\d.]+)", error.breaches[0].remedy):
        yield form.replace(amount=most[1])
    for advice in suggested(error.advice[-1]):
        if (advice not in TERMINAL_MENU.paths or advice == "battle turn") and not {
            *advice.split()
        } & {*BLANKS}:
            advised = read_words(split_words(advice)).form
            yield from [advised] if isinstance(advised, Act) else []


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_refusal_suggests_in_random_play_would_be_recorded(seed):
    improviser, tried = Improviser(random.Random(seed)), set()

    def record(transaction, line):
        # Names have spaces in them, so advice must quote them.
        words = [re.sub(r"^(Zed|Kit|Dad|Mia|Luna)$", r"\1 Jr", it) for it in split_words(line)]
        form = read_words(words).form
        try:
            if (receipt := transaction.enter(form)).recorded:
                improviser.accepted(line, receipt)
        except BreachError as error:
            for advised in ways_out(form, error):
                tried.add(advised.words)
                assert transaction.enter(advised, Options(dry_run=True)).dry_run
        except (NotUnderstoodError, RefusedError):
            pass

    def play(transaction):
        for line in (*SET_UP, *["rules set gear_checks equipped"] * (seed == 0)):
            record(transaction, line)
        for _ in range(400):
            for line in improviser.turn():
                record(transaction, line)

    with draft_campaign(Init(), PLAIN) as (draft, _):
        transact(draft, play)
    assert len(tried) >= 3


KILL = 'fight outcome Bo "Big Al" --loser "Big Al" --health "Big Al=100"'
LUNA = 'planet add "Far Luna" --no-atmosphere\nmove Bo --to "Far Luna"'


@pytest.mark.parametrize(
    ("before", "line", "advice"),
    [
        ('lend Bo "Big Al" 30', "repay L1", "repay L1 30"),
        ('lend Bo "Big Al" 30', "repay L1 500", "repay L1 30"),
        ('lend Bo "Big Al" 30', "why debt L1", "repay L1 30"),
        ("lend Bo Zed 30", "why debt L1", "repay L1"),
        ("lend Bo Zed 30", "pay Zed Bo 5", "fix 14 repay L1 5"),
        ("lend Bo Zed 30\nsettle\nday open --absent Mia", "why debt L1", "day arrive Mia"),
        (f'lend Bo "Big Al" 30\n{KILL}', "why debt L1", "forgive L1"),
        (f'lend Bo "Big Al" 30\n{KILL}', "repay L1", 'inherit "Big Al" HEIR'),
        (f'lend Bo "Big Al" 30\n{KILL}', "status", 'inherit "Big Al" HEIR'),
        (
            f'entity add "Al & Co" --executive "Big Al"\n{KILL}',
            'pay "Al & Co" Bo 1',
            'entity appoint "Al & Co" --executive WHO',
        ),
        (
            f"animal add Snap --kind crocodile --player Mia\n{LUNA}",
            "attack Snap Bo",
            'move Snap --to "Far Luna"',
        ),
        (
            f"animal add Jaws --kind shark --player Mia\n{LUNA}",
            "attack Jaws Bo",
            "move Bo --to Terra",
        ),
        ('piece ban "air tank"', "mine Zed air tank", 'piece allow "air tank"'),
        ("rules set gear_checks equipped", "mine Zed brick", "equip Zed tool"),
        ("rest Zed", "rest Zed", "fix 13 --set roll=N"),
        ("note hello", 'give "Big Al" Bo air tank', 'statement "Big Al" "air tank"'),
    ],
)
def test_advice_can_be_followed_to_the_letter(game, before, line, advice):
    game.play(f'character add "Big Al" --player Mia\n{before}')
    reply = game.call(line)
    assert advice in suggested(reply.out + reply.err)
    game.say(" ".join(BLANKS.get(it, it) for it in advice.split()))


@pytest.mark.parametrize("amount", [50, 500])
def test_the_amount_that_is_advised_is_within_both_the_cap_and_the_purse(game, amount):
    game.play("pay Zed Bo 165")
    game.refuses(f"convert Zed {amount}", "Convert 35")
    game.play("convert Zed 35")
    game.refuses(f"convert Zed {amount}", "Get some money first")


def test_a_child_gets_the_remedy_without_the_command(game):
    game.play("lend Bo Zed 30\npay Zed Bo 200")
    with pytest.raises(BreachError) as refusal:
        game.campaign.run("repay L1")
    assert worded(refusal.value, for_gamemaster=False).advice[-1] == "Repay 30."
