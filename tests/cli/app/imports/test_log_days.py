"""A log's rows land on their own day, once, in order of play."""

from datetime import date

import pytest

from cli.app.universe.imports import order as years
from tests.cli.app.imports.figures import owns, played

FIRST = ["day open", "mine Bo 100 money", "lend Bo Zed 50 --minimum 0", "settle"]
SECOND = ["day open", "mine Zed 1 money", "pay Zed Bo 51", "settle"]
PLAYED = [(1, it.split()[0]) for it in FIRST] + [(2, it.split()[0]) for it in SECOND]
EARLY, LATE = ([f"{n} March 2026,{it}" for it in day] for n, day in ((14, FIRST), (21, SECOND)))


def log(*rows, heading="command"):
    return "\n".join((heading, *rows))


def pays(*amounts):
    return log(*(f"pay Zed Bo {it}" for it in amounts))


def sparse(rows):
    return [rows[0], *("," + it.partition(",")[2] for it in rows[1:])]


@pytest.fixture
def miners(family):
    family.play("adjust Zed --add tool --reason kit\nadjust Bo --add tool --reason kit")
    return family


@pytest.mark.parametrize(
    ("heading", "rows", "note"),
    [
        ("date", LATE + EARLY, "put in order of date"),
        ("date", sparse(LATE) + sparse(EARLY), "put in order of date"),
        ("date", (EARLY + LATE)[::-1], "newest first"),
        ("date", sparse(LATE[::-1]) + sparse(EARLY[::-1]), "newest first"),
        ("date", (sparse(EARLY) + sparse(LATE))[::-1], "newest first"),
        ("date", [*EARLY[:2], EARLY[3], *LATE[:2], EARLY[2], *LATE[2:]], "Row 7 is earlier"),
        ("date", [LATE[1], *EARLY, LATE[0], *LATE[2:]], "Row 3 is earlier"),
        ("day", [f"2,{it}" for it in SECOND] + [f"1,{it}" for it in FIRST], "order of day"),
        ("day", [f",{it}" for it in FIRST + SECOND][::-1], "newest first"),
    ],
)
def test_rows_are_recorded_in_order_of_play(miners, save, heading, rows, note):
    file = save(log(*rows, heading=f"{heading},command"))
    assert note in miners.say(f"import log {file}")
    assert played(miners, 8) == PLAYED
    assert miners.campaign.import_file("log", file) == []


def test_a_loan_from_the_earlier_date_has_both_days_interest(miners, save):
    miners.campaign.import_file("log", save(log(*LATE, *EARLY, heading="date,command")))
    assert miners.value("SELECT balance FROM debt_balances") == 50 + 5 + 5


def test_days_that_are_in_the_ledger_need_no_rows_of_their_own(miners, save):
    miners.play("day open --date 2026-03-14\nsettle\nday open --date 2026-03-21")
    rows = "2026-03-21,mine Zed 5 money\n,pay Zed Bo 5\n2026-03-14,mine Bo whip"
    miners.say(f"import log {save(log(rows, heading='date,command'))}")
    assert played(miners, 11) == [(1, "mine"), (2, "mine"), (2, "pay")]


def test_a_refusal_names_the_order_and_an_earlier_day_cannot_follow_a_later(miners, save):
    slip = [it.replace("Bo 51", "Bo 99") for it in (EARLY + LATE)[::-1]]
    miners.refuses(f"import log {save(log(*slip, heading='date,command'))}", "newest first")
    miners.play("day open --date 2026-03-21\nsettle")
    miners.rejects(f"import log {save(log(*EARLY, heading='date,command'))}", "out of order")


@pytest.mark.parametrize(
    "name", ["today (1).csv", "today - Copy.csv", "Copy of today.tsv", "b.csv"]
)
def test_a_copy_on_the_same_day_counts_nothing(game, save, name):
    game.campaign.import_file("log", save(pays(1, 2), "today.csv"))
    assert game.campaign.import_file("log", save(pays(2, 1), name)) == []


def test_a_copy_may_grow_but_under_another_name_that_is_doubtful(game, save):
    for text, name in [(pays(1), "a (1).csv"), (pays(1, 2), "a.csv"), (pays(1, 2, 4), "a (2).csv")]:
        game.campaign.import_file("log", save(text, name))
    game.campaign.import_file("log", save(pays(8, 16), "a (3).csv"))
    assert owns(game, "Bo")["money"] == 231
    game.rejects(f"import log {save(pays(8, 16, 32), 'b.csv')}", "may be a copy")


def test_the_same_file_name_on_another_day_drops_no_row(game, save):
    game.campaign.import_file("log", save(pays(1, 2, 3), "today.csv"))
    game.play("settle\nday open")
    file = save(pays(1, 2, 4), "today.csv")
    game.rejects(f"import log {file}", "2 rows of it came in on day 1 too")
    assert len(game.campaign.import_file("log", file, key="second")) == 3
    assert "all of it counts" in game.say(f"import log {save(pays(1, 10), 'today.csv')}")
    assert len(game.campaign.import_file("log", save(pays(1, 10, 2), "today.csv"))) == 1
    assert owns(game, "Bo")["money"] == 200 + 6 + 7 + 13


def test_an_undated_log_that_counts_its_own_days_may_grow_only_at_its_end(miners, save):
    miners.campaign.import_file("log", save(log(*FIRST)))
    inside = save(log(*FIRST[:3], "mine Bo whip", "settle"))
    miners.rejects(f"import log {inside}", "not clear which day")
    miners.rejects(f"import log {save(log(*FIRST), 'next.csv')}", "may be a copy")
    miners.campaign.import_file("log", save(log(*FIRST, *SECOND)))
    assert played(miners, 8) == PLAYED


def test_a_log_is_known_again_once_it_has_days_or_dates(family, save):
    family.play("day open --date 2026-03-14")
    for text in (
        "command\nmine Zed tool",
        "date,command\n14 Mar 2026,mine Zed tool\n,mine Bo tool",
    ):
        assert len(family.campaign.import_file("log", save(text))) == 1
    assert family.campaign.import_file("log", save("day,command\n1,mine Bo tool", "b.csv")) == []


def test_a_part_is_read_as_its_file_spelt_it(game, save):
    game.campaign.import_file("pieces", save('name\n"Plate, Round 1 x 1"\nFigure\n"Figure, Wand"'))
    game.campaign.import_file(
        "log", save('command,who,amount,what\nmine,Zed,3,"Plate, Round 1 x 1"')
    )
    game.campaign.import_file("holdings", save('owner,item,qty\nZed,"Figure, Wand",2'))
    assert owns(game, "Zed") == {"money": 200, "tool": 1, "Plate Round 1 x 1": 3, "Figure Wand": 2}


@pytest.mark.parametrize("times", [("1:05 pm", "11:30 am"), ("09:00", "10:00")])
def test_times_of_day_show_which_way_up_one_day_is(game, save, times):
    rows = ["pay Zed Bo 201", "mine Zed 1 money"][:: 1 if "pm" in times[0] else -1]
    timed = (f"2026-03-14 {at},{row}" for at, row in zip(times, rows, strict=True))
    game.campaign.import_file("log", save(log(*timed, heading="date,command")))
    assert played(game, 11) == [(1, "mine"), (1, "pay")]


@pytest.fixture
def clock(monkeypatch):
    def set_to(today):
        monkeypatch.setattr(years, "_today", lambda: date.fromisoformat(today))

    set_to("2026-06-30")
    return set_to


def days_on(dates):
    rows = (
        f"{it},day open\n,mine Zed {n} money\n,settle" for n, it in enumerate(dates.split("|"), 1)
    )
    return log(*rows, heading="date,command")


def opened(game):
    return " ".join(
        str(it) for (it,) in game.rows("SELECT date FROM days WHERE day > 0 ORDER BY day")
    )


@pytest.mark.parametrize(
    ("written", "taken"),
    [
        (
            "14 March|Mar 21|28/3|4.4.|11-Apr",
            "2026-03-14 2026-03-21 2026-03-28 2026-04-04 2026-04-11",
        ),
        ("Dec 27|3 Jan", "2025-12-27 2026-01-03"),
        ("3 Jan|Dec 27", "2025-12-27 2026-01-03"),
        ("20 June|14 March", "2026-03-14 2026-06-20"),
        ("14 March|20 December", "2025-03-14 2025-12-20"),
        ("Friday 14th March", "2025-03-14"),
        ("30 Dec|6 Jan 2024|29 Feb", "2023-12-30 2024-01-06 2024-02-29"),
    ],
)
def test_dates_with_no_year(miners, save, clock, written, taken):
    file = save(days_on(written))
    assert "Dates with no year were taken as" in miners.say(f"import log {file}")
    assert opened(miners) == taken
    clock("2031-06-30")
    assert miners.campaign.import_file("log", file) == []


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("29 Feb", "no such date"),
        ("Monday 14 March", "another weekday"),
        ("1/2", "--dates dmy if it means 1 February"),
        ("14.1", "not a date"),
        ("March 2026", "not a date"),
        ("6 June|13 June|14 March", "is far from 13 June in row 5"),
    ],
)
def test_a_date_with_no_one_year_is_refused(miners, save, clock, written, cause):
    miners.rejects(f"import log {save(days_on(written))}", cause)


def test_a_log_with_no_years_grows_in_a_later_year(miners, save, clock):
    miners.say(f"import log {save(days_on('14 March'))}")
    clock("2027-06-30")
    miners.rejects(f"import log {save(days_on('14 March|3 April 2027'))}", "2027, or else 2026")
    miners.say(f"import log {save(days_on('14 March|21 March'))}")
    assert opened(miners) == "2026-03-14 2026-03-21"
    other = days_on("14 March").replace("1 money", "9 money")
    miners.rejects(f"import log {save(other)}", "2027, or else 2026")


def test_rows_with_no_year_go_to_the_day_of_that_date_once(miners, save, clock):
    miners.play("day open --date 2024-03-14")
    file = save(log("14 March,mine Zed 5 money", heading="date,command"))
    assert "14 March 2024" in miners.say(f"import log {file}")
    miners.play("settle\nday open --date 2026-03-14")
    assert miners.campaign.import_file("log", file) == []
