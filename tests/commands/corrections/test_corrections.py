import json

import pytest

from commands.corrections.forms import Void
from commands.recorder import commit, preview
from commands.universe.debt import terms as loan_terms
from commands.universe.goods.trades import Pay
from commands.universe.people import score as scoring
from ledger.base.errors import StaleError
from ledger.store.locations import open_store


@pytest.fixture
def debtor(family):
    """Zed borrowed 100, converted it all, and so missed two payments. The next entry is 15."""
    family.play("""
        adjust Bo --add "500 money" --reason "opening balance"
        day open          # 8
        lend Bo Zed 100   # 9
        convert Zed 100   # 10
        mine Zed tool     # 11
        settle            # 12
        day open          # 13
        settle            # 14
    """)
    return family


def loan(game, **moment):
    return game.rows("SELECT fees, paid, balance FROM debt_balances", **moment)[0]


def voided(game):
    return [entry for (entry,) in game.rows("SELECT entry FROM entries WHERE voided ORDER BY 1")]


def test_a_late_entry_restates_fees_and_collections(debtor):
    assert loan(debtor) == (10, 0, 130)
    reply = json.loads(debtor.say("mine Zed 20 money --day 1 --json"))
    assert loan(debtor) == (0, 2, 118)
    assert loan(debtor, day=1) == (0, 1, 109)
    assert loan(debtor, known_at=14) == (10, 0, 130)
    assert loan(debtor, known_at=14, day=1) == (5, 0, 115)
    assert [it["entry"] for it in reply["restated"]] == [12, 14]
    assert {(it["receiver"], it["amount"]) for it in reply["handovers"]} == {("Zed", 18), ("Bo", 2)}
    assert {"subject": "L1", "item": "owed", "before": 130, "after": 118} in reply["differences"]
    assert debtor.rows("SELECT entry FROM entries WHERE day = 1 ORDER BY place")[-2:] == [
        (15,),
        (12,),
    ]


def test_a_fix_keeps_the_entrys_number_and_shows_the_change_of_rank(debtor):
    debtor.play("convert Bo 10 --day 1")
    reply = debtor.say('fix 10 convert Zed 1 --by Gran --reason "only one"')
    assert debtor.rows(
        "SELECT command, original_command, fixed_by, voided FROM entries WHERE entry = 10"
    ) == [("convert Zed 1", "convert Zed 100", 16, False)]
    assert ["Mia", "rank", "1", "2"] in [line.split() for line in reply.splitlines()]
    assert "Fixed by Gran in entry 16" in debtor.say("show 10")
    assert "only one" in debtor.say("log --on 1")


def test_a_correction_that_makes_breaches_is_one_and_lists_them(debtor):
    debtor.play("mine Zed 20 money --day 1")
    assert "Entry 15" in debtor.refuses("void 11", "Zed has no tool")
    debtor.play('void 11 --anyway "he borrowed one"')
    assert debtor.rows("SELECT entry, rule, reason FROM flags") == [
        (15, "needs-tool", "he borrowed one")
    ]
    debtor.play("undo")
    assert debtor.rows("FROM flags") == []
    debtor.refuses("void 11", "Zed has no tool")


def test_a_correction_that_makes_nonsense_is_refused_outright(debtor):
    debtor.refuses("void 5 --anyway please", "9 10 11")
    debtor.play("void 5 9 10 11")
    assert debtor.rows("SELECT name, money FROM character_sheets") == [("Bo", 500)]


def test_a_flag_stands_only_while_its_breach_does(game):
    overdrawn = game.play('pay Zed Bo 210 --anyway "coins under the sofa"')
    assert game.owns("Zed")["money"] == -10
    game.play(f"mine Zed 10 money --before {overdrawn}")
    assert game.rows("FROM flags") == []
    game.play("undo")
    assert game.rows("SELECT entry, reason FROM flags") == [(overdrawn, "coins under the sofa")]


def test_undo_goes_back_through_fixes_and_voids_but_not_undos(game):
    game.play("pay Zed Bo 1\npay Zed Bo 10\nfix 12 pay Zed Bo 2\nvoid 13")
    paid = []
    for _ in range(4):
        paid.append(game.owns("Bo")["money"] - 200)
        game.play("undo")
    assert [*paid, game.owns("Bo")["money"] - 200] == [2, 12, 11, 1, 0]
    assert voided(game) == [12, 13, 14, 15]


def test_the_newest_standing_fix_gives_the_command(game):
    game.play("pay Zed Bo 1\nfix 12 pay Zed Bo 2\nfix 12 pay Zed Bo 3\nvoid 13")
    assert game.owns("Bo")["money"] == 203
    game.play("void 14")
    assert game.owns("Bo")["money"] == 201
    game.play("void 15")
    assert game.owns("Bo")["money"] == 202


def test_what_cannot_be_corrected(empty):
    empty.refuses("undo", "nothing to undo")
    empty.refuses("void 1", "cannot be voided")
    empty.rejects("void 2", "no entry 2")
    empty.play("planet add Terra\nvoid 2")
    empty.rejects("void 2", "void already")
    empty.rejects("fix 3 planet add Luna", "is a correction")
    empty.rejects("planet add Luna --before 3", "no place in play")
    empty.rejects("planet add Luna --before 1", "started the campaign")
    empty.rejects("planet add Luna --day 1", "no day 1")
    empty.rejects("fix 2 undo", "not a command of play")


def test_days_can_be_voided_only_until_the_next_opens(debtor):
    for entry in (8, 12):
        debtor.refuses(f"void {entry} --anyway please", "day 2 has since been opened")
    debtor.refuses("settle --day 1", "cannot be recorded late")
    debtor.refuses("fix 14 mine Zed tool", "cannot be fixed into another")
    debtor.refuses("fix 11 settle", "cannot be fixed into another")
    debtor.play("undo\nmine Zed 5 money\nsettle")
    assert loan(debtor) == (5, 1, 124)
    debtor.refuses("void 15 --anyway please", "already settled")


def test_attendance_and_age_are_corrected_like_anything_else(debtor):
    debtor.play("fix 13 day open --absent Mia\nfix 3 player add Mia --age 8")
    assert loan(debtor) == (5, 0, 115)
    assert debtor.rows(
        "SELECT points, days_played FROM score_per_day WHERE player = 'Mia' AND day = 2"
    ) == [(190, 1)]
    debtor.play("day arrive Mia --day 2")
    assert loan(debtor) == (10, 0, 130)


def test_loan_numbers_never_change_or_return(game):
    game.play(
        "lend Bo Zed 10\nlend Bo Zed 20 --before 12\nvoid 12\nlend Bo Zed 30\nfix 13 lend Bo Zed 25"
    )
    assert game.rows("SELECT loan, principal FROM debt_balances ORDER BY 1") == [
        ("L2", 25),
        ("L3", 30),
    ]


def test_repay_it_all_is_worked_out_again_but_names_are_not(game):
    game.play(
        "lend Bo Mia 10\nrepay Mia\ncharacter add Kit --player Mia --before 12\nfix 12 lend Bo Zed 50"
    )
    assert game.rows("SELECT debtor, paid, status FROM debt_balances") == [("Zed", 55, "closed")]


def test_a_late_entry_takes_todays_names(game):
    game.play(
        "settle\nday open\nrename Zed Zeddy\ncharacter add Kit --player Mia\nmine Zeddy brick --day 1"
    )
    assert game.owns("Zeddy")["brick"] == 1
    game.rejects("mine Kit tool --day 1", "did not exist yet")
    game.refuses("character add Kit --player Dad --day 0", "already a character")


def test_a_fix_moves_an_entry_wherever_its_options_stand(game):
    game.play("convert Zed 60\nsettle\nday open\nconvert Zed 30")
    game.play("fix --day 1 15 convert Zed 30")
    assert game.value("SELECT day FROM entries WHERE entry = 15") == 1
    game.refuses("fix 15 convert Zed 41", "only 40 more")
    game.play("fix 12 convert Zed 60 --day 2 --note moved")
    assert game.rows("SELECT entry, day FROM conversions ORDER BY 1") == [(12, 2), (15, 1)]


def test_a_fix_passes_a_reason_on_to_a_command_that_needs_one(family):
    family.play(
        'adjust Zed --points 5 --reason tidy\nfix --reason typo 7 adjust Zed --points -5 --reason "messy"'
    )
    assert family.value("SELECT reason FROM corrections") == "typo"
    assert (
        family.value("SELECT command FROM entries WHERE entry = 7")
        == "adjust Zed --reason messy --points -5"
    )


def test_a_dry_run_answers_what_if(debtor):
    assert "owed" in debtor.say("rules set loan_interest 1 --day 0 --dry-run")
    assert (debtor.entries, loan(debtor)) == (14, (10, 0, 130))


def test_newer_rules_move_no_old_outcome(debtor, monkeypatch):
    before = debtor.rows("FROM postings WHERE book <> 'goods' ORDER BY ALL")
    monkeypatch.setattr(loan_terms, "share", lambda base, rate, step: 7)
    monkeypatch.setattr(scoring, "bonus_for", lambda state, money, age: 0)
    monkeypatch.setattr(scoring, "left_to_convert", lambda state, player: 0)
    debtor.play("mine Bo helmet --before 9")
    assert debtor.rows("FROM postings WHERE book <> 'goods' ORDER BY ALL") == before
    assert debtor.rows("SELECT DISTINCT entry FROM event_log WHERE stated_in = 15") == [(15,)]


def test_a_preview_is_shown_again_if_the_log_has_moved(game):
    game.play("pay Zed Bo 10")
    store = open_store(game.location)
    shown = preview(store, Void([12]))
    game.campaign.record(Pay("Zed", "Bo", 5))
    with pytest.raises(StaleError):
        commit(store, shown)
    again = preview(store, shown.form, dice=shown.dice)
    receipt = commit(store, again)
    assert (shown.receipt.entry, receipt.entry, receipt.recorded) == (13, 14, True)
    assert game.owns("Bo")["money"] == 205


def test_a_late_entry_says_nothing_of_today_that_was_true_only_then(game):
    game.play("settle\nday open\nconvert Zed 100")
    assert "more today" not in game.say("convert Zed 10 --day 1")
    assert "now is on day 2 and reads" in game.say("fix 15 convert Bo 10 --day 2")


def test_a_restated_entry_has_the_words_that_go_with_its_new_figures(game):
    hurt = game.play("adjust Zed --health -5 --reason fell\nsettle\nday open") - 2
    rest = game.play("rest Zed --roll 10")
    game.play(f"fix {hurt} adjust Zed --health -50 --reason fell")
    assert "(5 for 50 health, less a roll of 10)" in game.value(
        f"SELECT summary FROM entries WHERE entry = {rest}"
    )


def test_a_ruling_stands_and_falls_with_its_correction(game):
    def standing():
        return game.value("SELECT status FROM disputes"), game.owns("Bo")["money"]

    game.play("pay Zed Bo 50\ndispute open Mia wrong --entry 12\nfix 12 pay Zed Bo 5")
    game.play('dispute rule D1 "It was 5" --correction 14')
    assert "This reopens dispute D1" in game.say("void 14 --dry-run")
    void = game.play("void 14")
    assert standing() == ("open", 250)
    game.play(f"void {void}")
    assert standing() == ("ruled", 205)
    entry = game.play("fix 12 pay Zed Bo 6")
    game.play(f'dispute rule D1 "It was 6" --correction {entry}\nundo')
    assert (*standing(), game.value("SELECT ruling FROM disputes")) == ("ruled", 205, "It was 5")


def test_numbers_go_on_after_a_correction_of_a_megabyte(game):
    first = game.play("lend Bo Zed 1")
    game.play("lend Bo Zed 1\n" * 99 + "settle\nday open\n" * 30)
    game.play(f"fix {first} lend Bo Zed 2")
    assert len(next(game.campaign._store.log.lines(game.entries - 1))) > 1_000_000
    assert "(L101)" in game.say("lend Bo Zed 1")
    assert game.value("SELECT interest FROM debt_balances WHERE loan = 'L1'") == 6.2
