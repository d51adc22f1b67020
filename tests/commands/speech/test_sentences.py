"""Plain sentences, and the commands that they mean."""

from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from cli.app.syntax.grammar import read_words
from cli.app.syntax.scripts import split_words
from commands.engine.menu import all_forms
from commands.speech.meaning import understand
from commands.speech.patterns import Slot, compiled, leaves
from commands.speech.words import numbers_at, split_sentence
from ledger.base.errors import NotUnderstoodError, UnclearError
from ledger.base.forms import Access, form_fields
from ledger.state.lookup import Lookup
from ledger.store.locations import open_store
from tests.support import Game

ROWS = (Path(__file__).parent / "sentences.tsv").read_text(encoding="utf-8").splitlines()[1:]
KIT = "200 money, 40 brick, 20 plate, 8 wheel, tool, helmet, melee, gun, ladder, potion"
CAST = {"Zed": "Mia", "Rex": "Leo", "Queen Bea": "Ava", "Kit": "Sam"}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("scene"))
    game.play("planet add Terra\nplanet add Luna")
    for character, player in CAST.items():
        game.play(f"""
            player add {player} --age 10
            character add "{character}" --player {player} --planet Terra
            adjust "{character}" --add "{KIT}" --reason start
        """)
    game.play("""
        entity add Bank --executive "Queen Bea"
        build Zed Workshop --enclosed --door --existing
        manufacture Zed Rover --existing
        manufacture Rex "Red Rocket" --existing
        animal add Star --kind horse --player Mia --planet Terra --existing
        animal add Snap --kind crocodile --player Leo --planet Terra --existing
        day open
        manufacture Kit Boat --existing
        lend Zed Kit 50 --collateral Boat
        lend Rex "Queen Bea" 3 wheel
        entity shares Bank "Queen Bea=5"
    """)
    with game.campaign, closing(open_store(game.location)) as store:
        yield store


def meaning(scene, sentence, **more):
    return scene.look(partial(understand, sentence, **more))


@pytest.mark.parametrize(("sentence", "line"), [row.split("\t") for row in ROWS])
def test_a_sentence_means_one_command_or_nothing(scene, sentence, line):
    if line == "-":
        with pytest.raises(NotUnderstoodError):
            meaning(scene, sentence)
    else:
        assert meaning(scene, sentence) == read_words(split_words(line)).form


@pytest.mark.parametrize(
    ("sentence", "why"),
    [
        ("Zed didn\N{RIGHT SINGLE QUOTATION MARK}t mine 5 bricks", "what did not happen"),
        ("can Zed lend Rex 50", "a question"),
        ("Zed wants a gun", "a wish"),
        ("Zed or Rex mined a tool", "leaves open"),
        ("Zed mined 5 bricks happily", 'nothing of "happily"'),
        ("Zed mined 5 bricks on Luna", "Zed is on Terra, not Luna"),
        ("Zed built a Tall Tower", "could mean"),
    ],
)
def test_what_is_not_recorded_says_why(scene, sentence, why):
    with pytest.raises(NotUnderstoodError, match=why):
        meaning(scene, sentence)


@pytest.mark.parametrize(
    ("sentence", "asked", "answer", "line"),
    [
        ("Sam mined 15", "15 of what?", "bricks", 'mine Kit "15 bricks"'),
        ("Kit mined some bricks", "How many brick?", "4", 'mine Kit "4 brick"'),
        ("Ava borrowed 30 coins", "Who lends?", "Zed", 'lend "Zed" "Queen Bea" 30'),
        (
            "Zed made a Cart",
            "In which building?",
            "Workshop",
            'manufacture Zed Cart --in "Workshop"',
        ),
        ("Ava borrowed 30 coins", "Who lends?", "from the Bank", 'lend "Bank" "Queen Bea" 30'),
        (
            "Sam sold a gun to Leo",
            "For how much?",
            "10",
            'trade Kit Rex --gives "1 gun" --gets "10 money"',
        ),
        (
            "Ava bought a gun for 5",
            "Who with?",
            "Kit",
            'trade "Queen Bea" "Kit" --gives "5 money" --gets "1 gun"',
        ),
        ("Zed mined 3 briks", "Did you mean brick?", "yes", "Zed mined 3 brick"),
        ("Zed mnied 3 bricks", "Did you mean mined?", "y", "Zed mined 3 bricks"),
        ("Zed gave Kit a sword", "Did you mean melee?", "gun", "Zed gave Kit a gun"),
    ],
)
def test_one_thing_missing_or_misspelt_is_asked_for(scene, sentence, asked, answer, line):
    with pytest.raises(UnclearError) as unclear:
        meaning(scene, sentence)
    assert (unclear.value.question.words, unclear.value.question.answered(answer)) == (asked, line)


@pytest.mark.parametrize(
    "sentence", ["I paid Leo 5", "paid Leo 5", "pay Rex five", "Rex was paid 5 by me"]
)
def test_a_player_speaks_of_themself(scene, sentence):
    mia = scene.look(lambda state: Lookup(state).player("Mia").id)
    assert meaning(scene, sentence, speaker=mia).line() == "pay Zed Rex 5"


@pytest.mark.parametrize(
    ("said", "number"),
    [
        ("nineteen", 19),
        ("ninety-nine", 99),
        ("a hundred and one", 101),
        ("two thousand five hundred and six", 2506),
        ("twelve hundred", 1200),
        ("half a dozen", 6),
        ("1,234.50", 1234.5),
        ("twenty, five", None),
        ("five two", None),
        ("hundred hundred", None),
    ],
)
def test_numbers_in_words(said, number):
    words = split_sentence(said)
    assert dict(numbers_at(words, 0)).get(len(words)) == number


def test_every_act_of_block_universe_can_be_said_and_each_role_is_a_field():
    for kind in all_forms():
        is_an_act = (
            kind.access in (Access.AGREED, Access.ATTESTED) and ".universe." in kind.__module__
        )
        assert kind.says or not is_an_act, kind.words
        roles = {
            it.role for said in kind.says for it in leaves(compiled(said)) if isinstance(it, Slot)
        }
        assert {it for it in roles if it[0] != "_"} <= {it.key for it in form_fields(kind)}
