"""A battle's turn at the prompt, with scripted answers."""

from contextlib import closing

import pytest

from cli.app.wiring import LOCAL
from cli.terminal.table.session import TableSession

# Letters: Scouts a b d, Guards e f g, Rex h, Tank i, Bots j k m r t and Imps u v w y z.
EIGHT_AGAINST_TEN = """
    player add Mia --age 10
    player add Leo --age 7
    catalogue man Trooper --move 6 --hp 5 --cost 5
    catalogue weapon Zapper --to-hit 6 --damage 3 --cost 2 --range 18
    catalogue weapon Club --to-hit 4 --damage 2 --cost 1
    army add Reds --player Mia
    army add Blues --player Leo
    army man Reds Scout --type Trooper --weapon Zapper --count 3 {scouts}
    army man Reds Guard --type Trooper --weapon Zapper --count 3 {guards}
    army man Reds Rex --type Trooper --weapon Club
    army vehicle Reds Tank --sp 20 --crew 2 --land 10 --weapon Zapper --weapon Zapper
    army man Blues Bot --type Trooper --weapon Zapper --count 5 {bots}
    army man Blues Imp --type Trooper --weapon Zapper --count 5 {imps}
    battle start Sofa Reds Blues
"""
SQUADS = {it: f"--squad {it.title()}" for it in ("scouts", "guards", "bots", "imps")}
SHOTS = "SELECT unit, target, roll FROM battle_shots ORDER BY place, shot"


@pytest.fixture
def prompt(empty):
    with closing(TableSession(empty.location, LOCAL)) as session:
        yield session


@pytest.fixture
def sofa(empty):
    empty.play(EIGHT_AGAINST_TEN.format(**SQUADS))
    return empty


def keystrokes(*lines):
    return sum(len(it) + 1 for it in lines)


def test_a_whole_turn_of_squads(sofa, prompt, answers):
    moves = ["6", "5", "4", "5", "6", "10"]
    said = ["8 3", *moves, "j 7 9 6", "a 1 2 7 3", "t 6 6 2", "h 9 1 1 1 2", "7 7", "u 5"]
    asked = answers(*said)
    assert prompt.take("battle turn")
    assert asked[1] == "Reds: Scouts moves how far (up to 6)?"
    assert asked[7] == "Reds: Scouts to shoot with Zapper. Target [j Bot 1] and 3 dice:"
    assert sofa.value("SELECT count(*) FROM battle_moves") == 18
    assert sofa.rows(SHOTS)[:4] == [
        ("Scout 1", "Bot 1", 7),
        ("Scout 2", "Bot 1", 9),
        ("Scout 3", "Bot 2", 6),
        ("Bot 2", "Scout 1", 1),
    ]
    assert keystrokes("battle turn", *said) < 150


def test_a_whole_turn_with_no_squads_at_all(empty, prompt, answers):
    empty.play(EIGHT_AGAINST_TEN.format(**dict.fromkeys(SQUADS, "")))
    reds = ["j1", "k2", "m3", "r4", "t5", "u1", "v 1 2"]
    blues = ["a1", "b2", "d3", "e4", "f5", "g1", "h2", "i3", "a4", "b5"]
    shots = [it for pair in zip(reds, blues, strict=False) for it in pair] + blues[7:]
    said = ["8 3", *["5"] * 18, *shots, "w9"]
    answers(*said)
    assert prompt.take("battle turn")
    assert empty.rows("SELECT count(DISTINCT unit), count(*) FROM battle_shots") == [(18, 19)]
    assert empty.value("SELECT count(*) FROM battle_moves") == 18
    assert keystrokes("battle turn", *said) < 150


def test_a_tie_a_collision_split_fire_and_slips(sofa, prompt, answers, capsys):
    moves = ["p", "", "", "", "8 Bot 1 k", "3", ""]
    asked = answers("5 5", "2 7", *moves, "t: Guard 1 7 c", "77", "nobody", "s", "q")
    assert prompt.take("battle turn")
    assert asked[1] == "A tie. Again for Reds and Blues (Enter rolls):"
    assert asked[-1].startswith("Reds: Scouts to shoot")
    assert sofa.rows("SELECT target, dodge_roll, dealt FROM battle_collisions ORDER BY ALL") == [
        ("Bot 1", 3, 0),
        ("Bot 2", None, 16),
    ]
    assert sofa.rows("SELECT unit, target, roll, cover FROM battle_shots") == [
        ("Bot 5", "Guard 1", 7, True)
    ]
    errors = capsys.readouterr().err
    assert "A D10 cannot show 77" in errors
    assert 'Nobody here goes by "nobody"' in errors
    answers("n", "n")
    assert prompt.take("battle guide")
    assert "no more goes" in capsys.readouterr().out


def test_a_line_typed_ahead_is_carried_out_and_asks_before_it_ends_the_movement(
    sofa, prompt, answers
):
    asked = answers("battle shoot Tank Rex --roll 9", "n")
    assert not prompt.take("battle turn --rolls 8,3")
    assert asked[1].startswith("Blues have yet to move (squad Bots, squad Imps).")
    assert sofa.rows(SHOTS) == []
    answers("y")
    assert prompt.take("battle shoot Tank Rex --roll 9")
    assert sofa.rows(SHOTS) == [("Tank", "Rex", 9)]


def test_a_squad_is_a_target_and_no_letter_is_a_units_name(sofa, prompt, answers):
    sofa.play("army man Blues A --type Trooper\nbattle reinforce Blues")
    answers("8 3", "n", "Imps 1 2 3", "Rex 1 1 1 1 1", "a 4 4 4", "q")
    assert prompt.take("battle turn")
    assert {it[1] for it in sofa.rows(SHOTS)} == {"Imp 1", "Rex", "A"}


def test_a_new_turn_asks_before_it_takes_the_rest_of_this_one(sofa, prompt, answers):
    sofa.play("battle turn --rolls 8,3")
    asked = answers("n")
    assert not prompt.take("battle turn --rolls 2,1")
    assert asked[0].startswith("Reds have yet to move")
    assert sofa.value("SELECT turns FROM battles") == 1
