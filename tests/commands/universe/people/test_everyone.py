"""Doing one thing for a whole group."""


def test_a_kit_goes_once_to_each_player_in_one_entry(game):
    game.play("""
        character add Twin --player Mia
        player add Leo --age 7
        player add Gran --age 70
        character add Nan --player Gran
        player retire Gran
    """)
    before = game.entries
    assert "for want of a character: Leo" in game.say(
        'adjust everyone --add "5 money" --reason kit'
    )
    assert (game.entries, game.money("Zed", "Bo", "Twin", "Nan")) == (before + 1, [205, 205, 0, 0])
    game.play("undo")
    assert game.money("Zed", "Bo") == [200, 200]


def test_points_go_to_each_player_and_a_fix_gives_none_to_a_later_one(game):
    entry = game.play("adjust everyone --points 3 --reason tidy")
    game.play(f"player add Leo --age 7\nfix {entry} --set points=4")
    points = "SELECT player, points FROM score_per_day WHERE day = 1 ORDER BY 1"
    assert game.rows(points) == [("Dad", -10 + 4), ("Leo", 0), ("Mia", -10 + 4)]


def test_someone_called_everyone_keeps_the_name(game):
    game.play('character add Everyone --player Mia\nadjust everyone --add "5 money" --reason kit')
    assert game.money("Everyone", "Zed") == [5, 200]


def test_with_no_characters_it_says_what_to_do_and_that_works(empty):
    empty.play("planet add Terra\nplayer add Leo --age 7\nplayer add Brick --age 7")
    empty.rejects("adjust everyone --add tool --reason kit", "`character everyone`")
    empty.play("character everyone\nadjust everyone --add tool --reason kit")
    assert (empty.owns("Leo"), empty.owns("Brick 2")) == ({"tool": 1}, {"tool": 1})
    assert "already" in empty.say("character everyone")
