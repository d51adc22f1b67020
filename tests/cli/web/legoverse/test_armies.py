"""The army builder's drafts, through the forms that its pages send."""

import html
import re

import pytest

from tests.commands.legoverse.reading import roster

REDS = "/armies/15:1"


@pytest.fixture
def services(in_memory):
    return in_memory


@pytest.fixture
def people(game, devices):
    game.play("""
        army add Reds --player Mia
        army man Reds Rex --type Elite --weapon Pistol --weapon Pistol --veteran
        army man Reds Guard --type Man --weapon Bow --count 3 --squad Watch
    """)
    return devices


def post(device, action, status=200, army=REDS, **fields):
    data = {
        key.replace("_", ".", key.startswith(("f_", "item_"))): it for key, it in fields.items()
    }
    response = device.post(f"{army}/{action}", data=data)
    assert response.status_code == status, response.text
    return html.unescape(response.text)


def another_guard(device, status=200, **more):
    return post(device, "change", status, command="army duplicate", f_unit="Guard 1", **more)


def page(device, path=REDS):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", device.get(path).text)).split())


def waiting(device):
    return [it for it in device.get("/api/requests").json() if it["status"] == "waiting"]


def test_a_draft_is_one_request_and_comes_back_if_it_is_declined(game, people):
    gamemaster, mia, dad, _ = people
    for key in "aab":
        another_guard(mia, key=key)
    assert ("32 points" in page(mia), "24 points" in page(dad), game.entries) == (True, True, 17)
    post(mia, "send")
    post(mia, "send")
    another_guard(mia, 409)
    [request] = waiting(gamemaster)
    gamemaster.answer("decline", request, reason="Too many")
    assert "said no: Too many Your changes are still here." in page(mia)
    post(mia, "send")
    [request] = waiting(gamemaster)
    mia.answer("withdraw", request)
    post(mia, "undo", tap="b")
    post(mia, "send")
    [request] = waiting(gamemaster)
    gamemaster.answer("accept", request)
    post(mia, "send")
    assert (list(roster(game, "Reds")), game.entries) == (["Rex (veteran)", "Guard 1 to 4"], 18)
    assert "What has changed" not in page(mia)


def test_only_its_player_and_the_gamemaster_change_an_army_but_anyone_copies_it(game, people):
    gamemaster, _, dad, _ = people
    another_guard(dad, 403)
    post(dad, "send", 403)
    post(dad, "copy", 403, command="army copy", f_name="Pinks", f_player="Mia")
    post(dad, "copy", command="army copy", f_name="Pinks", f_player="Dad")
    assert "Waiting for the gamemaster: Copy Reds as Pinks, for Dad." in page(dad, "/armies")
    dad.ask('army edit Reds "remove Rex"', 403)
    dad.ask('army edit Navy --player Dad "man Al --type Man" "veteran add Al --earned 9"', 403)
    another_guard(gamemaster)
    post(gamemaster, "send")
    post(gamemaster, "send")
    assert (list(roster(game, "Reds"))[1:], game.entries) == (["Guard 1 to 4"], 18)


def test_a_new_army_survives_other_entries_while_it_waits(game, people):
    gamemaster, mia, *_ = people
    new = mia.post("/armies", data={"player": "Mia", "name": "Golds"}).headers["Brickledger-Done"]
    post(mia, "change", army=new, form="man", f_name="Al", f_type="Man")
    post(mia, "change", army=new, command="army duplicate", f_unit="Al")
    post(mia, "send", army=new)
    game.play("pay Zed Bo 1")
    assert gamemaster.answer("accept", waiting(gamemaster)[0])["entry"] == 19
    assert mia.get(new).headers["location"] == "/armies/19:1"
    assert roster(game, "Golds") == {"Al to Al 2": (2, 4, 3)}


def test_a_change_that_no_longer_works_is_shown_and_can_be_taken_out(game, people):
    another_guard(people.mia, key="a")
    game.play('army rename Reds "Guard 1" Sarge')
    assert 'no longer works. There is no unit called "Guard 1"' in page(people.mia)
    post(people.mia, "send", 400)
    post(people.mia, "undo", tap="a")
    assert "no longer works" not in page(people.mia)


def test_a_units_form_changes_just_what_was_changed_and_a_veteran_pays_for_a_skill(game, people):
    game.play("veteran add Reds Rex --earned 2")
    rex = {"form": "man", "unit": "Rex", "f_name": "Rexy", "f_type": "Elite"}
    rex |= {"item_weapon": "Pistol", "count.weapon.Pistol": "2"}
    desk = people.gamemaster
    assert "Sharp Eye costs 3 points" in post(desk, "change", 409, **rex, item_skill="Sharp Eye")
    post(desk, "change", **rex, item_skill="Tough")
    post(desk, "change", form="man", unit=["Guard 2", "Guard 3"], f_type="Man", f_mount="Ox")
    post(desk, "change", form="squad", squad="Watch", f_name="Wall", f_men=["Guard 1", "Rexy"])
    post(desk, "send")
    assert game.rows("SELECT unit, squad, working FROM army_units ORDER BY position") == [
        ("Rexy", "Wall", "Elite 8 + Pistol 2 + Pistol 2 + Tough 2"),
        ("Guard 1", "Wall", "Man 2 + Bow 2"),
        ("Guard 2", None, "Man 2 + Ox 3"),
        ("Guard 3", None, "Man 2 + Ox 3"),
    ]
    assert game.value("SELECT points FROM veterans") == 0


def test_the_printed_roster_has_one_army_with_its_limits(game, tmp_path):
    game.play("""
        army add Reds --player Mia
        army add Blues --player Dad
        army man Reds <b>Rex --type Man --weapon Bow --equipment Scope
        army limits Reds --budget 5
    """)
    game.rejects(f"army print Reds {tmp_path / 'reds.pdf'}", ".html")
    game.say(f"army print Reds {tmp_path / 'reds.html'}")
    text = (tmp_path / "reds.html").read_text(encoding="utf-8")
    for words in ("&lt;b&gt;Rex", "6 points</b> of 5", "1 too many", "<th>Bow", "<th>Scope"):
        assert words in text
    assert "Blues" not in text


def test_a_veterans_points_are_shown_after_his_battle_until_they_are_spent(game, people):
    _, mia, dad, _ = people
    game.play("""
        army add Blues --player Dad
        army man Blues Imp --type Man --count 2
        battle record Ford Reds Blues --winner Reds --kills Rex=2
    """)
    assert "Reward Rex: 2 points to spend" in page(mia, "/battle")
    assert f'href="{REDS}/rewards?unit=Rex"' in mia.get("/battle").text
    assert f'href="{REDS}/man?unit=Rex#skill"' in mia.get(REDS).text
    assert re.search(r'id="skill".*\s*<legend>Skills', mia.get(f"{REDS}/man?unit=Rex").text)
    assert "to spend" not in page(dad, "/battle")
    assert "8 HP · 2 points to spend" in page(mia)
    game.play("veteran learn Reds Rex Tough")
    assert "to spend" not in page(mia, "/battle") + page(mia)


def test_a_squad_is_removed_with_one_tap(people):
    _, mia, _, _ = people
    assert 'aria-label="Remove Watch"' in mia.get(REDS).text
    post(mia, "change", command="army remove", f_units="Watch")
    assert "Gone: Guard 1 to 3." in page(mia)


def test_a_second_new_army_leaves_the_unfinished_one_alone(people):
    mia = people.mia
    assert mia.post("/armies", data={"player": "Mia", "name": "Greens"}).status_code == 200
    assert (
        "Greens is not finished"
        in mia.post("/armies", data={"player": "Mia", "name": "Pinks"}).text
    )
    assert "Greens" in page(mia, "/armies")


def test_two_childrens_unfinished_armies_are_offered_different_names(game, people):
    ids, ideas = dict(game.rows("SELECT name, id FROM base.names WHERE sort = 'player'")), []
    for device, name in ((people.mia, "Mia"), (people.dad, "Dad")):
        device.post("/armies", data={"player": name, "name": f"{name}'s own"})
        form = device.get(f"/armies/new-{ids[name]}/man").text
        ideas += re.findall(r'name="f\.(?:name|squad)"[^>]* value="([^"]+)"', form)
    assert len(set(ideas)) == len(ideas) == 4


def test_another_like_a_veteran_is_said_to_be_an_ordinary_man(people):
    post(people.mia, "change", command="army duplicate", f_unit="Rex")
    assert "a copy of Rex is an ordinary man" in page(people.mia)
    assert "a copy of Rex is an ordinary man" in page(people.mia, f"{REDS}/copy")
