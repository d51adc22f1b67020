"""The gamemaster's one box, the form of house rules, and what a closed chapter hides."""

import re

import pytest

from tests.cli.web.serving import text_of


def found(gamemaster, words):
    page = gamemaster.get("/find", params={"q": words})
    assert page.status_code == 200
    return re.findall(r'<li><a href="([^"]*)"', page.text)


def test_ordinary_words_lead_to_the_right_place_first(devices):
    firsts = {
        "backup": "/backups",
        "back up": "/backups",
        "bakup": "/backups",
        "late fee": "/rules?rule=loan_late_fee#rule-loan_late_fee",
        "how do I undo a mistake": "/forms/undo",
        "forgot password": "/devices",
        "who is winning": "/reports/standings",
        "change a name": "/forms/rename",
        "remove a player": "/forms/player-retire",
        "hide ranks": "/rules?rule=television#rule-television",
        "give everyone money": "/forms/adjust",
        "TV": "/table",
        "tax set": "/forms/tax-set",
        "zed": "/reports/why?f.what=Zed",
        "9": "/entries/9",
        "entry 9": "/entries/9",
    }
    assert {it: found(devices.gamemaster, it)[0] for it in firsts} == firsts
    assert "/entries/14" in found(devices.gamemaster, "Kit savings")
    assert "200" in text_of(devices.gamemaster.get(firsts["zed"]).text)


@pytest.mark.parametrize(
    "words", ["", '"*', "<script>x</script> OR NEAR(", "' --", "ééé²", "9" * 40]
)
def test_any_words_are_only_words(devices, words):
    found(devices.gamemaster, words)
    assert "<script>x" not in devices.gamemaster.get("/find", params={"q": words}).text


def test_the_form_sets_what_was_changed_on_it_and_all_or_nothing(game, devices):
    sent = dict(
        re.findall(r'name="(was\.\w+)" value="([^"]*)"', devices.gamemaster.get("/rules").text)
    )
    sent |= {key.replace("was.", "rule."): it for key, it in sent.items()}
    before = game.play("rules set hands 3")
    changes = {"rule.loan_interest": "5%", "rule.collect": "manual"}
    for slip in ({"rule.adult_age": "old"}, {"rule.conversion_cap": ""}):
        wrong = devices.gamemaster.post("/rules", data=sent | changes | slip)
        assert (wrong.status_code, game.entries) == (400, before)
    for _ in range(2):
        devices.gamemaster.post("/rules", data=sent | changes)
    assert game.rows(f"SELECT command FROM entries WHERE entry > {before} ORDER BY 1") == [
        ("rules set collect manual",),
        ("rules set loan_interest 5",),
    ]


def test_a_closed_chapter_leaves_every_screen_and_the_desk_suggests_it(game, devices):
    def screens():
        pages = [devices.mia.get(it) for it in ("/", "/disputes", "/pages/print.html")]
        return " ".join(text_of(it.text) for it in (*pages, devices.gamemaster.get("/more")))

    signs = ["Borrow", "Attack", "Market", "Hire", "Save", "Election", "Invent", "Armies"]
    signs += ["Puzzles", "Debts", "rosters", "Energy"]
    assert [it for it in signs if it not in screens()] == []
    closed = "debt combat market work companies government inventions legoverse runners"
    game.play("".join(f"chapter close {it}\n" for it in closed.split()) + "settle")
    assert [it for it in signs if it in screens()] == []
    assert "Week 2: Borrowing and lending" in text_of(devices.gamemaster.get("/").text)
