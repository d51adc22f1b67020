"""What the pages say. Every expected figure is worked out from the rules."""

import re
from urllib.parse import urlsplit

import pytest

from tests.cli.web.site.reading import HOSTILE, LEVEL, read, tags, words, write


def test_an_empty_campaign_says_what_to_do_first(empty, out):
    assert (out / "index.html").as_uri() in empty.say(f'report "{out}"')
    assert "Add the first player" in words(out, "index")
    assert "No day has been settled yet" in words(out, "print-slip")


def test_the_leaderboard_shows_movement_awards_and_the_day(game, out):
    game.play("""
        convert Bo 50
        mine Bo 3 brick
        build Bo Hut --from "2 brick"
        settle
        day open
        convert Zed 50
        lend Bo Zed 77 --note "a secret"
    """)
    page = words(write(game, out), "index")
    # Mia has 90 - 10 points in two days, and Dad 50 - 10.
    assert "1 ▲ 1 Mia 40 In the lead! 80 points ÷ 2 days · up 50" in page
    assert "2 ▼ 1 Dad 20 Convert 41 more to pass Mia 40 points ÷ 2 days · down 20" in page
    assert "Top miner Dad 200 money and 4 pieces" in page
    assert "Top builder Dad 2 pieces in 1 creation" in page
    assert "Debt-free Dad What happened on day 2 " in page
    assert "Mia turned 50 money into 90 points. Graveyard" in page
    assert not re.search(r"\b77\b|L1|secret|owe|lent", page.partition("Seal")[0])


def test_it_looks_back_to_a_day_or_an_entry(game, out):
    game.play("convert Bo 50 \n settle \n day open \n convert Bo 30 \n fix 12 convert Bo 20")
    assert "Dad 10 In the lead!" in words(write(game, out, "--day 1"), "index")
    assert "converted 30" not in words(out, "history-1")
    page = words(write(game, out, "--known-at 15"), "index")
    assert "Dad 35 In the lead!" in page
    assert "Entry 15 · Seal 15-" in page


def test_a_contract_has_the_rulebooks_schedule_and_the_slip_its_fee(game, out):
    game.play("lend Bo Zed 100 \n lend Zed Bo 400 --anyway test \n settle")
    contract = words(write(game, out), "print-contracts")
    assert "Zed promises to pay Bo back for a loan of 100 money" in contract
    assert " 1 1 109 115 2 1 118 130 " in contract
    assert " 8 1 172 220 " in contract
    assert "Debtor Zed Lender Bo" in contract
    slip = words(out, "print-slip")
    assert "Bo hands Zed 4 money, due on L2." in slip
    assert "L1 Zed owes Bo 0 + 100 + 10 + 5 0 115" in slip
    assert "Borrowed 100 Interest + 10 Late fees + 5 Owed now 115" in words(out, "debts")


def test_the_slip_leaves_out_what_was_recorded_after_settling(game, out):
    game.play("convert Zed 50 \n lend Bo Zed 100 \n settle")
    settled = words(write(game, out), "print-slip")
    assert "1 Mia 80 80 1 50 40 2 Dad -10 -10 1 0 0 Loans" in settled
    game.play("""
        player add Sam --age 7
        character add Kit --player Mia
        convert Bo 100 --anyway forgot
        adjust Zed --health -100 --reason test
        inherit Zed Kit
    """)
    later = words(write(game, out), "print-slip")
    assert re.sub(r"Entry \d+ · Seal \S+", "", later) == re.sub(
        r"Entry \d+ · Seal \S+", "", settled
    )


def test_a_closed_loan_adds_up_to_nothing(game, out):
    game.play("""
        rules set collect manual
        lend Bo Zed 100
        settle
        day open
        repay L1 30
        forgive L1
        settle
    """)
    page = words(write(game, out), "debts")
    assert "Borrowed Interest Late fees Paid back Forgiven Owed now L1 Zed owed Bo" in page
    assert "100 + 20 + 5 − 30 − 95 0" in page  # noqa: RUF001
    assert "L1 Zed owed Bo 115 + 10 − 30 − 95 0" in words(out, "print-slip")  # noqa: RUF001


def test_a_penalty_taken_after_dividing_is_printed(game, out):
    game.play("""
        rules set penalties score
        animal add Rex --player Mia --kind horse
        convert Zed 50
        settle
        day open
        settle
    """)
    sheets = words(write(game, out), "print-characters")
    assert "Score 35, from 80 points in 2 days, less a penalty of 5." in sheets
    assert "Score -5, from -10 points in 2 days." in sheets
    assert "Penalty Converted today Bonus today 1 Mia 35 80 2 − 5 0 0" in words(out, "print-slip")  # noqa: RUF001


def test_cards_show_loans_and_animals(game, out):
    game.play("""
        animal add Rex --player Mia --kind horse
        entity add Bank --executive Bo
        pay Bo Bank 100
        lend Bank Zed 50
        lend Bo Zed 10
        forgive L2
    """)
    bo, zed = words(write(game, out), "characters").split("Zed Played by")
    assert "animals and plants Rex Loans L1 Zed owes Bank 55 Day 1" in zed
    assert not re.search("Rex|Loans", bo)
    assert words(out, "owners").count("L1 Zed owes Bank 55") == 2
    assert "Animals, plants Rex Loans L1: Zed owes Bank 55." in words(out, "print-characters")


def test_a_loan_brought_in_between_days_is_first_due_on_the_next(family, out):
    family.play("lend Bo Zed 100 --balance 150")
    assert "Really paid 1 1 159 165 " in words(write(family, out), "print-contracts")


def test_a_fight_is_told_roll_by_roll_and_fills_the_graveyard(game, out):
    game.play("""
        mine Zed melee, backpack
        equip Zed melee, backpack
        adjust Bo --health -95 --reason test
        attack Zed Bo --rolls 8,2,2
    """)
    assert "Zed attacks Bo with melee 8 D10 2 D4 6 damage" in words(write(game, out), "fight-15")
    assert "Here lies Bo Slain by Zed on day 1" in words(out, "index")
    assert "Holds melee Wears backpack" in words(out, "characters")
    assert "Played by Dad" not in words(out, "print-characters")
    game.play("undo")
    assert "Nobody lies here" in words(write(game, out), "index")
    assert not list(out.glob("pages/fight-*"))


def test_a_battle_has_a_report_and_an_army_a_roster(ford, out):
    ford.play("""
        battle turn --rolls 8,3
        battle shoot Rex Al --weapon Zapper --roll 7
    """)
    report = words(write(ford, out), "battle-13")
    assert "Reds won Ford for Mia." in report
    assert "Rex 1 kill 6 Blues Dad · 4 points · 0 kills lost Al 0" in report
    assert "Rex shot at Al" in report.partition("Turn 1")[2]
    roster = words(out, "print-rosters")
    assert "Rex Trooper Trooper 4 + Zapper 2 6 5″ 6" in roster
    assert "Zapper 6+ 9 10″" in roster


def test_each_attempt_has_its_own_replay_and_the_best_an_award(family, out, tmp_path):
    (tmp_path / "wall.toml").write_text(LEVEL.format(name="Wall"))
    family.play(f"""
        level add "{tmp_path / "wall.toml"}"
        puzzle start Dad Wall
        puzzle step Dad right right
        puzzle start Mia Wall
        puzzle place Mia dot C3
        puzzle step Mia right right right right
    """)
    assert "Fewest blocks Mia Unbeaten on 1 level" in words(write(family, out), "index")
    assert "1 Mia 1 block – Dad not solved" in words(out, "puzzles")  # noqa: RUF001
    moves = [
        re.findall(r"Move \d (Step \w+|Place \w+ at \w+)", words(out, f"replay-{n}"))
        for n in (1, 2)
    ]
    assert moves == [["Step right"] * 2, ["Place dot at C3", *["Step right"] * 4]]


def test_every_printable_is_stamped(sample, demo):
    printables = [it.stem for it in sample.glob("pages/print-*.html")]
    assert len(printables) == 8
    for name in printables:
        stamps = words(sample, name).count(
            f"Day 8 · Entry {demo.entries} · Seal {demo.campaign.seal}"
        )
        assert stamps >= 2, name  # One is the page's own footer.


def test_the_history_is_paged_in_order_of_play(game, out, monkeypatch):
    monkeypatch.setattr("cli.web.site.pages.ENTRIES_A_PAGE", 5)
    game.play("lend Bo Zed 10 --before 11 --anyway early \n void 9 --reason oops --anyway test")
    write(game, out)
    pages = [tags(out / f"pages/history-{n}.html") for n in (1, 2, 3)]
    listed = [[it["id"] for tag, it in page if tag == "li"] for page in pages]
    assert listed[2] == ["e12", "e11", "e13"]
    assert "VOID: Bo mined 1 tool." in words(out, "history-2")
    assert "history-3.html#e12" in [it.get("href") for _, it in tags(out / "pages/debts.html")]
    write(game, out, "--known-at 4")
    assert [it.name for it in out.glob("pages/history-*")] == ["history-1.html"]


@pytest.mark.parametrize("report", ["sample", "awkward"])
def test_every_link_leads_somewhere_in_the_report(report, request):
    folder = request.getfixturevalue(report)
    pages = {file.resolve(): tags(file) for file in folder.rglob("*.html")}
    ids = {file: {it.get("id") for _, it in page} for file, page in pages.items()}
    for file, page in pages.items():
        for link in (urlsplit(it["href"]) for tag, it in page if tag == "a"):
            if link.netloc == "www.geocities.ws":  # The credit that the rulebook's author asks for.
                continue
            target = (folder / "pages" / link.path).resolve() if link.path else file
            assert target in pages, (file, link)
            if link.fragment and target.name != "search.html":
                assert link.fragment in ids[target], (file, link)


def test_names_and_notes_are_text(awkward):
    for file in awkward.rglob("*.*"):
        assert re.fullmatch(r"[a-z0-9-]+\.(html|js)", file.name)
        assert not re.search("[\x1b\u202e]", file.read_text(encoding="utf-8"))
    for file in awkward.rglob("*.html"):
        assert not [it for tag, it in tags(file) if tag == "img" or "onerror" in it], file
    for name in (
        "index",
        "characters",
        "owners",
        "debts",
        "history-1",
        "print-contracts",
        "print-term",
        "books",
        "economy",
        "battles",
        "puzzles",
    ):
        assert HOSTILE in words(awkward, name)


def test_a_childs_term_report_has_what_she_did_and_met_and_no_other_childs_worth(game):
    game.play("pay Bo Zed 100\nsettle\nday open\nlend Zed Bo 10\npay Bo Zed 90")
    [term] = read(game, "print-term.html")
    group, _, mias = term.split("Term report Day 2")[1:]
    assert "Inequality, day 2. Wealth can gather in a few hands. One player holds 98 %" in group
    assert "Mined 2 times, first on day 1. Lent 1 time, first on day 2." in mias
    assert ("One player holds 98 %" in mias, "Dad" in mias) == (True, False)


def test_a_term_report_tells_of_a_debt_only_to_its_debtor(game):
    game.play("lend Bo Zed 100" + "\nsettle\nday open" * 3)
    sheets = read(game, "print-term.html")[0].split("Term report Day 4")[1:]
    assert [("outgrows" in it, "Zed owes" in it) for it in sheets] == [
        (True, False),
        (True, False),
        (True, True),
    ]
