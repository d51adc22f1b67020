from tests.commands.legoverse.reading import left, status, summary

DUEL = """
    army building Blues Fort --sp 9
    army remove Blues Al Bea Cy Kite
    battle start Duel Reds Blues
    battle turn --rolls 8,3
"""


def test_a_wipe_out_ends_the_battle_though_buildings_stand(armies):
    armies.play(DUEL)
    said = summary(armies, "battle shoot Truck Di --roll 7")
    assert said.endswith("Blues are wiped out. Reds won Duel.")
    armies.refuses("battle turn", "The battle is over: Reds won Duel.")
    armies.refuses("battle shoot Rex Fort", "The battle is over")


def test_ending_it_again_records_nothing_and_cannot_change_the_winner(armies):
    last = armies.play(DUEL + "battle shoot Truck Di --roll 7")
    assert "over already" in armies.say("battle end")
    assert "over already" in armies.say("battle end --winner Reds")
    assert armies.entries == last
    armies.refuses("battle end --winner Blues", "Reds won Duel")


def test_a_battle_may_end_by_concession_or_draw(battle):
    battle.rejects("battle end", "Give --winner ARMY or --draw")
    battle.rejects("battle end --winner Reds --draw", "either a winner or none")
    assert summary(battle, "battle end --winner Blues") == "Reds conceded. Blues won Crossroads."
    battle.play("battle start Ford Reds Blues\nbattle end --draw")
    assert "Ford was a draw" in status(battle)


def test_one_of_three_sides_may_concede_alone(armies):
    armies.play("""
        army add Greens --player Mia
        army man Greens Gus --type Trooper
        battle start Ford Reds Blues Greens
        battle turn --rolls 9,5,1
        battle concede Reds
    """)
    armies.refuses("battle move Rex 1", "Reds have conceded")
    armies.refuses("battle end --winner Reds", "Reds have conceded")
    armies.play("battle move Al 1")
    assert summary(armies, "battle concede Blues") == "Blues conceded. Greens won Ford."


def test_a_battle_can_be_recorded_by_its_outcome_alone(armies):
    armies.refuses("battle record Ford Reds Blues --draw --kills Rex=5", "faced 4 men")
    armies.refuses("battle record Ford Reds Blues --winner Reds --lost Rex --lost Truck", "wiped")
    armies.rejects("battle record Ford Reds Blues --draw --kills Rex", "such as Rex=2")
    armies.play("battle record Ford Reds Blues --winner Blues --lost Truck --lost Al --kills Rex=1")
    assert "Blues won Ford" in status(armies)
    assert list(left(armies)) == ["Rex", "Bea", "Cy", "Di", "Kite"]


def test_an_army_begins_each_battle_whole(battle):
    battle.play("battle shoot Truck Di --roll 7\nbattle end --draw\nbattle start Ford Reds Blues")
    assert left(battle)["Di"] == 6


def test_a_side_of_buildings_alone_is_out_when_its_walls_fall(armies):
    armies.play("""
        army add Keep --player Dad
        army building Keep Gate --sp 4
        army building Keep Tower --sp 30
        army building Keep Rock
        battle start Siege Reds Keep
        battle turn --rolls 8,3
    """)
    assert "wiped out" not in summary(armies, "battle shoot Rex Gate --roll 9")
    assert "Reds won Siege" in summary(armies, "battle shoot Truck Tower --roll 9")


def test_a_battle_is_not_called_one_twice(armies):
    assert ": Battle 1 began" in armies.say('battle start "Battle 1" Reds Blues')
    assert ": Big battle was fought" in armies.say('battle record "Big battle" Reds Blues --draw')
    assert ": The battle Battlements began" in armies.say("battle start Battlements Reds Blues")
