"""Block Runners under a child's fingers: playing, designing, and a contest on the television."""

import time

import pytest
from playwright.sync_api import expect

from tests.cli.web.browser.devices import SMALL_PHONE, TABLET, go, press
from tests.cli.web.browser.test_looks import OUT_OF_SIGHT, faults

pytestmark = pytest.mark.browser

MIDDLE_OF_CELL = """(board, [x, y]) => {
    const box = board.getBoundingClientRect(), side = box.width / board.style.getPropertyValue("--across");
    return [box.x + (x + .5) * side, box.y + (y + .5) * side];
}"""
NOTE_POSITIONS = """runner => new MutationObserver(() => {
    const at = `${runner.dataset.cell} ${runner.dataset.gravity}`;
    if ((window.positions ??= []).at(-1) !== at) positions.push(at);
}).observe(runner, { attributes: true })"""


def cell(page, address):
    column, row = ord(address[0]) - ord("A"), int(address[1:]) - 1
    return page.locator(".stage .board:visible").evaluate(MIDDLE_OF_CELL, [column, row])


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, address):
    page.touchscreen.tap(*cell(page, address))


def drag(page, *points):
    """Flick one finger through some points, as a touch screen tells of it."""
    screen, start = page.context.new_cdp_session(page), time.time()
    kinds = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
    fingers = [*([{"x": x, "y": y}] for x, y in points), []]
    for n, (kind, finger) in enumerate(zip(kinds, fingers, strict=True)):
        # The times are given, so that the finger is as quick on a busy machine.
        touch = {"type": kind, "touchPoints": finger, "timestamp": start + n / 100}
        screen.send("Input.dispatchTouchEvent", touch)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def says(page, words):
    expect(page.locator(".telling:visible")).to_contain_text(words)


def seated(house, level, **device):
    house.play(f'puzzle start Mia "{level}"')
    page = house.player("Mia", **device)
    page.goto("/puzzles/play")
    says(page, "Get me to the star!")
    return page


def moves(game):
    lines = game.rows("SELECT command FROM entries WHERE command LIKE 'puzzle %' ORDER BY entry")
    return [line.removeprefix("puzzle ") for (line,) in lines]


def test_a_level_is_picked_and_solved_by_taps_and_the_next_by_a_drag(game, playing):
    phone = playing.player("Dad", "Mia", size=SMALL_PHONE)
    press(phone, "Puzzles")
    phone.get_by_role("navigation", name="Who is playing").get_by_text("Mia").tap()
    phone.get_by_role("button", name="Mind the Gap").tap()
    phone.get_by_role("button", name="plank").tap()
    tap(phone, "D1")
    says(phone, "It would fall!")
    expect(phone.get_by_label("Put it there")).to_be_disabled()
    assert faults(phone) == []
    tap(phone, "D3")
    phone.get_by_label("Put it there").dblclick()
    tap(phone, "F2")  # With no block in hand, a tap is a step that way.
    for _ in range(6):
        phone.get_by_label("Walk right").tap()
    expect(phone.get_by_text("Solved with 1 block!")).to_be_visible()
    assert moves(game)[1:] == ["place Mia plank C3", *["step Mia right"] * 7]

    press(phone, "Next")
    x, y = middle(phone.get_by_role("button", name="hook"))
    drag(phone, (x, y), (x + 30, y - 10), cell(phone, "C2"), cell(phone, "D4"))
    for _ in range(2):
        phone.get_by_label("Turn the block").tap()
    press(phone, "Put it there")
    expect(phone.get_by_role("button", name="hook")).to_be_disabled()
    # Turned twice, the hook's bend is under the finger, and its tail hangs in the hole.
    assert moves(game)[-1] == "place Mia hook C4 --turn 180"
    press(phone, "All the levels")
    expect(phone.get_by_role("button", name="Mind the Gap")).to_contain_text("Solved with 1 block")
    assert faults(phone) == []


def test_the_tap_after_a_flick_over_a_board_counts(playing):
    phone = seated(playing, "About Turn", size=SMALL_PHONE)
    hook = phone.get_by_role("button", name="hook")
    hook.tap()
    drag(phone, *(cell(phone, it) for it in ("A1", "B2", "C3", "D4")))
    phone.get_by_label("Turn the block").tap()
    expect(hook).to_have_attribute("data-turn", "90")

    phone.goto("/puzzles/design")
    says(phone, "It needs no blocks.")
    drag(phone, *(cell(phone, it) for it in ("B1", "C1", "D1", "E1")))
    brush = phone.locator("[data-brush='.']")
    brush.tap()
    expect(brush).to_have_attribute("aria-pressed", "true")


def test_a_full_tray_and_a_wide_board_still_scroll_with_a_block_in_hand(playing):
    playing.play(f'level draw Long "{"." * 20}/S{"." * 18}E/{"#" * 20}"' + " --block bar" * 7)
    phone = seated(playing, "Long", size=SMALL_PHONE)
    tray, board = phone.get_by_role("group", name="Your blocks"), phone.get_by_label("The board")
    x, y = middle(tray.get_by_role("button").nth(2))
    drag(phone, (x, y), (x, y - 50), (x, y - 100), cell(phone, "D2"))
    phone.get_by_label("Turn the block").tap()
    expect(tray.get_by_role("button", pressed=True)).to_have_attribute("data-turn", "90")
    drag(phone, *(cell(phone, it) for it in ("G3", "F3", "E3", "D3")))
    expect(board).not_to_have_js_property("scrollLeft", 0)
    drag(phone, *((x - 40 * n, y) for n in range(4)))
    expect(tray).not_to_have_js_property("scrollLeft", 0)


def test_quick_keys_are_all_played_in_order_though_an_answer_is_lost(game, playing):
    phone = seated(playing, "Up the Wall", size=SMALL_PHONE)
    runner = phone.locator(".stage .runner")
    runner.evaluate(NOTE_POSITIONS)
    twin = playing.api.admit("Mia")

    def lose_the_answer(route):
        twin.post(route.request.url.removeprefix(playing.url), content=route.request.post_data)
        route.abort()

    phone.route("**/puzzles/move*", lose_the_answer, times=1)
    ways = ["right", "left", *["right"] * 5, "up"]
    keys(phone, *(f"Arrow{it.title()}" for it in ways))
    expect(runner).to_have_attribute("data-cell", "8,6")
    assert moves(game)[1:] == [f"step Mia {it}" for it in ways]
    # It turns at the arrow in F8, and is seen to fall through each cell to the wall.
    fall = ["5,7 down", "5,7 right", "6,7 right", "7,7 right", "8,7 right", "8,6 right"]
    assert phone.evaluate("positions")[-6:] == fall
    expect(runner).to_be_in_viewport(ratio=0.99)
    assert runner.bounding_box()["width"] > 43.9
    expect(phone.get_by_label("Walk down")).to_be_visible()

    keys(phone, "1", "ArrowDown", "r", "Enter")
    expect(phone.get_by_role("button", name="bar")).to_be_disabled()
    assert moves(game)[-1] == "place Mia bar I8 --turn 90"
    game.play("undo")
    expect(phone.get_by_role("button", name="bar")).to_be_enabled()


def test_a_hint_is_remembered_and_moves_wait_in_turn_for_the_gamemaster(game, playing):
    phone = seated(playing, "First Steps")
    phone.get_by_label("Hint").dblclick()
    says(phone, "Put it here!")
    phone.reload()
    says(phone, "Put it here!")
    assert game.value("SELECT hints FROM puzzle_attempts") == 1
    game.play("rules set approval all")
    press(phone, "Put it there")
    says(phone, "Wait for the gamemaster.")
    keys(phone, "ArrowRight", "ArrowRight", "ArrowRight")
    for words, answer in [("placed the dot", "accept"), ("at B3", "accept"), ("at C2", "decline")]:
        expect(phone.locator("#asked")).to_contain_text(words)
        playing.api.answer(answer, playing.api.get("/api/requests").json()[-1])
    says(phone, "That move was not made.")
    assert moves(game)[2:] == ["place Mia dot C3", "step Mia right"]
    expect(phone.locator("#asked")).to_be_hidden()


def test_a_level_is_painted_tried_offered_and_changed(game, playing):
    game.play("rules set approval none")
    phone = playing.player("Mia", size=SMALL_PHONE)
    phone.goto("/puzzles/design")
    says(phone, "It needs no blocks.")
    drag(phone, cell(phone, "E5"), cell(phone, "E3"))
    tap(phone, "A1")
    tap(phone, "A1")
    press(phone, "Shorter")
    press(phone, "Add the dot")
    press(phone, "Add the dot")
    says(phone, "It can't be solved yet.")
    phone.get_by_text("A shape of my own").click()
    for square in ("Row 2, column 2", "Row 3, column 3"):
        press(phone, square)
    press(phone, "Add my shape")
    expect(phone.get_by_role("alert").filter(has_text="two parts")).to_be_visible()
    press(phone, "Row 3, column 2")
    press(phone, "Add my shape")
    expect(phone.get_by_label("Take out the shape")).to_be_visible()
    phone.get_by_label("What is it called?").fill("High Wall")
    phone.reload()
    says(phone, "It can be solved with 1 block!")
    assert faults(phone) == []

    press(phone, "Try it")
    phone.get_by_role("button", name="shape").tap()
    for _ in range(3):
        press(phone, "Turn the block")
    tap(phone, "D4")
    press(phone, "Put it there")
    expect(phone.get_by_role("button", name="shape")).to_be_disabled()
    keys(phone, *["ArrowRight"] * 6)
    press(phone, "Paint")
    assert game.entries == 12
    press(phone, "Offer it to the others")
    phone.get_by_label("More about High Wall").click()
    grid = [".......", "....#..", "....#..", "S...#.E", "#######"]
    assert game.rows("SELECT level, maker, grid FROM levels") == [("High Wall", "Mia", grid)]
    blocks = [("dot", ["#"]), ("dot 2", ["#"]), ("shape", ["#.", "##"])]
    assert game.rows("SELECT block, shape FROM level_blocks ORDER BY 1") == blocks
    expect(phone.get_by_role("link", name="Change it")).to_be_visible()
    assert faults(phone) == []

    press(phone, "Change it")
    press(phone, "Wider")
    press(phone, "Offer it to the others")
    expect(phone.get_by_role("heading", name="Our levels")).to_be_visible()
    expect(phone.locator("#made li")).to_have_count(1)
    assert game.value("SELECT grid[5] FROM levels WHERE level = 'High Wall'") == "########"
    press(phone, "1 block")
    phone.get_by_label("More about Mia's surprise").click()
    press(phone, "Retire")
    expect(phone.locator("#retired li")).to_have_count(2)
    press(phone, "Make a level")
    says(phone, "It needs no blocks.")  # The draft that became a level is gone.


def test_the_television_shows_a_contests_progress_and_then_its_replays(game, playing):
    television, tablet = playing.television(), playing.gamemaster(TABLET)
    game.play('contest start Cup "First Steps" Mia Dad')
    go(tablet, "Puzzles")
    tablet.get_by_role("navigation", name="Who is playing").get_by_text("Mia").tap()
    expect(tablet.get_by_role("heading", level=1)).to_contain_text("Mia")
    tablet.get_by_role("link", name="Cup").tap()
    says(tablet, "Get me to the star!")
    keys(tablet, "1", "ArrowRight", "ArrowRight", "Enter", *["ArrowRight"] * 5)
    expect(television.locator(".lanes")).to_contain_text("Mia Solved with 1 block!")
    expect(television.locator(".piece, .runner")).to_have_count(0)
    assert television.locator(".lanes li, #standings li").evaluate_all(OUT_OF_SIGHT) == []
    assert faults(television) == []
    game.play("contest end")
    replay = television.get_by_role("img", name="Mia's moves")
    expect(replay.locator(".piece i")).to_be_in_viewport()
    expect(replay.locator(".runner")).to_have_attribute("data-cell", "5,2")


def test_rivals_hand_a_tablet_over_and_the_maker_hears_on_her_phone(game, playing):
    playing.play(
        'player add Sam --age 8\nlevel draw Walk "S.E/###" --maker Sam\ncontest start Cup Walk Mia Dad'
    )
    tablet, sam = playing.player("Mia", "Dad", size=SMALL_PHONE), playing.player("Sam")
    mia = game.value("SELECT id FROM base.names WHERE name = 'Mia'")
    tablet.goto(f"/puzzles/play?player={mia}")
    expect(tablet.locator("#curtain")).to_contain_text("Dad, look away!")
    press(tablet, "Only Mia is looking")
    says(tablet, "Get me to the star!")
    expect(tablet.locator("#aim")).to_have_text("The first to the star wins.")
    keys(tablet, "ArrowRight", "ArrowRight")
    expect(sam.get_by_text("Mia solved your level Walk").first).to_be_visible()
    expect(tablet.get_by_role("link", name="Ranking")).to_be_visible()
    found = faults(tablet)
    press(tablet, "Ranking")
    expect(tablet.locator("#ranking")).to_contain_text("Mia, with 0 blocks")
    assert found + faults(tablet) == []
