"""The battle's page, by the forms that it sends."""

import random
import re
from html.parser import HTMLParser

import pytest

from cli.web.html.renderer import render
from tests.cli.terminal.table.test_guided_turn import EIGHT_AGAINST_TEN, SHOTS, SQUADS
from tests.cli.web.serving import serving, text_of


@pytest.fixture
def services(in_memory):
    return in_memory


@pytest.fixture
def sofa(empty):
    empty.play(EIGHT_AGAINST_TEN.format(**SQUADS) + "battle turn --rolls 8,3")
    with (
        serving(empty.location, empty.services) as gamemaster,
        gamemaster.admit("Mia") as mia,
        gamemaster.admit("Leo") as leo,
    ):
        ids = dict(empty.rows("SELECT name, id FROM base.names"))

        def send(device, act, army, **fields):
            data = {
                key: ids.get(it, it) for key, it in {"army": army, "turn": "1", **fields}.items()
            }
            return device.post("/battle", data={"act": act, **data})

        yield empty, send, gamemaster, mia, leo


def test_each_side_commands_only_its_own_army_and_only_in_the_turn_that_it_saw(sofa):
    game, send, gamemaster, mia, leo = sofa
    shot = {"phase": "shooting", "unit": "Scout 1", "target": "Bot 1", "die": "7", "sure": "yes"}
    assert send(leo, "attack", "Reds", **shot).status_code == 403
    assert send(mia, "attack", "Reds", **shot, turn="0").status_code == 409
    assert send(mia, "attack", "Reds", **{**shot, "unit": "Bot 2"}).status_code == 409
    assert send(mia, "attack", "Reds", **{**shot, "die": "11"}).status_code == 400
    assert game.rows(SHOTS) == []
    assert send(mia, "attack", "Reds", **shot).status_code == 200
    assert (
        send(
            gamemaster, "attack", "Blues", **{**shot, "unit": "Bot 2", "target": "Rex"}
        ).status_code
        == 200
    )
    assert game.rows(
        "SELECT asked_by FROM entries WHERE command LIKE 'battle shoot%' ORDER BY entry"
    ) == [("Mia",), (None,)]


@pytest.mark.parametrize("ticked", [{"rammed": "Imp 1"}, {}])
def test_a_ram_waits_for_nobody_and_a_man_who_dodges_was_in_the_way(sofa, ticked):
    game, send, _, mia, _ = sofa
    send(mia, "move", "Reds", phase="movement", unit="Tank", tapped="9", dodging="Imp 1", **ticked)
    assert game.rows(
        "SELECT target, inches, dodge_roll BETWEEN 1 AND 10 FROM battle_collisions"
    ) == [("Imp 1", 9, True)]


def test_the_next_turn_waits_for_the_other_side_only_while_it_has_goes_left(sofa):
    game, send, _, mia, leo = sofa
    send(mia, "turn", "Reds", sure="yes")
    assert "Waiting for Leo" in mia.get("/battle").text
    mia.answer("withdraw", mia.get("/api/requests").json()[0])
    for phase in ("movement", "shooting", "hand-to-hand"):
        send(mia, "pass", "Reds", phase=phase)
        send(leo, "pass", "Blues", phase=phase)
    send(leo, "turn", "Blues")
    assert game.value("SELECT turns FROM battles") == 2


def test_any_form_asks_before_it_takes_away_the_other_sides_movement(sofa):
    game, _, gamemaster, mia, _ = sofa
    for device, path, line in (
        (gamemaster, "/do", "battle volley Scouts Bots"),
        (mia, "/ask", "Scout 1 shoots Bot 1"),
    ):
        assert "Blues have yet to move" in device.post(path, data={"line": line}).text
    assert game.rows(SHOTS) == []
    gamemaster.post("/do", data={"line": "battle shoot Tank Rex --roll 2", "sure": "yes"})
    assert game.rows(SHOTS) == [("Tank", "Rex", 2)]


def test_a_side_is_asked_before_it_cuts_the_others_go_short(sofa):
    game, send, _, mia, leo = sofa
    send(mia, "move", "Reds", phase="movement", unit="Scout 1", tapped="3")
    assert "count the inches, wait for <bdi>Reds</bdi>" in leo.get("/battle").text
    asked = send(leo, "move", "Blues", phase="movement", unit="Bot 1", tapped="4").text
    assert "Reds have yet to move (Scout 2, Scout 3)" in asked
    assert "tapped=4" in asked
    assert game.rows("SELECT unit FROM battle_moves") == [("Scout 1",)]


def test_the_gamemaster_sees_and_can_answer_a_request_to_begin(sofa):
    game, _, gamemaster, mia, _ = sofa
    armies = [
        it for (it,) in game.rows("SELECT id FROM base.names WHERE name IN ('Reds', 'Blues')")
    ]
    mia.post("/battle", data={"act": "start", "name": "Ford", "armies": armies})
    page = gamemaster.get("/battle").text
    assert "Begin Ford: Reds (8 units" in page
    assert 'action="/requests/1/accept"' in page
    assert "/requests/1/accept" not in mia.get("/battle").text


def test_the_card_has_plain_buttons_only_for_what_has_no_page(sofa):
    *_, mia, _ = sofa
    plain = re.findall(r'href="/play/((?:army|battle|veteran)-\w+)', mia.get("/play").text)
    assert sorted(plain) == [
        *("battle-deploy", "battle-detach", "battle-record", "battle-squad", "veteran-plunder")
    ]


def test_only_the_referee_is_offered_adjusting_and_the_reserves(sofa):
    game, _, gamemaster, mia, _ = sofa
    game.play("army man Reds Latecomer --type Trooper")
    page = gamemaster.get("/battle").text
    assert 'name="f.unit" value="Tank"' in page
    assert 'name="f.units" value="Reds/Latecomer"' in page
    assert "Adjust points" not in mia.get("/battle").text


def test_scenery_is_on_the_table_screen_and_a_shot_at_what_is_solid_is_warned_of(sofa):
    game, _, gamemaster, mia, _ = sofa
    game.play("battle building Cliff\nbattle building Barn --sp 8")
    assert {"Cliff", "Barn"} <= {
        *re.findall(r"<bdi>(\w+)</bdi>\s*<s", gamemaster.get("/table").text)
    }
    ids = dict(game.rows("SELECT name, id FROM base.names"))
    for target, is_solid in {"Cliff": True, "Barn": False}.items():
        aim = {"turn": "1", "phase": "shooting", "unit": ids["Scout 1"], "target": ids[target]}
        assert ('id="solid"' in mia.get("/battle", params=aim).text) == is_solid


def test_a_page_shows_one_moment_though_an_entry_is_recorded_while_it_is_drawn(sofa, monkeypatch):
    game, _, gamemaster, _, _ = sofa

    def render_late(*template, **facts):
        game.play("army vehicle Reds Latecomer --sp 5 --crew 1 --land 5")
        return render(*template, **facts)

    monkeypatch.setattr("cli.web.server.pages.render", render_late)
    page = gamemaster.get("/battle")
    assert (page.status_code, "Latecomer" in page.text) == (200, False)


def test_a_phase_that_was_tapped_ends_with_its_turn(sofa):
    game, _, _, mia, _ = sofa
    tapped = "/battle?turn=1&phase=shooting"
    assert "We have moved" not in mia.get(tapped).text
    game.play("battle turn --rolls 8,3")
    assert "We have moved" in mia.get(tapped).text


def test_a_side_that_has_moved_still_shoots_if_the_other_never_says_so(sofa):
    game, send, _, mia, _ = sofa
    send(mia, "pass", "Reds", phase="movement")
    game.refuses("battle volley Bots Scouts", "go of Reds")
    game.play("battle volley Scouts Bots")


def test_an_army_that_is_empty_or_over_its_limit_cannot_be_chosen_and_a_limit_can_be_set(sofa):
    game, _, gamemaster, mia, _ = sofa
    game.play("battle end --draw\narmy add Greys --player Mia\narmy limits Blues --budget 50")
    page = text_of(mia.get("/battle").text)
    assert "Greys cannot fight, since the army is empty" in page
    assert "Blues cannot fight, since the army is over its limit" in page
    game.play("army limits Blues --budget 100")
    armies = [
        it for (it,) in game.rows("SELECT id FROM base.names WHERE name IN ('Reds', 'Blues')")
    ]
    start = {"act": "start", "name": "Ford", "armies": armies, "budget": "60"}
    assert "Blues cost 70 points" in gamemaster.post("/battle", data=start).text


class Offered(HTMLParser):
    """What a page offers to tap in the course of play."""

    def __init__(self, markup):
        super().__init__()
        self.units, self.phases, self.forms = [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "a" and it.get("href", "").startswith("/battle?"):
            is_a_unit = it.get("id", "").startswith("unit-")
            (self.units if is_a_unit else self.phases).append(it["href"])
        elif tag == "form":
            self.forms.append({"id": it.get("id", "")})
        elif tag == "input" and it.get("type") == "hidden":
            self.forms[-1][it["name"]] = it["value"]

    def acts(self, *kinds):
        return [it for it in self.forms if it["id"].startswith(kinds)]


@pytest.mark.parametrize("seed", [0, *(pytest.param(it, marks=pytest.mark.slow) for it in (1, 2))])
def test_whatever_the_children_tap_one_of_them_can_always_go_on(sofa, seed):
    game, _, _, *devices = sofa
    chance, at = random.Random(seed), ["/battle"] * 2
    for _ in range(60):
        if game.value("SELECT status FROM battles") != "under way":
            break
        pages = [Offered(it.get(address).text) for it, address in zip(devices, at, strict=True)]
        assert any(it.units or it.acts("initiative", "moved", "attack") for it in pages), at
        n = chance.randrange(2)
        acts = pages[n].acts("initiative", "moved", "attack", "pass")
        links = chance.choice([pages[n].units, pages[n].phases])
        if acts and (not links or chance.random() < 0.5):
            form = chance.choice(acts)
            devices[n].post("/battle", data={**form, "sure": "yes"})
            at[n] = form["then"]
        elif links:
            at[n] = chance.choice(links)
    assert game.value("SELECT turns FROM battles") > 1
