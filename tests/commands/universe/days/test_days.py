def days_played(game):
    return dict(
        game.rows("SELECT player, days_played FROM score_per_day QUALIFY day = max(day) OVER ()")
    )


def test_play_needs_an_open_day_but_set_up_does_not(family):
    family.refuses("mine Zed tool", "No day is open")
    family.play('adjust Zed --add "5 money" --reason gift\nentity add Bank --executive Bo')
    assert family.rows("SELECT DISTINCT day FROM entries") == [(0,)]


def test_a_day_cannot_open_while_another_is_unsettled(game):
    game.refuses("day open", "Day 1 is still open")
    game.refuses("day open --anyway please", "Day 1 is still open")


def test_there_is_nothing_to_settle_before_the_first_day(family):
    family.refuses("settle", "No day has been opened")


def test_settling_again_records_nothing(game):
    game.play("lend Bo Zed 100\nsettle")
    game.refuses("settle", status=0)
    assert "already settled" in game.say("settle")
    assert game.value("SELECT paid FROM debt_balances") == 1


def test_an_entry_between_days_belongs_to_the_last_settled_day(game):
    entry = game.play("settle\nplayer add Sam --age 12")
    assert game.value(f"SELECT day FROM entries WHERE entry = {entry}") == 1
    assert game.rows("SELECT days_played, score, rank FROM score_per_day WHERE player = 'Sam'") == [
        (0, None, None)
    ]


def test_an_absent_player_cannot_act_until_they_arrive(game):
    game.play("settle\nday open --absent Dad")
    game.refuses("mine Bo brick", "Dad is marked absent")
    game.refuses('trade Zed Bo --gives "1 money" --gets "1 money"', "Dad is marked absent")
    game.play("pay Zed Bo 1")
    assert days_played(game) == {"Mia": 2, "Dad": 1}
    game.play("day arrive Dad\nmine Bo brick")
    game.refuses("day arrive Dad", status=0)
    assert days_played(game) == {"Mia": 2, "Dad": 2}


def test_a_player_added_on_an_open_day_is_present(game):
    game.play("player add Sam --age 12")
    assert days_played(game)["Sam"] == 1


def test_since_joining_counts_absent_days_once(game):
    game.play("settle\nrules set days_played since_joining\nday open --absent Dad\nsettle")
    game.play("day open --absent Dad\nday arrive Dad")
    assert days_played(game) == {"Mia": 3, "Dad": 3}


def test_a_date_is_kept_but_must_be_one(family):
    family.rejects("day open --date 3/4", "2026-03-14")
    family.play("day open --date 2026-03-14")
    assert family.value("SELECT date::VARCHAR FROM days") == "2026-03-14"
