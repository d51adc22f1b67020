import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands.engine.clerk import Clerk
from commands.engine.dice import Dice
from commands.engine.notation import read_hundredths
from commands.recorder import transact
from commands.universe.common.notation import read_goods
from ledger.base.errors import NotUnderstoodError
from ledger.base.wording import amount
from ledger.state.names import name_of
from ledger.store.locations import open_store
from tests.support import Game

KINDS = (
    "2 x 4 plate",
    "x 4 plate",
    "glass",
    "glasses",
    "axe",
    "ax",
    "berry",
    "knife",
    "piece of eight",
    "Tile 2",
    "Figure",
    "Figure Wand",
    "Plate Round 1 x 1",
    "Sign 'Stop' Red",
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("goods"))
    game.play("\n".join(f'piece allow "{kind}"' for kind in KINDS))
    game.play("piece catalogue 3001=brick 3070b=tile 12=glass")
    store = open_store(game.location)

    def goods(transaction, text):
        found = read_goods(Clerk(transaction.state, 99, Dice()), text)
        return {name_of(transaction.state, item): count for item, count in found.items()}

    return lambda text: transact(store, lambda transaction: goods(transaction, text))


@pytest.mark.parametrize(
    ("text", "goods"),
    [
        ("12 brick, 2 plates, tool, 40 money", {"brick": 12, "plate": 2, "tool": 1, "money": 4000}),
        ("3 brick,3 BRICKS,", {"brick": 6}),
        (
            "2 air tanks, 2 berries, 3 knives, 8 pieces of eight",
            {"air tank": 2, "berry": 2, "knife": 3, "piece of eight": 8},
        ),
        ("2 x 4 plate", {"2 x 4 plate": 1}),
        ("3 2 x 4 plates", {"2 x 4 plate": 3}),
        ("2 glasses", {"glasses": 2}),
        ("12,5 money", {"money": 1250}),
        ("1,000 brick, 1,234.50 money", {"brick": 1000, "money": 123450}),
        ("tile 2,3 brick", {"Tile 2": 1, "brick": 3}),
        ("2 Plate, Round 1 x 1, 3 plate", {"Plate Round 1 x 1": 2, "plate": 3}),
        ('tool, Sign "Stop", Red', {"tool": 1, "Sign 'Stop' Red": 1}),
        ("2 Figure, 1 Wand", {"Figure": 2, "wand": 1}),
        ("2 Figure Wand", {"Figure Wand": 2}),
        ("2 3001, part 3001, 3070B, 4 part 3070b", {"brick": 3, "tile": 5}),
        ("12 plates and a tool", {"plate": 12, "tool": 1}),
        ("tool,500 money", {"tool": 1, "money": 50000}),
    ],
)
def test_goods_as_people_type_them(read, text, goods):
    assert read(text) == goods


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("2 x 4 plates", '1 of "2 x 4 plate" or 2 of "x 4 plate"'),
        ("2 axes", '2 of "axe" or 2 of "ax"'),
        ("2 Figure, Wand", '"2 Figure Wand" or "2 Figure, 1 wand"'),
        ("Plate, Round 1 x 1, brik", 'called "brik"'),
        ("3001", "Write 3001 money, or part 3001"),
        ("0 brick", "above zero"),
        ("-2 brick", "above zero"),
        ("1.5 brick", "whole number"),
        ("1.005 money", "two decimals"),
        ("nan money", "digits"),
        ("1e99 money", "digits"),
        ("1000000000001 brick", "too large"),
        ("1000000000000 brick, brick", "too many"),
        ("40", "40 of what"),
        ("5 mony", "Did you mean money"),
        (" , ", "No goods"),
    ],
)
def test_goods_that_are_not_understood(read, text, saying):
    with pytest.raises(NotUnderstoodError, match=saying):
        read(text)


@given(
    st.text()
    | st.lists(st.sampled_from([*"019,. -x", "brick", "money", "s", "\u0663", "\n", "kind:"])).map(
        "".join
    )
)
def test_any_text_is_read_as_positive_counts_or_explained(read, text):
    try:
        assert all(type(count) is int and count > 0 for count in read(text).values())
    except NotUnderstoodError as error:
        assert error.advice


@given(st.integers(-(10**14), 10**14))
def test_an_amount_reads_back_as_it_is_shown(hundredths):
    assert read_hundredths(amount(hundredths), "It", zero=True, signed=True) == hundredths
