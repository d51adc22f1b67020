"""Each complaint, answered by one command."""

import json

import pytest

from cli.app.syntax.grammar import read_words
from cli.app.syntax.menu import TERMINAL_MENU
from cli.app.syntax.scripts import split_words
from projections.general.entries import Show


@pytest.fixture
def services(in_memory):
    return in_memory


def table(game, line, number=0):
    reply = json.loads(game.say(f"{line} --format json"))
    return reply if isinstance(reply, list) else reply["tables"][number]["rows"]


def column(game, line, *names, number=0):
    rows = [tuple(row[name] for name in names) for row in table(game, line, number)]
    return rows if len(names) > 1 else [value for (value,) in rows]


def test_thats_my_ship(game):
    game.play("""
        mine Zed 9 wheel                                   # 12, not what it was made of
        mine Zed 5 brick                                   # 13, not needed
        mine Zed 6 brick                                   # 14
        build Bo Dock --enclosed --door                    # 15
        manufacture Zed Ship --in Dock --from "6 brick"    # 16
        trade Zed Bo --gives Ship --gets "40 money"        # 17
        rename Ship Swan                                   # 18
    """)
    assert column(game, "trace Swan", "entry", "went_to") == [
        (14, None),
        (16, "Zed"),
        (17, "Bo"),
        (18, None),
    ]
    assert "Swan belongs to Bo" in game.say("trace swan")
    assert "for 40 money" in game.say("trace Swan")
    assert "Ship belongs to Zed" in game.say("trace Ship --known-at 16")


def test_where_did_my_money_go(game):
    game.play("pay Zed Bo 50\nmine Zed 3 brick\nconvert Zed 20 --before 12\npay Bo Zed 1\nundo")
    assert column(game, "statement Mia", "entry", "change", "balance") == [
        (10, 200, 200),
        (14, -20, 180),
        (12, -50, 130),
    ]
    assert column(game, "statement Zed bricks", "balance") == [3]


def test_i_borrowed_50_why_do_i_owe_80(game):
    game.play("lend Bo Zed 50\npay Zed Bo 250\n" + "settle\nday open\n" * 3 + "settle")
    assert column(game, "why debt Zed", "owed") == [50, 55, 57.5, 62.5, 65, 70, 72.5, 77.5, 80]
    answer = game.say("why debt L1")
    assert "Late fee for missing 0.50: 5 % of 50" in answer
    assert "50 borrowed + 20 interest + 10 late fees = 80." in answer
    assert "Paying 65 today closes it" in game.say("why debt L1 --day 2")


def test_i_already_paid(game):
    game.play("""
        character add Kit --player Mia
        lend Bo Zed 50 --note "a loan, not a gift"   # 13
        pay Zed Kit 5
        repay L1 10                                   # 15
        void 15 --reason "he took it back"            # 16
    """)
    rows = table(game, "log --about Zed --about Bo")
    assert [row["entry"] for row in rows] == [13, 15, 16]
    assert rows[0]["remarks"] == "a loan, not a gift"
    assert rows[1]["what"].startswith("VOID: Zed repaid Bo 10")
    assert rows[1]["remarks"].endswith("in entry 16: he took it back")


def test_why_is_she_winning(game):
    game.play(
        "convert Zed 50\nanimal add Pet --kind snake --player Mia\nadjust Mia --points 7 --reason tidy"
    )
    game.play("settle\nday open")
    assert column(game, "why score Mia", "points", "entries") == [
        (50, "12"),
        (40, "12"),
        (-10, "5"),
        (-5, "13"),
        (7, "14"),
    ]
    assert "Mia is ranked 1: 82 points / 2 days = a score of 41." in game.say("why score Zed")


def test_i_havent_converted_today(game):
    game.play("convert Zed 99\nsettle\nday open\nconvert Zed 25\nconvert Zed 35")
    assert "converted 60 money (entries 15 and 16), which leaves 40" in game.say(
        "why converted Mia"
    )
    assert "which leaves 1." in game.say("why converted Mia --day 1")


def test_i_wasnt_here(game):
    game.play(
        "rules set absent_debtors accrue\nlend Bo Zed 100\nsettle\nday open --absent Mia\nsettle"
    )
    assert column(game, "why absent Mia", "day", "present") == [(1, True), (2, False)]
    assert column(game, "why absent Mia", "entry", "who", "what", "change", number=1) == [
        (15, "L1", "interest", 10),
        (16, "L1", "paid", -1),
        (16, "Zed", "money", -1),
    ]


def test_thats_company_money(game):
    game.play(
        "entity add Bank --executive Bo\npay Bo Bank 90\nentity appoint Bank --executive Zed\npay Bank Zed 60"
    )
    assert column(game, "why entity Bank", "money", "executive") == [
        (None, "Bo"),
        (90, "Bo"),
        (None, "Zed"),
        (-60, "Zed"),
    ]
    assert column(game, "why entity Bank", "who", "put_in", "took_out", number=1) == [
        ("Bo", 90, 0),
        ("Zed", 0, 60),
    ]


def test_you_changed_the_rules(game):
    game.play(
        "pay Zed Bo 10\nrules set conversion_cap 150\nadjust Bo --points 9 --reason tidy\nfix 12 pay Zed Bo 4"
    )
    rows = table(game, "why rules")
    assert [row["entry"] for row in rows] == [13, 14, 15]
    assert "It was 100." in rows[0]["what"]
    assert [row["who_gained"] for row in rows[1:]] == ["Dad +9 points", "Bo -6 money; Zed +6 money"]


def test_flags_lists_each_breach_that_stands(game):
    game.play('convert Zed 300 --anyway "birthday"')
    assert column(game, "flags", "entry", "rule", "reason") == [
        (12, "conversion-cap", "birthday"),
        (12, "overdrawn", "birthday"),
    ]


def test_a_sheet_on_an_earlier_day_has_todays_names(game):
    game.play("settle\nday open\npay Zed Bo 50\nrename Zed Zeddy\ncharacter add Kit --player Dad")
    assert "Money 200, health 100, energy 10." in game.say("sheet Zeddy --day 1")
    game.rejects("sheet Kit --day 1", "did not exist yet")


def test_status_says_what_to_do_next(empty):
    steps = [
        "player add Mia --age 10",
        "planet add Terra",
        "character add Zed --player Mia",
        "day open",
        "settle",
    ]
    for step in steps:
        assert f"`{' '.join(step.split()[:2])}" in empty.say("status")
        empty.play(step)


@pytest.mark.parametrize(
    "words", [words for words in TERMINAL_MENU.paths if hasattr(TERMINAL_MENU[words], "answer")]
)
def test_every_report_takes_the_common_options(words):
    call = read_words(
        [
            *split_words(TERMINAL_MENU[words].example.replace(" --day 1", "")),
            "--format",
            "csv",
            "--day",
            "2",
            "--known-at",
            "9",
        ]
    )
    assert (call.output.format, call.moment.day, call.moment.known_at) == ("csv", 2, 9)


def test_show_gives_an_entrys_postings(game):
    game.play("convert Zed 10")
    assert {(row[1], row[2], row[3]) for row in game.campaign.ask(Show(12)).tables[0].rows} == {
        ("Zed", "money", -10),
        ("the bin", "money", 10),
        ("Mia", "converted", 10),
        ("Mia", "bonus", 8),
    }


def test_a_trace_follows_the_pieces_back_through_other_hands(game):
    game.play("""
        mine Zed 10 brick                                  # 12
        mine Bo 1 brick                                    # 13, not needed
        give Zed Bo 4 brick                                # 14
        build Bo Hut --from "4 brick"                      # 15
    """)
    assert column(game, "trace Hut", "entry") == [12, 14, 15]


def test_a_debtor_stands_for_the_loan_that_was_open_on_that_day(game):
    game.play("lend Bo Zed 100\nsettle\nday open\nrepay Zed")
    assert "Zed owes Bo 109" in game.say("why debt Zed --day 1")


def test_the_log_can_be_about_a_unit(demo):
    assert "Sparkle" in demo.say("log --about sparkle")


def worth(game):
    return column(game, "why rules", "who_gained")


def test_a_raised_cap_is_worth_the_points_from_money_above_the_old_one(game):
    game.play("player add Leo --age 7\ncharacter add Rex --player Leo\npay Zed Rex 200")
    game.play("convert Bo 90\nrules set conversion_cap 150")
    assert worth(game) == ["no difference so far"]
    game.play("convert Rex 150\nconvert Bo 30\nrules set conversion_cap 50")
    assert worth(game) == ["Dad +20 points; Leo +105 points", "cannot be put in a figure"]
    assert '`void ENTRY --dry-run --anyway "what if"`' in " ".join(game.say("why rules").split())
    game.say('void 16 --dry-run --anyway "what if"')


def test_the_youth_bonus_is_worth_the_difference_in_each_conversion(game):
    game.play("convert Zed 5\nrules set youth_bonus on_top\nconvert Zed 10\nconvert Bo 10")
    game.play("rules set youth_bonus total\nconvert Zed 20\nrules set collect manual")
    assert worth(game) == ["Mia +10 points", "Mia -20 points", "cannot be put in a figure"]


@pytest.mark.parametrize(
    ("rule", "gain"),
    [
        ("loan_interest 4", "Zed +12 and Bo -12 in interest on L2"),  # Two days at 4, not 10.
        ("loan_interest 0", "Zed +20 and Bo -20 in interest on L2"),
        ("loan_late_fee 8", "Bo +6 and Zed -6 in late fees on L2"),  # Two missed, at 8, not 5.
        ("loan_late_fee 0", "Zed +10 and Bo -10 in late fees on L2"),
    ],
)
def test_a_loan_rate_is_worth_the_difference_on_loans_that_took_it(game, rule, gain):
    game.play(f"""
        lend Bo Zed 10
        rules set {rule}
        lend Bo Zed 100
        lend Bo Zed 10 --interest 4 --late-fee 8
        pay Zed Bo 320
        settle
        day open --absent Mia
        settle
        day open
        settle
    """)
    assert worth(game) == [gain]


def test_an_estate_is_in_sight_until_it_has_an_heir(game):
    game.play("""
        lend Bo Zed 100
        pay Zed Bo 300
        settle
        day open
        fight outcome Bo Zed --loser Zed --health Zed=100  # 16
        character add Kit --player Mia
        settle
        day open
    """)
    for report in ("sheet Mia", "sheet Kit", "sheet Zed", "status"):
        answer = " ".join(game.say(report).split())
        assert "perished on day 2) holds 1 other item; owes Bo 125 on L1." in answer
        assert "No open loans" not in answer
    answer = " ".join(game.say("why debt L1").split())
    assert "No interest on day 3: Zed perished on day 2 (entry 16)" in answer
    assert "`repay" not in answer
    game.play("inherit Zed Kit\nsettle\nday open --absent Mia")
    assert "estate" not in game.say("status")
    answer = game.say("why debt L1")
    assert "Kit inherited the debt from Zed on day 3" in answer
    assert "No interest on day 4: Mia was absent" in answer
    fees = "SELECT day, debtor, amount FROM loan_charges WHERE kind = 'late fee' ORDER BY day"
    assert game.rows(fees) == [(1, "Zed", 5), (3, "Kit", 5)]


def test_a_player_with_several_characters_sees_all_their_loans(game):
    game.play("character add Kit --player Mia\nlend Bo Kit 10\nlend Zed Bo 20")
    assert column(game, "sheet Mia", "loan", "balance", number=1) == [("L1", 11), ("L2", 22)]


def test_each_loan_that_a_settlement_collects_has_a_line_of_its_own(game):
    game.play("entity add Bank --executive Bo\nlend Bo Bank 200\nlend Bank Zed 200")
    game.play("pay Zed Bank 5\nsettle")
    lines = [
        ("Collected at settlement: Bank paid Bo 2 on L1.", -2),
        ("Collected at settlement: Zed paid Bank 2 on L2.", 2),
    ]
    assert column(game, "statement Bank", "what", "change")[-2:] == lines
    assert column(game, "why entity Bank", "what", "money")[-2:] == lines
