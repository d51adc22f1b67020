import pytest
from jinja2 import ChoiceLoader, DictLoader

from cli.web.html import renderer
from tests.cli.web.chromium import launched
from tests.cli.web.site.reading import DAN, HOSTILE, LEVEL, LONG, NOA, PHONE, TWELVE, write
from tests.support import Game


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A phone's tab. A test fails if it logs anything, or asks for anything but a file."""
    page, trouble = browser.new_page(viewport=PHONE), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda it: trouble.append(it))
    page.on("request", lambda it: it.url.startswith("file:") or trouble.append(it))
    page.on("requestfailed", lambda it: trouble.append(it))
    yield page
    page.close()
    assert not trouble


@pytest.fixture
def bare_frame(monkeypatch):
    """Stand in for what the server puts round a page."""
    parts = DictLoader({"live/head.html": "<meta name=head>", "live/bar.html": "{{ live.who }}"})
    jinja = renderer._environment()
    stubbed = jinja.overlay(loader=ChoiceLoader([parts, jinja.loader]))
    monkeypatch.setattr(renderer, "_environment", lambda: stubbed)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "report"


@pytest.fixture
def ford(family):
    """Mia's Rex, who has a Zapper, meets Dad's Al in a battle. The next entry is 14."""
    family.play("""
        catalogue man Trooper --move 5 --hp 6 --cost 4
        catalogue weapon Zapper --to-hit 6 --damage 9 --cost 2 --range 10
        army add Reds --player Mia
        army add Blues --player Dad
        army man Reds Rex --type Trooper --weapon Zapper
        army man Blues Al --type Trooper
        battle start Ford Reds Blues
    """)
    return family


@pytest.fixture(scope="session")
def sample(demo, tmp_path_factory):
    """The sample campaign's report, in a folder whose name needs escaping in an address."""
    return write(demo, tmp_path_factory.mktemp("sample") / "our pages #1")


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """The report of a campaign whose names are markup, or as long as names can be."""
    folder = tmp_path_factory.mktemp("awkward")
    game = Game(folder / "campaign")
    (folder / "level.toml").write_text(LEVEL.format(name=HOSTILE))
    with game.campaign:
        game.play(f"""
            planet add "{LONG}"
            player add "{HOSTILE}" --age 10
            player add "{LONG}" --age 41
            player add "ليلى 🧱" --age 8
            character add "c{HOSTILE}" --player "{HOSTILE}"
            character add "{LONG[1:]}" --player "{LONG}"
            character add "d{HOSTILE}" --player "ليلى 🧱"
            entity add "e{HOSTILE}" --arrangement "{HOSTILE}"
            entity add "e{LONG[1:]}" --executive "{LONG[1:]}"
            day open
            mine "c{HOSTILE}" tool
            mine "c{HOSTILE}" 999999999 money, 9 brick --note "{HOSTILE} \x1b[31m \u202e"
            build "c{HOSTILE}" "b{HOSTILE}" --from "2 brick"
            build "c{HOSTILE}" "b{LONG[1:]}" --from "2 brick"
            lend "c{HOSTILE}" "{LONG[1:]}" 99999999 --terms "{HOSTILE}"
            lend "c{HOSTILE}" "e{HOSTILE}" 10
            repay L2 1
            forgive L2
            convert "c{HOSTILE}" 50
            settle
            day open
            convert "{LONG[1:]}" 100
            adjust "d{HOSTILE}" --health -100 --reason "{HOSTILE}"
            attack "c{HOSTILE}" "{LONG[1:]}" --rolls 4,1,2
            dispute open "player:{HOSTILE}" "{HOSTILE}"
            level add "{folder / "level.toml"}"
            contest start "{LONG}" "{HOSTILE}" "{HOSTILE}" "{LONG}"
            puzzle step "{HOSTILE}" right
            puzzle place "{HOSTILE}" dot C3
            puzzle step "{HOSTILE}" right right right
            catalogue man "{HOSTILE}" --move 5 --hp 6 --cost 4
            catalogue weapon "{LONG}" --to-hit 6 --damage 4 --cost 2 --range 10
            army add "{HOSTILE}" --player "{HOSTILE}"
            army add "{LONG}" --player "{LONG}"
            army man "{HOSTILE}" "{HOSTILE}" --type "{HOSTILE}" --weapon "{LONG}"
            army man "{LONG}" "{LONG}" --type "{HOSTILE}"
            battle start "b{HOSTILE}" "{HOSTILE}" "{LONG}"
            battle turn --rolls 8,3
            battle shoot "{HOSTILE}" "{LONG}" --weapon "{LONG}" --roll 7
            entity shares "e{HOSTILE}" "c{HOSTILE}=2" "{LONG[1:]}=1"
            lend "c{HOSTILE}" "{LONG[1:]}" "b{HOSTILE}" --terms "{HOSTILE}"
            lend "{LONG[1:]}" "c{HOSTILE}" 5 --collateral "b{LONG[1:]}"
        """)
        return write(game, folder / "report")


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    """The report of twelve players with close scores, and loans between right-to-left names."""
    folder = tmp_path_factory.mktemp("crowded")
    game = Game(folder / "campaign")
    characters = [NOA, DAN, *(f"Knight{letter}" for letter in "ABCDEFGHIJ")]
    with game.campaign:
        game.play("planet add Terra")
        for n, (player, character) in enumerate(zip(TWELVE, characters, strict=True)):
            game.play(f"""
                player add "{player}" --age {7 + n}
                character add "{character}" --player "{player}"
                adjust "{character}" --add "300 money, 1 tool, 9 brick" --reason start
            """)
        for day in (1, 2):
            game.play("day open")
            for n, character in enumerate(characters):
                game.play(f'convert "{character}" {40 + n * day % 7 if n else 100}')
            if day == 2:
                game.play(f"""
                    rules set collect manual
                    animal add Thunderbolt --player Christina --kind horse
                    build {NOA} Lighthouse --from "2 brick"
                    lend {NOA} "{DAN}" 50 --note "שלום, 2 עולם"
                    lend KnightA {NOA} 20
                    lend KnightB KnightC 20
                    lend KnightD KnightE 30
                    repay L4 3
                    forgive L4
                """)
            game.play("settle")
        return write(game, folder / "report")
