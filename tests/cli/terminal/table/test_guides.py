"""The questions of `init`, `day open`, `settle` and the prompt, with scripted answers."""

from contextlib import closing

import pytest

from brickledger import Campaign
from cli.app.wiring import LOCAL
from cli.terminal.table.session import TableSession
from cli.terminal.table.watcher import BarStatus
from cli.terminal.universe.guides import read_absentees
from ledger.base.errors import NotUnderstoodError
from tests.support import Game, brickledger


@pytest.mark.parametrize(
    ("said", "away"),
    [
        ("", []),
        ("1 3", ["Dad", "Mary Ann"]),
        ("mary ann, D", ["Mary Ann", "Dad"]),
        ("mary", ["Mary"]),
        ("dad mi", ["Dad", "Mia"]),
    ],
)
def test_absentees_by_number_name_or_beginning(said, away):
    assert list(read_absentees(said, ["Dad", "Mary", "Mary Ann", "Mia"])) == away


@pytest.mark.parametrize("said", ["m", "0", "3", "Zed"])
def test_an_absentee_is_never_guessed(said):
    with pytest.raises(NotUnderstoodError):
        list(read_absentees(said, ["Mary", "Mia"]))


@pytest.mark.parametrize("options", ["--yes", "--json", "--dry-run", "--absent Dad"])
def test_attendance_is_not_asked(family, answers, options):
    assert "Day 1 is open" in family.say(f"day open {options}")


@pytest.fixture
def tired(family):
    """Everyone but Pip has 2 energy."""
    family.play("player add Kit --age 7")
    for name, player in (("Ace", "Mia"), ("Pip", "Mia"), ("Rex", "Kit")):
        family.play(f"character add {name} --player {player}")
    for name in ("Ace", "Bo", "Rex", "Zed"):
        family.play(f"adjust {name} --energy -8 --reason tired")
    return family


def energy(game):
    return dict(game.rows("SELECT name, energy FROM character_sheets"))


def test_rest_rolls_are_for_those_here_who_need_one(tired, answers):
    asked = answers("kit", "11", "seven", "3", "", "3 O")
    tired.say("day open")
    assert {question.split()[0] for question in asked[1:]} == {"Ace", "Bo", "Zed"}
    # At full health a 3 restores 10 - 3, and half of that outside.
    assert sorted(energy(tired).values()) == [2, 2, 2 + 3, 2 + 7, 10]


@pytest.mark.parametrize(("ending", "status"), [("q", 0), (..., 130)])
def test_leaving_the_rest_rolls_keeps_the_day_and_the_rolls_so_far(tired, answers, ending, status):
    before = tired.entries
    answers("", "r", ending)
    assert tired.call("day open").status == status
    recorded = tired.rows(f"SELECT command FROM entries WHERE entry > {before} ORDER BY entry")
    assert recorded == [("day open",), ("rest Bo",)]


def test_a_step_that_must_fail_asks_nothing(game, answers):
    game.refuses("day open", "still open")
    game.refuses("pay Zed Bo 500", "--anyway")
    game.say("settle --yes")
    assert "already settled" in game.say("settle")
    game.rejects("day open --date soon")


def test_all_keeps_back_what_is_due_tonight(game, answers):
    game.play("lend Bo Zed 100 --minimum 20\npay Zed Bo 250")
    asked = answers("", "lots", "51", "a", "")
    game.say("settle --by Mum")
    assert asked[1] == "Zed (Mia) has 50, with 20 due tonight. Convert (a = 30):"
    assert game.rows("SELECT paid, fees FROM debt_balances") == [(20, 0)]
    assert game.value("SELECT recorded_by FROM entries WHERE command = 'convert Zed 30'") == "Mum"


def test_a_players_characters_share_one_cap(game, answers):
    game.play("""
        character add Dad --player Mia
        character add Pip --player Mia
        give Zed character:Dad 70 money
        give Zed Pip 70 money
        convert Bo 100
    """)
    asked = answers("a", "a", "y")
    game.say("settle")
    assert asked[:2] == [
        "Dad (Mia) has 70. Convert (a = 70):",
        "Pip (Mia) has 70. Convert (a = 30):",
    ]


@pytest.mark.parametrize(("ending", "status"), [([...], 130), (["q", "n"], 1)])
def test_abandoning_settle_keeps_the_conversions_and_the_day_open(game, answers, ending, status):
    answers("40", *ending)
    assert game.call("settle").status == status
    assert (game.entries, game.owns("Bo")["money"]) == (12, 160)


def test_init_takes_changes_until_enter(tmp_path, answers):
    answers("5 many", "5 2", "youth_bonus=on_top", "")
    result = brickledger("init", tmp_path, "--rule", "conversion_cap=50")
    with Campaign(tmp_path) as campaign:
        rules = Game(tmp_path, campaign).say("rules --format csv")
    assert "conversion_cap  50" in result.out
    for chosen in ("conversion_cap,50,", "loan_interest,2,", "youth_bonus,on_top,"):
        assert chosen in rules
    assert brickledger("init", tmp_path).status == 2


def test_abandoning_init_leaves_nothing(tmp_path, answers):
    answers(...)
    assert brickledger("init", tmp_path / "new").status == 130
    assert not (tmp_path / "new").exists()


def test_only_a_line_just_recorded_counts_as_a_repeat(game, answers):
    asked = answers("n", "n", "n", "y", "y")
    with closing(TableSession(str(game.location), LOCAL)) as session:
        for line in ("pay Zed Bo 1", "PAY", "pay Zed Bo 1", "", "pay  zed bo 1"):
            session.take(line)
        for line in ("debts", "pay Zed Bo 1 --dry-run", "pay Zed Bo 900", "undo"):
            session.take(line)
            session.take(line)
    assert [it.split()[-2] for it in asked] == ["again?", "anyway?", "anyway?", "this?", "this?"]
    assert game.owns("Zed")["money"] == 200


def test_a_fault_does_not_end_the_sitting(game, monkeypatch, capsys):
    monkeypatch.delenv("BRICKLEDGER_TRACEBACK")
    monkeypatch.setattr("commands.universe.goods.trades.Pay.decide", lambda *_: 1 / 0)
    with closing(TableSession(str(game.location), LOCAL)) as session:
        assert [session.take("pay Zed Bo 1"), session.take("mine Zed brick")] == [False, True]
    assert "a fault in Brickledger" in capsys.readouterr().err


def test_the_bar_gives_up_names_before_flags():
    status = BarStatus("Day 3 open", tuple(f"Wilhelmina {n}" for n in range(6)), ("Kit\x1b[2J",))
    assert status.bar(2, 79) == "Day 3 open | 6 here | away: Kit\\x1b[2J | 2 flags"
    assert status.bar(2, 40) == "Day 3 open | 6 here | 1 away | 2 flags"


def test_a_fight_asks_whose_turn_it_is_and_only_the_dice(game, answers):
    asked = answers("6 1 2", "nonsense", "p", "", "l")
    game.say("attack Zed Bo --rolls 1,1,2")
    assert asked[:2] == [
        "Bo attacks Zed with tool: a D6 against a D4. Dice:",
        "Zed attacks Bo with tool: a D6 against a D4. Dice:",
    ]
    assert game.rows("SELECT command FROM entries WHERE entry > 12 ORDER BY entry") == [
        ('attack Bo Zed --rolls "6 1 2"',),
        ("fight pass Zed",),
        ("attack Bo Zed --weapon tool",),
        ("fight leave Zed",),
    ]


@pytest.mark.parametrize(
    ("line", "said", "command"),
    [
        ("Mia mined twelve bricks", [], 'mine Zed "12 brick"'),
        ("Mia mined 15", ["plates"], 'mine Zed "15 plates"'),
        ("mine Zed 3 brik", ["yes"], 'mine Zed "3 brick"'),
        ("mien Zed 3 bricks", ["y"], 'mine Zed "3 bricks"'),
        ("pay Zed Bo", ["five"], "pay Zed Bo 5"),
        ("Zed borrowed 30 coins", ["Bo"], "lend Bo Zed 30"),
        ("player add Eve", ["7"], "player add Eve --age 7"),
        ("attack Zed Bo 1 1 2", ["Dad paid Mia 2"], "pay Bo Zed 2"),
    ],
)
def test_the_prompt_takes_sentences_and_asks_for_what_is_lacking(
    game, answers, line, said, command
):
    answers(*said)
    with closing(TableSession(str(game.location), LOCAL)) as session:
        assert session.take(line)
    assert game.value("SELECT arg_max(command, entry) FROM entries") == command


def test_no_to_a_guess_records_nothing(game, answers):
    asked = answers("no")
    with closing(TableSession(str(game.location), LOCAL)) as session:
        assert not session.take("Zed mined 3 briks")
    assert (asked, game.entries) == (["Did you mean brick? [y/N]"], 11)
