import pytest

from ledger.base.installation import FIXTURES

SHEETS = FIXTURES / "spreadsheets"


def commands(game, after):
    query = f"SELECT day, command FROM entries WHERE entry > {after} ORDER BY entry"
    return game.rows(query)


def test_a_roster_comes_out_as_typed(empty):
    empty.say(f'import roster "{SHEETS}/roster.csv"')
    assert empty.rows(
        "SELECT name, player, planet, money, health, energy FROM character_sheets ORDER BY 1"
    ) == [
        ("Bo", "Dad", "Terra", 1250, 95, 10),
        ("Zara", "Mia", "Terra", 15, 80, 6),
        ("Zed", "Mia", "Terra", 120.5, 100, 10),
    ]
    empty.play("day open")
    scores = empty.rows("SELECT player, points, days_played FROM score_per_day ORDER BY 1")
    assert scores == [("Dad", 640, 8), ("Mia", 790, 9)]


def test_a_bare_roster_gets_a_planet_and_may_grow_after_a_birthday(empty, save):
    roster = "player,age,character,points\nMia,10,Mia,-10\nGran,70,,\n"
    empty.say(f"import roster {save(roster)}")
    empty.play("player age Mia 11")
    empty.say(f"import roster {save(roster + 'Mia,,Zed,-10')}")
    assert empty.rows("SELECT name, planet FROM character_sheets ORDER BY 1") == [
        ("Mia", "Home"),
        ("Zed", "Home"),
    ]
    assert empty.value("SELECT sum(amount) FROM postings WHERE book = 'points'") == -10


@pytest.mark.parametrize(
    ("rows", "saying"),
    [
        ("Sam,12,Kit,,5\nSam,12,Kat,,6", "Row 3, column points: Sam has 6 here, but 5 in row 2"),
        ("Sam,12,Kit,Tera,", 'column planet: There is no planet called "Tera". Did you mean Terra'),
        ("Sam,,Kit,,", "column age: It is empty"),
        ("Mia,11,Kit,,", "column age: Mia is 10 in the ledger"),
        ("Mia,10,Kit,,50", "column points: Mia is in the ledger already"),
    ],
)
def test_a_roster_that_contradicts_itself_or_the_ledger_is_refused(family, save, rows, saying):
    file = save("player,age,character,planet,points\n" + rows)
    family.rejects(f"import roster {file}", saying)


def test_holdings_and_loans_are_opening_balances(empty):
    for kind in ("roster", "holdings", "loans"):
        empty.say(f'import {kind} "{SHEETS}/{kind}.csv"')
    assert empty.owns("Zed") == {"money": 120.5, "brick": 24, "tool": 1, "Workshop": 1}
    assert empty.owns("Bo") == {"money": 1250, "plate": 1200, "Blaster": 1}
    empty.play("day open\nmanufacture Zed Cart --in Workshop")
    # 10% of 100, and 2.5% of the balance of 42.
    balances = empty.rows("SELECT debtor, balance FROM debt_balances ORDER BY loan")
    assert balances == [("Zed", 137.5), ("Zara", 43.05)]


def test_a_holding_with_no_count_or_a_loan_with_no_balance_is_not_guessed(family, save):
    holdings = save("owner,item,quantity\nZed,brick,5\nZed,tool,n/a")
    family.rejects(f"import holdings {holdings}", "Row 3, column quantity")
    loans = save("lender,debtor,amount,balance\nBo,Zed,10,5\nBo,Zed,10,")
    family.rejects(f"import loans {loans}", "Row 3, column balance")
    uncounted = save("owner,item,number owned\nZed,brick,24")
    family.rejects(f"import holdings {uncounted}", "number owned may be meant")
    repaid = save("lender,debtor,amount,repaid\nBo,Zed,10,0\nBo,Zed,10,4")
    family.rejects(f"import loans {repaid}", "Row 3, column paid")
    listed = save('owner,goods\nZed,"12 brick, tool"')
    family.say(f"import holdings {listed}")
    assert family.owns("Zed") == {"brick": 12, "tool": 1}


def test_pieces_have_long_names_and_a_changed_row_replaces_the_old(family, save):
    name = "Brick, 2 x 4 " + "é" * 238
    for allowed in ("yes", "no", "yes", "no", "no"):
        file = save(f'part,allowed,acts as\nSabre,,Sword\nSword,,melee\n"{name}",{allowed},')
        family.say(f"import pieces {file}")
    assert family.entries == 6 + 3 + 1 + 1 + 1
    query = "SELECT length(kind), allowed, acts_as FROM pieces WHERE kind ~ 'Sa.*|Br.*' ORDER BY 1"
    assert family.rows(query) == [(5, True, "melee"), (250, False, None)]
    file = save("name,accessory\ntool,no")
    assert "tool is an accessory, and stays one" in family.say(f"import pieces {file}")


def test_a_table_of_weapons_or_men_need_not_say_which(family, save):
    table = "Name,ToHit,Damage,Range,Cost,Move,Hit Points\nPike,5,3,-,2,0,\nGuard,,,,6,4,8"
    family.say(f"import units {save(table)}")
    assert [line for _, line in commands(family, 6)] == [
        "catalogue weapon Pike --to-hit 5 --damage 3 --cost 2",
        "catalogue man Guard --move 4 --hp 8 --cost 6",
    ]
    file = save("type,name,cost,move\nmen,Imp,1,2")
    family.rejects(f"import units {file}", "column hp")


def test_a_log_row_may_be_any_command_with_options_in_columns(game, save):
    file = save(
        """Action;From;To;Amount;What;Interest;Compound;Options;Note
        Mine;Zed;;1.000;bricks;;no;;
        pay;Zed;Bo;2,5;money;;;;rent
        lend;Bo;Zed;10;;2,5%;x;--grace 2;
        build Zed Hut;8 brick;;;;;;--door;
        fix 13 pay Zed Bo 3;;;;;;;;"""
    )
    game.say(f"import log {file}")
    assert [line for _, line in commands(game, 11)][:4] == [
        'mine Zed "1000 bricks"',
        "pay Zed Bo 3",
        "lend Bo Zed 10 --interest 2.5 --compound --grace 2",
        'build Zed Hut --from "8 brick" --door',
    ]
    assert game.value("SELECT note FROM entries WHERE entry = 13") == "rent"


def test_the_printed_log_sheet_can_be_typed_up_as_it_stands(game, save):
    file = save("Who;Did what;With whom;Goods, money or dice;Typed\nZed;pay;Bo;12 money;✓")
    game.say(f"import log {file}")
    assert game.owns("Bo")["money"] == 212


def test_the_same_play_counts_again_on_another_date_or_in_another_file(game, save):
    for name in ("tuesday.csv", "friday.csv", "tuesday.tsv"):
        file = save("command\npay Zed Bo 1", name)
        game.say(f"import log {file}")
    for date in ("2026-03-14", "15/3/2026", "14 March 2026"):
        file = save(f"date,command\n{date},pay Zed Bo 10")
        game.say(f"import log {file}")
    assert game.owns("Bo")["money"] == 222


@pytest.mark.parametrize(
    ("column", "first", "second"), [("day", 1, 2), ("date", "2026-03-14", "2026-03-21")]
)
def test_a_row_added_to_an_old_day_is_recorded_on_that_day(family, save, column, first, second):
    log = f"{column},command\n{first},day open\n,mine Zed tool\n,settle\n{second},day open\n"
    family.say(f"import log {save(log)}")
    grown = log.replace(",settle", ",mine Bo tool\n,settle") + ",mine Bo whip"
    family.say(f"import log {save(grown)}")
    assert commands(family, 10) == [(1, "mine Bo tool"), (2, "mine Bo whip")]


@pytest.mark.parametrize(
    ("log", "saying"),
    [
        ("command\npay Zed Bo 1 --dry-run", "not for one row"),
        ("command\nstandings", "Row 2, column command"),
        ("command,who,what\nmine,Zed,money", "Row 2, column amount"),
        ("command,who,whom,amount\npay,Zed,Boo,1", "Row 2, column whom"),
        ("command,who,from,amount\nlend,Zed,Bo,1", "Row 2, column from"),
        ("command,interest\npay Zed Bo 1,5", "Row 2, column interest"),
        ("day,command\n2,pay Zed Bo 1", "Row 2, column day"),
        ("date,command\n2026-03-14,pay Zed Bo 1\n2026-03-15,pay Zed Bo 1", "Row 3, column date"),
        (
            "date,command\n,settle\n,day open --date 2026-03-15\n2026-03-16,pay Zed Bo 1",
            "Row 4, column date",
        ),
    ],
)
def test_a_bad_log_row_is_placed(game, save, log, saying):
    game.rejects(f"import log {save(log)}", saying)
