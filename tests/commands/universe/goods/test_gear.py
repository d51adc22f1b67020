def outfit(game, who="Zed"):
    rows = game.rows(f"SELECT slot, item, quantity FROM equipment WHERE character = '{who}'")
    return {(slot, item): quantity for slot, item, quantity in rows}


def test_what_can_be_worn_is_worn_and_takes_no_hand(game):
    worn = ["backpack", "helmet", "armour", "air tank", "life jacket", "jet pack"]
    game.play(f"mine Zed gun, {', '.join(worn)}\nequip Zed tool, gun, {', '.join(worn)}")
    assert outfit(game) == {("held", "tool"): 1, ("held", "gun"): 1} | {
        ("worn", item): 1 for item in worn
    }


def test_a_character_has_two_hands(game):
    game.play("mine Zed gun, shield\nequip Zed gun, shield")
    game.refuses("equip Zed tool", "no room for 1 tool")
    game.play("unequip Zed gun\nequip Zed tool")


def test_a_backpack_takes_10_and_a_suitcase_5(game):
    game.play("mine Zed backpack, suitcase, 20 brick\nequip Zed 15 brick, backpack, suitcase, tool")
    assert outfit(game)["carried", "brick"] == 15
    game.refuses("equip Zed brick", "no room for 1 brick")
    game.refuses("unequip Zed suitcase", "no room for 5 brick")


def test_no_bag_goes_in_a_bag(game):
    game.play("mine Zed backpack, suitcase, gun\nequip Zed backpack, gun, tool")
    game.refuses("equip Zed suitcase", "no room for 1 suitcase")


def test_only_what_is_owned_is_equipped_and_only_once(game):
    game.refuses("equip Zed helmet", "has no helmet")
    game.refuses("unequip Zed tool", "no tool equipped")
    game.play("equip Zed tool")
    game.refuses("equip Zed tool", "only 1 tool")


def test_what_is_given_away_is_no_longer_equipped(game):
    game.play(
        "mine Zed 2 helmet, backpack, 3 brick\nequip Zed helmet, backpack, 3 brick\ngive Zed Bo helmet"
    )
    assert ("worn", "helmet") in outfit(game)
    game.play("give Zed Bo helmet, backpack")
    assert outfit(game) == {}
    assert game.owns("Zed")["brick"] == 3


def test_the_house_may_demand_that_a_tool_is_equipped(game):
    game.play("rules set gear_checks equipped")
    game.refuses("mine Zed brick", "no tool equipped")
    game.play("equip Zed tool\nmine Zed brick")
    assert "Held: tool. Worn: nothing." in game.say("sheet Zed")
