"""Every kind of page can be read and used: by a small thumb, by keyboard, and from a sofa."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from brickledger import Campaign
from cli.web.universe.buttons.pictured import EVERYDAY, OTHERS
from tests.cli.web.browser.devices import SMALL_PHONE, TELEVISION, House, answer, press, type_line
from tests.cli.web.serving import serving
from tests.cli.web.site.reading import HOSTILE, TWELVE
from tests.support import PUPILS

pytestmark = pytest.mark.browser

# A tick box is tapped by its label, and a link inside a sentence cannot be made taller.
SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, summary, input, select")]
    .filter(it => it.checkVisibility() && !it.matches("p a, small a, h2 a, td:not(.n) a"))
    .map(it => it.closest(".tick, #slider label") ?? it)
    .filter(it => { const box = it.getBoundingClientRect(); return Math.min(box.width, box.height) < 43.9; })
    .map(it => it.outerHTML)"""
BROKEN_WORDS = """() => [...document.querySelectorAll(".face b, .acts span, .doing h1, button")].flatMap(it => {
    const broken = [], texts = document.createTreeWalker(it, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
})"""
HOW_TABLES_FIT = """all => all.map(it => {
    let frame = it;
    while (frame.parentElement && getComputedStyle(frame).overflowX === "visible") frame = frame.parentElement;
    if (frame.scrollWidth <= frame.clientWidth + 1) return "fits";
    return getComputedStyle(frame).backgroundAttachment.includes("local") ? "shadow" : "hidden";
})"""
OUT_OF_SIGHT = """all => all.filter(it => {
    const box = it.getBoundingClientRect();
    return box.bottom > innerHeight || box.right > innerWidth || it.scrollHeight > it.clientHeight + 1;
}).map(it => it.outerHTML)"""


def faults(page, with_axe=True):
    """Give what is wrong with a page when all of it is unfolded."""
    page.wait_for_load_state()
    expect(page.locator("[aria-busy]")).to_have_count(0)  # A form that is under way is faded.
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    found = page.evaluate(SMALL_TARGETS) + page.evaluate(BROKEN_WORDS)
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        found.append("It scrolls sideways.")
    if with_axe:
        found += [
            (it["id"], [node["html"] for node in it["nodes"]])
            for it in Axe().run(page).response["violations"]
            if it["impact"] in ("serious", "critical")
        ]
    return [(page.url, it) for it in found]


def tour(page, paths, with_axe=True):
    found = []
    for path in paths:
        assert page.goto(path).ok, path
        found += faults(page, with_axe)
    return found


@pytest.fixture
def busy(playing):
    playing.play("""
        adjust Zed --add "30 brick, 1 backpack, 1 potion, 1 whip" --energy -4 --reason start
        build Zed Lighthouse --from "9 brick" --enclosed --door
        animal add Thunderbolt --player Mia --kind horse
        entity add Bank --executive Zed
        lend Bo Zed 50
        lend Zed Bo 20
        settle
        day open
        equip Zed backpack
    """)
    return playing


def test_a_players_pages_suit_a_small_phone(busy):
    phone = busy.player("Mia", "Dad", size=SMALL_PHONE)
    busy.api.admit("Mia").ask("mine Zed 20 money")
    # Between them, these have every kind of control.
    kinds = ["/play/trade", "/play/build", "/play/attack", "/play/borrow", "/play/level-add"]
    found = tour(phone, ["/play", *kinds, "/join", "/reports/why-debt?f.loan=L1"])
    found += tour(phone, [f"/play/{it.slug}" for it in (*EVERYDAY, *OTHERS)], with_axe=False)
    phone.goto("/play/pay")
    answer(phone, "Who do you pay?", "Bo")
    phone.get_by_label("Another amount").fill("999")
    press(phone, "Pay")
    expect(phone.locator(".reply button")).to_be_in_viewport()
    found += faults(phone)
    busy.api.admit("Dad").ask("lend Bo Zed 100")
    expect(phone.get_by_role("button", name="Yes")).to_be_in_viewport(ratio=1)
    assert found + faults(phone) == []


def test_a_gamemasters_pages_suit_a_small_phone(busy):
    desk, stranger = busy.gamemaster(SMALL_PHONE), busy.stranger(SMALL_PHONE)
    mia = busy.api.admit("Mia")
    request = mia.ask("mine Zed 20 money")
    mia.ask("mine Zed 2 brick")
    mia.ask("attack Zed Bo")
    press(stranger, "Mia")
    expect(stranger.locator(".code")).to_be_visible()
    pages = "/day /forms /forms/import /files /devices /setup/character /reports/standings /table"
    found = faults(stranger) + tour(desk, [*pages.split(), f"/requests/{request['id']}/amend"])
    for path, button in [("/", "Undo my last"), ("/settle", "Preview the settlement")]:
        desk.goto(path)
        press(desk, button)
        expect(desk.get_by_role("button", name="Record this")).to_be_visible()
        found += faults(desk)
    stranger.goto("/play")
    expect(stranger.get_by_role("heading", name="That did not work")).to_be_visible()
    assert found + faults(stranger) == []


def test_the_pages_that_lead_on_and_a_shared_tablets_suit_a_small_phone(busy):
    busy.play("rules set secrets on")
    desk, tablet = busy.gamemaster(SMALL_PHONE), busy.stranger(SMALL_PHONE)
    found = tour(desk, ["/more", "/course", "/rules", "/find?q=zed", "/setup/player", "/campaigns"])
    press(tablet, "This is a shared tablet")
    press(desk, "Desk")
    press(desk, "Admit")
    tablet.locator("#seats").wait_for()
    assert found + tour(tablet, ["/", "/?who=3:1"]) == []


def test_every_table_fits_a_phone_or_shows_that_it_scrolls(chromium, tmp_path):
    Campaign.demo(tmp_path / "demo").close()
    reports = "standings log rules economy debts market army-list sql?f.query=FROM+entries"
    pages = "index characters owners debts battles puzzles league economy books recap print-term"
    paths = [
        *(f"/reports/{it}" for it in reports.split()),
        *(f"/pages/{it}.html" for it in pages.split()),
        *("/entries/54", "/sql?q=FROM+entries", "/why?book=points&of=Mia", "/armies"),
    ]
    with serving(tmp_path / "demo") as api, House(chromium, api) as house:
        desk, ways = house.gamemaster(SMALL_PHONE), {}
        for path in paths:
            assert desk.goto(path).ok, path
            desk.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
            for way in desk.locator("table").evaluate_all(HOW_TABLES_FIT):
                ways.setdefault(way, set()).add(path)
    assert ways.keys() == {"fits", "shadow"}, ways.get("hidden")


def test_the_dispute_desk_and_sql_suit_a_small_phone(busy):
    busy.play("""
        fix 10 --set goods="300 money" --reason miscounted
        dispute open Mia "Too few" --entry 10 --figure "goods, Zed, money"
    """)
    desk = busy.gamemaster(SMALL_PHONE)
    pages = "/why?book=health&of=Zed&day=1 /entries/10 /complain?entry=10&player=3:1 /disputes"
    found = tour(desk, [*pages.split(), "/disputes/D1", "/sql?q=FROM+score_per_day"])
    press(desk, "Chart")
    expect(desk.locator(".chart")).to_be_visible()
    assert found + faults(desk) == []


def test_the_first_page_suits_a_small_phone(house):
    assert faults(house.gamemaster(SMALL_PHONE)) == []


def test_hostile_names_and_notes_stay_text(game, playing):
    name = f"c{HOSTILE}"
    playing.play(f"""
        player add "{HOSTILE}" --age 9
        character add "{name}" --player "{HOSTILE}"
        adjust "{name}" --add "50 money, 1 tool" --reason "{HOSTILE}"
    """)
    phone, desk = playing.player(HOSTILE, size=SMALL_PHONE), playing.gamemaster()
    mia, screen, stranger = playing.player("Mia"), playing.television(), playing.stranger()
    playing.api.admit(HOSTILE).ask(f'lend "{name}" Zed 5', note=HOSTILE)
    type_line(desk, f'mine "{name}" 2 brick --note "{HOSTILE}"')
    expect(desk.locator("#command-bar .reply")).to_contain_text(name)
    desk.get_by_label("A command").fill("mine c")
    for page, part in [
        (phone, "#card h1"),
        (phone, "#latest"),
        (mia, "#offers"),
        (desk, "#waiting"),
        (desk, ".suggestions"),
        (screen, "#standings"),
        (screen, "#news"),
        (stranger, ".names"),
    ]:
        expect(page.locator(part)).to_contain_text(HOSTILE)
        expect(page.locator("img")).to_have_count(0)
    assert faults(phone, with_axe=False) == []

    press(mia.locator("#offers"), "Yes")
    expect(mia.locator("#loans")).to_contain_text(name)
    mia.goto("/play/pay")
    mia.get_by_role("radio", name=name).check()
    answer(mia, "How much?", 10)
    expect(mia.locator(".quote")).to_contain_text(name)
    press(mia, "Pay")
    expect(phone.locator("#card .coins")).to_contain_text("55")


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("it => it === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


def test_a_keyboard_is_enough(game, playing):
    laptop, desk = playing.player("Mia", size=(1280, 800)), playing.gamemaster()
    for page, role, name, key in [
        (laptop, "link", "Mine", "Enter"),
        (laptop, "checkbox", "money", "Space"),
        (laptop, "button", "20", "Enter"),
        (laptop, "button", "Mine", "Enter"),
        (desk, "button", "Accept", "Enter"),
    ]:
        page.wait_for_load_state()
        tab_to(page, page.get_by_role(role, name=name, exact=True))
        outline = "getComputedStyle(document.querySelector(':focus + .face') ?? document.activeElement).outlineStyle"
        assert page.evaluate(outline) == "solid"
        page.keyboard.press(key)
    expect(laptop.locator("#card .coins")).to_contain_text("220")
    assert game.entries == 12


@pytest.mark.parametrize("size", [(1280, 720), TELEVISION], ids=["720p", "1080p"])
def test_twelve_players_fit_the_television(playing, size):
    for name in TWELVE:
        if name not in ("Mia", "Dad"):
            playing.api.record(f'player add "{name}" --age 8')
    screen = playing.television(size)
    playing.play("""
        lend Bo Zed 77.25
        convert Bo 100
        attack Zed Bo
    """)
    expect(screen.locator("#fights")).to_contain_text("Bo's turn")
    expect(screen.locator("#standings li")).to_have_count(12)
    expect(screen.locator("#standings li").first).to_contain_text("Dad")
    expect(screen.locator("main")).not_to_contain_text("77.25")  # No port in the address can match.
    screen.wait_for_function("() => document.getAnimations().length === 0")
    parts = screen.locator("#standings li, .bar bdi, #fights, #news li:first-child, #join")
    assert parts.evaluate_all(OUT_OF_SIGHT) == []
    sizes = screen.locator(".bar bdi").evaluate_all(
        "all => all.map(it => parseFloat(getComputedStyle(it).fontSize))"
    )
    assert min(sizes) >= size[1] / 36
    assert faults(screen) == []


@pytest.mark.parametrize("shown", ["ranks", "leaders", "names"])
def test_thirty_players_fit_the_television_and_no_two_have_one_colour(empty, house, shown):
    empty.play("".join(f"player add {it} --age 9\n" for it in PUPILS) + "day open")
    empty.play(
        "".join(f"adjust {it} --points {n + 1} --reason luck\n" for n, it in enumerate(PUPILS))
    )
    empty.play(f"rules set television {shown}")
    screen = house.television((1280, 720))
    names = screen.locator("#standings .bar, #standings .chip")
    expect(names).to_have_count(30)
    expect(screen.locator("#standings .rank")).to_have_count(
        {"ranks": 30, "leaders": 3}.get(shown, 0)
    )
    assert names.evaluate_all(OUT_OF_SIGHT) == []
    colours = names.evaluate_all("all => all.map(it => getComputedStyle(it).backgroundColor)")
    assert len(set(colours)) == 30
