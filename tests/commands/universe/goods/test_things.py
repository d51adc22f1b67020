import pytest


@pytest.fixture
def game(game):
    game.play("""
        mine Zed 30 brick, 4 wheel
        build Zed Workshop --from "10 brick" --enclosed --door
        manufacture Zed Rover --in Workshop --from "4 wheel, 6 brick"
    """)
    return game


def test_the_pieces_used_leave_the_makers_stock(game):
    assert game.owns("Zed") == {"tool": 1, "money": 200, "brick": 14, "Workshop": 1, "Rover": 1}
    game.refuses('build Zed Wall --from "15 brick"', "only 14 brick")
    game.rejects('build Zed Wall --from "15 money"', "cannot be listed here")


def test_building_and_manufacturing_take_a_tool(game):
    game.play("give Zed Bo tool")
    for line in (
        "build Zed Wall",
        "manufacture Zed Cart --in Workshop",
        "edit Zed Workshop --add brick",
    ):
        game.refuses(line, "Zed has no tool")


def test_a_tall_structure_takes_a_ladder(game):
    game.refuses("build Zed Tower --tall", "no ladder")
    game.refuses("edit Zed Workshop --tall", "no ladder")
    game.play("mine Zed ladder\nbuild Zed Tower --tall\ngive Zed Bo ladder")
    game.refuses("edit Zed Tower --add brick", "no ladder")


def test_a_workshop_is_enclosed_and_has_a_door_whoever_owns_it(game):
    game.play("build Zed Pen --door\nbuild Zed Vault --enclosed")
    game.refuses("manufacture Bo Cart --in Pen", "not enclosed")
    game.refuses("manufacture Bo Cart --in Vault", "no moveable door")
    game.play(
        "edit Zed Vault --door\nmanufacture Bo Cart --in Vault\nedit Zed Vault --no-longer enclosed"
    )
    game.refuses("manufacture Bo Sled --in Vault", "not enclosed")
    assert game.value("SELECT owner FROM things WHERE name = 'Cart'") == "Bo"


def test_a_workshop_must_be_on_the_makers_planet_and_still_stand(game):
    game.play("planet add Luna\nmove Bo --to Luna")
    game.refuses("manufacture Bo Cart --in Workshop", "Workshop is on Terra")
    game.play("dismantle Zed Workshop")
    game.refuses("manufacture Zed Cart --in Workshop", "has left the game")


def test_editing_a_thing_is_manufacturing(game):
    game.refuses("edit Zed Rover --add brick", "No building was named")
    game.refuses('edit Zed Rover --remove "5 wheel" --in Workshop', "only 4 wheel")
    game.rejects("edit Zed Rover --in Workshop", "changes nothing")
    game.rejects("edit Zed Rover --add Rover --in Workshop", "part of itself")
    game.play('edit Zed Rover --add "2 brick" --remove wheel --in Workshop')
    assert (game.owns("Zed")["brick"], game.owns("Zed")["wheel"]) == (12, 1)


def test_dismantling_gives_the_pieces_to_the_owner_and_frees_the_name(game):
    game.play("give Zed Bo Rover")
    assert "belongs to Bo" in game.say("dismantle Zed Rover")
    assert game.owns("Bo") == {"tool": 1, "money": 200, "wheel": 4, "brick": 6}
    game.rejects("dismantle Bo Rover", "has left the game")
    game.play('manufacture Bo Rover --in Workshop --from "2 wheel"')
    assert game.rows("SELECT owner FROM things WHERE name = 'Rover' ORDER BY 1") == [
        ("Bo",),
        (None,),
    ]


def test_a_thing_can_be_a_part_of_another(game):
    game.play("manufacture Zed Train --in Workshop --from Rover")
    game.refuses("give Zed Bo Rover", "Train has it")
    game.play("piece remove Zed Train")
    assert (
        game.value("SELECT sum(amount) FROM postings WHERE subject = 'the bin' AND item = 'wheel'")
        == 4
    )


def test_a_thing_can_act_as_a_kind(game):
    game.play("manufacture Zed Drill --in Workshop --as tool\ngive Zed Bo tool\nmine Zed plate")
    assert game.owns("Zed")["plate"] == 1


def test_a_trade_is_whole_or_not_at_all(game):
    game.refuses('trade Zed Bo --gives Rover --gets "201 money"', "Bo has only 200 money")
    game.refuses('trade Zed Bo --gives "8 brick, 8 brick" --gets "1 money"', "takes 16 brick")
    game.play('trade Zed Bo --gives Rover --gets "40 money"')
    assert game.rows("SELECT kind, giver, receiver, item, quantity FROM trades ORDER BY giver") == [
        ("trade", "Bo", "Zed", "money", 40),
        ("trade", "Zed", "Bo", "Rover", 1),
    ]
    game.refuses("give Zed Bo Rover", "Bo has it")


def test_no_thing_ends_up_inside_itself_or_in_two_places(game):
    game.rejects("count Bo Rover --adjust", "cannot make or unmake Rover")
    game.play("manufacture Zed Train --in Workshop --from Rover")
    game.rejects("edit Zed Rover --add Train --in Workshop", "part of itself")
