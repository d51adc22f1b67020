"""Double taps, lost replies, a page that changes under a finger, and a server that dies."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import (
    SMALL_PHONE,
    House,
    answer,
    begin,
    press,
    send,
    type_line,
    unfold,
)
from tests.cli.web.serving import serving_apart

pytestmark = pytest.mark.browser

NO_ANSWER = "The table did not answer."


def begin_paying(phone):
    begin(phone, "Pay")
    answer(phone, "How much?", 5)


def lose_a_reply(page, path):
    """Let the next form reach the server, and its answer go astray."""
    page.evaluate(
        """path => {
            const usual = fetch;
            fetch = async (address, options) => {
                const response = await usual(address, options);
                if (address !== path) return response;
                fetch = usual;
                throw new TypeError("Failed to fetch");
            };
        }""",
        path,
    )


def test_a_double_tap_records_once(game, playing):
    phone, desk = playing.player("Mia"), playing.gamemaster()
    begin_paying(phone)
    phone.locator(".go button").dblclick()
    expect(phone.locator("#latest")).to_contain_text("Zed paid Bo 5")
    desk.get_by_label("A command").fill("pay Zed Bo 1")
    desk.get_by_role("button", name="Go").dblclick()
    expect(phone.locator("#card .coins")).to_contain_text("194")
    expect(desk.get_by_label("A command")).to_have_value("")
    assert game.entries == 13


def test_a_retry_after_a_lost_reply_records_once(game, playing):
    phone, desk = playing.player("Mia"), playing.gamemaster()
    begin_paying(phone)
    lose_a_reply(phone, "/ask")
    press(phone, "Pay")
    expect(phone.locator(".reply")).to_contain_text(NO_ANSWER)
    assert game.entries == 12
    send(phone)

    lose_a_reply(desk, "/do")
    type_line(desk, "pay Zed Bo 1")
    expect(desk.locator("#command-bar .reply")).to_contain_text(NO_ANSWER)
    assert game.entries == 13
    press(desk, "Go")
    expect(desk.get_by_label("A command")).to_have_value("")
    assert (game.entries, game.owns("Zed")["money"]) == (13, 194)


def test_a_form_that_gets_no_reply_at_all_can_be_sent_again(game, playing):
    phone, held = playing.player("Mia"), []
    phone.clock.install()
    begin_paying(phone)
    phone.route("**/ask", lambda route: held.append(route), times=1)
    with phone.expect_request("**/ask"):
        press(phone, "Pay")
    phone.clock.fast_forward(16_000)
    expect(phone.locator(".reply")).to_contain_text(NO_ANSWER)
    send(phone)
    assert game.entries == 12


def test_what_is_half_done_survives_a_refresh(playing):
    playing.api.record("mine Zed 9 brick")
    form, card = playing.player("Mia"), playing.player("Mia", size=SMALL_PHONE)
    desk, mia = playing.gamemaster(), playing.api.admit("Mia")
    first, second = mia.ask("mine Zed 1 door"), mia.ask("mine Zed 1 wheel")
    begin(form, "Build")
    answer(form, "What is it made of?", "brick", 4)
    form.get_by_label("What is it called?").press_sequentially("Cas")
    unfold(card, "More things to do")
    card.evaluate("scrollTo(0, 500)")
    desk.get_by_label("A command").fill("pay Z")
    request = desk.locator(f"#request-{second['id']}")
    unfold(request, "Decline")
    request.get_by_label("Why").press_sequentially("Not y")

    playing.api.answer("accept", first)
    playing.api.record("pay Bo Zed 7")
    for page in (form, card):
        expect(page.locator(".coins")).to_contain_text("207")
    expect(desk.locator("#recent")).to_contain_text("Bo paid Zed 7")

    form.keyboard.type("tle")
    expect(form.locator(".quote")).to_contain_text("Castle")
    expect(form.locator(".quote")).to_contain_text("4 brick")
    assert card.evaluate("scrollY") == 500
    expect(card.locator("#act-swim")).to_be_visible()
    desk.keyboard.type("et")
    expect(request.get_by_label("Why")).to_have_value("Not yet")
    expect(desk.get_by_label("A command")).to_have_value("pay Z")


def test_pages_say_that_the_server_is_gone_and_recover(game, chromium):
    with serving_apart(game.location) as (server, api), House(chromium, api) as house:
        pages = phone, desk, screen = house.player("Mia"), house.gamemaster(), house.television()
        api.admit("Dad").ask("mine Bo 3 brick")
        begin_paying(phone)
        server.kill()
        server.wait()
        for page in pages:
            expect(page.get_by_role("alert")).to_contain_text("lost touch")
        press(phone, "Pay")
        expect(phone.locator(".reply")).to_contain_text(NO_ANSWER)
        game.play("mine Bo 2 wheel")

        with serving_apart(game.location, urlsplit(api.url).port):
            for page in pages:
                expect(page.locator("#offline")).to_be_hidden()
            expect(screen.locator("#news")).to_contain_text("Bo mined 2 wheel.")
            send(phone)
            press(desk, "Accept")
            expect(screen.locator("#news")).to_contain_text("Bo mined 3 brick.")
    assert game.owns("Bo") == {"money": 205, "tool": 1, "wheel": 2, "brick": 3}


def test_a_form_takes_no_tap_until_its_script_has_come(playing):
    phone, held = playing.player("Mia"), []
    phone.route("**/forms.js", lambda route: held.append(route), times=1)
    with phone.expect_request("**/forms.js"):
        phone.goto("/puzzles", wait_until="commit")
    level = phone.locator("button.tile").first
    expect(level).to_have_css("pointer-events", "none")
    held[0].continue_()
    level.click()
    phone.wait_for_url("**/puzzles/play*")


def test_the_same_amount_tapped_again_after_a_lost_answer_pays_once(game, playing):
    mia = playing.player("Mia")
    begin(mia, "Pay")
    answer(mia, "How much?", 5)
    mia.evaluate("""() => {
        const real = fetch;
        window.fetch = async (address, options) => {
            const answer = await real(address, options);
            if (address !== "/ask") return answer;
            window.fetch = real;
            throw new Error("lost");
        };
    }""")
    mia.locator(".go button").click()
    expect(mia.get_by_text("it will not count twice")).to_be_visible()
    assert game.owns("Bo")["money"] == 205
    answer(mia, "How much?", 10, 5)
    send(mia)
    assert game.owns("Bo")["money"] == 205


def test_no_means_no_where_a_browser_does_not_say_which_button_was_pressed(game, playing):
    old_safari = "delete SubmitEvent.prototype.submitter"
    desk, dad = playing.gamemaster(), playing.player("Dad")
    for page in (desk, dad):
        page.evaluate(old_safari)
    with playing.api.admit("Mia") as mia:
        request = mia.ask("lend Bo Zed 10")
        press(dad, "No")
        expect(dad.locator("#offers details")).to_have_count(0)
        assert mia.look_at(request)["status"] == "declined"
    stranger = playing.stranger()
    press(stranger, "Mia")
    press(desk, "Turn away")
    expect(desk.get_by_text("asks to join")).to_have_count(0)
    assert stranger.evaluate("fetch('/api/requests').then((it) => it.status)") == 401


def test_a_typed_ruling_outlasts_other_entries_and_enter_records_it(game, playing):
    game.play("pay Zed Bo 50\ndispute open Mia wrong --entry 12")
    desk = playing.gamemaster()
    desk.goto("/disputes/D1")
    press(desk, "Void entry 12")
    ruling = desk.get_by_label("The ruling on D1")
    ruling.fill("Zed never paid")
    game.play("mine Bo 1 brick")
    ruling.press("Enter")
    expect(desk.get_by_text("please look again")).to_be_visible()
    expect(ruling).to_have_value("Zed never paid")
    ruling.press("Enter")
    expect(desk.locator("#ruling")).to_contain_text("Zed never paid")
