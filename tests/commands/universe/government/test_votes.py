import pytest

MAYOR = "SELECT executive FROM entities"
ELECTION = 'vote open "Who is to be mayor?" Zed Rex --elect Town'


def test_the_last_vote_counts_and_an_election_appoints_its_winner(town):
    town.play(
        f"{ELECTION}\nvote cast Mia Zed\nvote cast Dad Zed\nvote cast Leo rex\nvote cast Dad Leo"
    )
    town.refuses("vote open Another?", "Another vote is open")
    town.play("rename Rex Roy\nsettle")
    assert town.rows("SELECT player, choice FROM votes ORDER BY 1") == [
        ("Dad", "Roy"),
        ("Leo", "Roy"),
        ("Mia", "Zed"),
    ]
    assert town.value(MAYOR) == "Roy"
    assert "Roy 2, Zed 1" in town.say("vote list")


def test_a_tie_decides_nothing_until_a_late_vote_breaks_it(town):
    closed = town.play(f"{ELECTION}\nvote cast Mia Zed\nvote cast Leo Rex\nvote close")
    assert (town.value(MAYOR), town.value("SELECT status FROM vote_results")) == ("Bo", "undecided")
    town.play(f"vote cast Dad Zed --before {closed}")
    assert town.value(MAYOR) == "Zed"


def test_a_dead_winner_is_not_appointed_and_the_absent_do_not_vote(town):
    town.play(f"settle\nday open --absent Dad\n{ELECTION}\nvote cast Mia Rex")
    town.refuses("vote cast Dad Zed", "absent")
    town.play("adjust Rex --health -100 --reason fell")
    assert "is not appointed" in town.say("vote close")
    assert town.value(MAYOR) == "Bo"


def test_a_motion_only_advises_until_it_is_enacted_once(town):
    town.play('vote open "A tax?" --motion "tax set Town head 2"\nvote cast Mia YES')
    town.rejects("vote enact", "No vote has said yes")
    town.play("vote close\nrename Town City\nentity add Town --executive Zed")
    assert town.rows("FROM taxes") == []
    town.play("vote enact")
    assert town.rows("SELECT entity, base, rate FROM taxes") == [("City", "head", 2)]
    town.rejects("vote enact")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("vote cast Mia yes", "No vote is open"),
        ("vote open Pizza? pizza", "from 2"),
        ("vote open Pizza? a A", "twice"),
        ('vote open " "', "from 1 to 500"),
        ("vote open Mayor? --elect Town", "from 1"),
        ("vote open Mayor? Zed Nobody --elect Town", "Nobody"),
        ('vote open Pay? --motion "pay Zed Bo 5"', "cannot be put to the vote"),
        ('vote open Tax? --motion "tax set Town sales 900"', "from 0 to 100"),
    ],
)
def test_nonsense_is_not_understood(town, line, saying):
    town.rejects(line, saying)


def test_no_correction_moves_a_ballot_to_another_question(town):
    closed = town.play("vote open Pizza?\nvote cast Mia no\nvote close")
    town.play("vote open Bedtime?\nvote cast Mia yes")
    town.refuses(f"void {closed} {closed + 1}", "would not exist")
    town.play(f"void {closed + 2}")
    assert town.rows("SELECT question, choice FROM votes") == [("Pizza?", "no")]


def test_a_ballot_that_a_correction_makes_late_is_a_breach_and_does_not_count(town):
    mined = town.play("vote open Pizza?\nvote cast Mia yes\nmine Zed 5 money")
    town.play("vote cast Dad no")
    town.refuses(f"day split {mined}", "V1 has closed")
    town.play(f"day split {mined} --anyway late")
    assert town.rows("SELECT winner FROM vote_results") == [("yes",)]


def test_a_motion_is_always_named_and_is_not_dropped_in_silence(town):
    opened = town.say('vote open "Free pizza?" --motion "tax set Town wealth 90"')
    assert "90 %" in opened
    town.play("vote cast Mia yes\nvote close")
    assert "never enacted" in " ".join("".join(town.call("vote open Other?")[1:]).split())
