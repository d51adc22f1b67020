"""Pages give the ledger's own results, with all that was flagged, noted or corrected."""

from tests.cli.web.site.reading import LEVEL, read


def test_an_animal_takes_no_damage_but_loses_a_step(game):
    game.play("""
        animal add Snap --player Dad --kind snake
        mine Zed melee
        attack Zed Snap --rolls 6,2,3
        fight pass Snap --note sulking
        attack Zed Snap --rolls 5,1,2
    """)
    [page] = read(game, "fight-14.html")
    assert "damage" not in page
    assert "6 D10 2 D6 down to D4" in page
    assert "15 Snap passed. sulking" in page
    assert "5 D10 1 D4 killed" in page
    assert (
        "Snap lost Perished. Slain by Zed, in entry 16. Rolls lost: 2 Zed won Energy used: 1 "
        in page
    )


def test_a_fight_says_why_it_was_lost_and_that_a_blow_broke_a_rule(game):
    game.play("""
        mine Zed melee
        adjust Zed --energy -9 --reason test
        attack Zed Bo --rolls 8,2,2
        attack Bo Zed --rolls 4,1,2
        undo
        attack Zed Bo --rolls 9,2,1 --anyway "he was quick"
        fix 14 attack Zed Bo --rolls 7,2,2
    """)
    page, index = read(game, "fight-14.html", "battles.html")
    assert "Bo beat Zed. Entry 17 broke a rule." in page
    assert "It was let stand: he was quick" in page
    assert "Bo won Health lost: 12 " in page
    assert "Zed lost Ran out of energy, in entry 17. Energy used: 1 Destroyed: melee" in page
    assert "15 VOID: Bo attacked Zed" in page
    assert "in entry 18; was: attack Zed Bo" in page
    assert "2 attacks flagged" in index


def test_a_fight_with_no_blow_by_blow_record_has_its_toll(game):
    game.play("""
        fight outcome Zed Bo --loser Bo --health Bo=14 --energy Zed=2
        attack Zed Bo --rolls 2,2,2
        settle
    """)
    told, cut_short = read(game, "fight-12.html", "fight-13.html")
    assert "Bo lost Was named as the loser, in entry 12. Health lost: 14 " in told
    assert "Zed won Energy used: 2 " in told
    assert "settlement ended it, in entry 14." in cut_short


def test_a_battle_and_a_replay_show_flags_notes_and_voids(ford, tmp_path):
    (tmp_path / "wall.toml").write_text(LEVEL.format(name="Wall"))
    ford.play(f"""
        battle turn --rolls 8,3 --note "by the sofa"
        battle shoot Rex Al --weapon Zapper --roll 2
        undo
        battle shoot Rex Al --weapon Zapper --roll 7 --distance 11 --anyway close
        level add "{tmp_path / "wall.toml"}"
        puzzle start Mia Wall
        puzzle step Mia right --note careful
        puzzle place Mia dot A1 --anyway glued
    """)
    battle, replay = read(ford, "battle-13.html", "replay-1.html")
    assert "Reds won Ford for Mia. Entry 17 broke a rule." in battle
    assert "by the sofa 15 VOID: Rex shot" in battle
    assert "Entry 21 broke a rule." in replay
    assert "Step right careful" in replay
    assert "Place dot at A1 flagged: glued" in replay


def test_a_settlement_is_marked_for_as_long_as_a_correction_changes_it(game):
    game.play("lend Bo Zed 100 \n settle \n fix 12 lend Bo Zed 200")
    history, slip = read(game, "history-1.html", "print-slip.html")
    assert "changed by entry 14" in history.partition("13 Day 1")[2]
    assert "Corrected since, by entry 14." in slip
    assert "Zed hands Bo 2 money" in slip
    game.play("undo")
    history, slip = read(game, "history-1.html", "print-slip.html")
    assert "changed by" not in history
    assert "Corrected" not in slip
    game.play("convert Zed 5 --before 13")  # It changes the standings, but not what is collected.
    history, slip = read(game, "history-1.html", "print-slip.html")
    assert "changed by" not in history
    assert "Corrected since, by entry 16." in slip
