ACCESSORIES = (
    *("backpack", "suitcase", "tool", "air tank", "jet pack", "whip", "life jacket", "armour"),
    *("helmet", "shield", "potion", "dynamite", "automatic", "bow", "cannon", "gun", "laser"),
    *("melee", "wand", "flag", "clothes", "arrows"),
)


def test_only_accessories_are_mined_without_a_tool(family):
    family.play("day open")
    for goods in ("5 brick", "10 money", "ladder"):
        family.refuses(f"mine Zed {goods}", "Zed has no tool")
    family.play(f"mine Zed {', '.join(ACCESSORIES)}\nmine Zed 5 brick, 10 money, ladder")
    assert family.owns("Zed") == {
        **dict.fromkeys(ACCESSORIES, 1),
        "brick": 5,
        "money": 10,
        "ladder": 1,
    }


def test_a_mine_is_unlimited_until_stocked_and_stocking_adds(game):
    game.play(
        "mine Zed 1000 wheel\nstock Terra 3 wheel\nstock Terra 2 wheel\nmine Zed 4 wheel, 99 brick"
    )
    game.refuses("mine Bo 2 wheel", "has 1 wheel left")
    assert game.rows("FROM mine_stock") == [("Terra", "wheel", 1)]


def test_a_character_mines_their_own_planet(game):
    game.play("planet add Luna\nstock Terra 0 brick\nmove Zed --to Luna\nmine Zed 3 brick")
    game.refuses("mine Bo brick", "0 brick left")
    assert game.rows("SELECT character, planet, quantity FROM mining WHERE item = 'brick'") == [
        ("Zed", "Luna", 3)
    ]


def test_the_catalogue_decides_what_may_be_mined(game):
    game.rejects("mine Zed banner", "piece allow")
    game.play("piece allow banner\nmine Zed 2 banners\npiece ban banner")
    game.refuses("mine Zed banner", "banned banner")
    game.refuses("give Zed Bo banner", "banned banner")
    game.play("piece allow banner\nmine Zed banner")
    assert game.owns("Zed")["banner"] == 3


def test_a_new_kind_acts_as_an_old_one(family):
    family.play("piece allow pickaxe --as tool\npiece allow hat --accessory\nday open")
    family.play("mine Zed pickaxe, hat\nmine Zed 2 brick")
    assert family.owns("Zed") == {"pickaxe": 1, "hat": 1, "brick": 2}


def test_a_renamed_tool_is_still_a_tool(game):
    game.play("rename tool spanner\nmine Zed brick")
    assert game.owns("Zed") == {"spanner": 1, "money": 200, "brick": 1}


def test_removed_pieces_earn_nothing_and_cleaned_ones_go_back(game):
    game.play("stock Terra 10 wheel\nmine Zed 6 wheel, 6 brick\npiece remove Zed 1 wheel")
    game.play("piece remove Zed 2 wheel, 2 brick --dirty")
    game.refuses("piece remove Zed 4 wheel", "only 3 wheel")
    assert game.owns("Zed") == {"tool": 1, "money": 200, "wheel": 3, "brick": 4}
    assert game.rows("SELECT item, quantity FROM mine_stock") == [("wheel", 6)]


def test_where_characters_can_be_made(empty):
    empty.play("player add Mia --age 10")
    empty.rejects("character add Zed --player Mia", "no planet yet")
    empty.play("planet add Terra\nplanet add Mars\nplanet add Luna --no-atmosphere")
    empty.rejects("character add Zed --player Mia", "--planet")
    empty.refuses("character add Zed --player Mia --planet Luna", "no atmosphere")
    empty.play("character add Zed --player Mia --planet Terra")
    empty.refuses("character add Kit --player Mia --planet Mars", "no character on Mars")
    empty.play("day open\nmove Zed --to Luna\ncharacter add Kit --player Mia --planet Luna")
    assert (
        empty.rows("SELECT planet, health, energy FROM character_sheets") == [("Luna", 100, 10)] * 2
    )
