import random

from cli.app.syntax.scripts import read_script, run_lines
from commands.engine.dice import Dice
from ledger.store.locations import open_store
from tests.commands.legoverse.reading import left, status, summary

GREENS = "army add Greens --player Mia\narmy man Greens Gus --type Trooper --weapon Zapper\n"


class Loaded(random.Random):
    def __init__(self, *rolls):
        super().__init__()
        self.rolls = list(rolls)

    def randint(self, least, most):
        return self.rolls.pop(0)


def test_nothing_happens_before_initiative(armies):
    armies.rejects("battle turn", "No battle is under way")
    armies.rejects("battle start Ford Reds", "two or more")
    armies.rejects("battle start Ford Reds Blues reds", "different armies")
    armies.play("battle start Ford Reds Blues")
    armies.refuses("battle move Rex 1", "initiative comes first")


def test_each_side_deploys_once_and_before_the_first_turn(armies):
    armies.play("battle start Ford Reds Blues\nbattle deploy Reds --where north")
    armies.refuses("battle deploy Reds", "deploys once")
    armies.play("battle turn")
    armies.refuses("battle deploy Blues", "deploys once")


def test_the_ledger_rolls_ties_again_among_those_tied(armies):
    armies.play(GREENS + "battle start Ford Reds Blues Greens")
    store = open_store(armies.location)
    lines = list(read_script("battle turn --rolls 7,7,2"))
    [receipt] = run_lines(store, lines, dice=Dice(Loaded(4, 4, 1, 2)))
    store.close()
    assert "(Blues 7 then 4 then 2, Reds 7 then 4 then 1, Greens 2)" in receipt.summary
    assert [it.source for it in receipt.rolls] == ["table"] * 3 + ["ledger"] * 4


def test_initiative_is_rolled_on_a_d10(battle):
    battle.rejects("battle turn --rolls 11,3", "A D10 cannot show 11")
    battle.rejects("battle turn --rolls 1,2,3", "more rolls than")
    assert "(Blues 10, Reds 9)" in summary(battle, "battle turn --rolls 9,0")


def test_sides_alternate_and_the_winner_goes_first(battle):
    battle.refuses("battle move Al 1", "It is the go of Reds")
    battle.play("battle move Rex 5")
    battle.refuses("battle move Truck 1", "It is the go of Blues")
    assert "Blues to move (Al, Bea, Cy, Di, Kite)" in status(battle)
    battle.play("battle move Al 1")
    battle.refuses("battle move Rex 1", "moved already")


def test_a_side_with_nobody_able_is_skipped(battle):
    battle.play("battle move Rex 5\nbattle move Al 1\nbattle move Truck 1\nbattle move Bea 1")
    battle.play("battle move Cy 1\nbattle move Di 1\nbattle move Kite 1")
    assert "shooting: Reds to shoot (Truck, Rex)" in status(battle)


def test_a_pass_holds_for_its_phase_only(battle):
    battle.play("battle pass Reds\nbattle move Al 1\nbattle move Bea 1")
    battle.refuses("battle move Rex 1", "Reds have passed")
    battle.refuses("battle shoot Di Rex", "battle pass Reds --phase shooting")
    battle.play("battle pass Reds --phase shooting\nbattle shoot Di Rex --roll 1")
    assert "hand-to-hand: Reds to strike (Rex)" in status(battle)


def test_a_pass_carries_on_when_the_whole_phase_is_skipped(battle):
    battle.play("battle pass Reds\nbattle shoot Di Rex --roll 6")
    battle.refuses("battle shoot Rex Di", "Reds have passed in this turn's shooting")


def test_when_all_have_passed_the_next_phase_starts_afresh(battle):
    battle.play("battle pass Reds\nbattle pass Blues")
    battle.refuses("battle shoot Di Rex", "It is the go of Reds")


def test_a_second_pass_records_nothing(battle):
    entry = battle.play("battle pass Reds")
    assert "add --phase shooting" in battle.say("battle pass Reds")
    assert battle.entries == entry


def test_phases_never_go_back_within_a_turn(battle):
    battle.play("battle strike Rex Al --roll 1")
    battle.refuses("battle shoot Truck Al", "too late to shoot")
    battle.refuses("battle move Al 1", "too late to move")
    battle.play("battle turn --rolls 1,2\nbattle move Al 1")


def test_a_squad_takes_one_go_together(armies):
    armies.play("""
        army squad Blues Scouts Al Bea Cy
        battle start Ford Blues Reds
        battle turn --rolls 8,3
        battle move Al 5
        battle move Bea 4
    """)
    assert "Still to move in this go: Cy." in status(armies)
    armies.refuses("battle move Di 1", "It is the go of Reds")
    armies.play("battle move Rex 1")
    armies.refuses("battle move Cy 1", "The squad Scouts has had its go")
    armies.play("battle turn --rolls 8,3")
    armies.refuses("battle move scouts 6", "Al can move 5 inches")
    armies.rejects("battle shoot Rex Scouts", "Scouts is a squad")
    assert summary(armies, "battle move scouts 2.5") == "Al, Bea and Cy moved 2.50 inches."


def test_a_squad_is_a_chain_of_men_three_inches_apart_at_most(battle):
    battle.refuses("battle squad Pair Al Bea --gap 3.5", "within 3 inches")
    battle.rejects("battle squad Pair Al Rex", "one army")
    battle.rejects("battle squad Pair Al Kite", "Kite is a vehicle")
    battle.play("battle squad Trio Al Bea Cy --gap 3\nbattle detach Cy\nbattle move Rex 1")
    assert summary(battle, "battle move Trio 1") == "Al and Bea moved 1 inch."


def test_three_sides_go_round_in_order_and_fight_on_without_one(armies):
    armies.play(GREENS + "battle start Ford Reds Greens Blues\nbattle turn --rolls 5,2,9")
    armies.play("battle move Al 1")
    armies.refuses("battle move Gus 1", "It is the go of Reds")
    armies.play("battle move Rex 1\nbattle move Gus 1\nbattle shoot Di Rex --roll 1")
    assert summary(armies, "battle shoot Truck Gus --roll 9").endswith("Greens are wiped out.")
    assert "(Blues 4, Reds 3)" in summary(armies, "battle turn --rolls 3,4")
    assert "(Blues 4, Reds 3)" in summary(armies, "battle turn --rolls 3,9,4")
    armies.rejects("battle turn --rolls 4,4,7", "a roll for them, or one for a tie")
    assert "Reds 4 then 7" in summary(armies, "battle turn --rolls 4,4,7,")


def test_two_battles_can_be_under_way_at_once(battle):
    battle.play(GREENS + "battle start Ford Greens Blues")
    battle.rejects("battle turn", "Say which with --battle")
    battle.rejects("battle move Al 1", "Crossroads and Ford are both under way")
    battle.play("battle turn --battle Ford --rolls 9,1\nbattle shoot Gus Al --roll 9")
    battle.rejects("battle move Rex 1 --battle Ford", "no unit in Ford")
    assert (left(battle, "Ford")["Al"], left(battle, "Crossroads")["Al"]) == (2, 6)


def test_namesakes_are_told_apart_by_their_armies(armies):
    armies.play("army man Blues Rex --type Trooper\nbattle start Ford Reds Blues")
    armies.play("battle turn --rolls 8,3")
    armies.rejects("battle move Rex 1", "Write Reds/Rex or Blues/Rex.")
    said = summary(armies, "battle shoot reds/rex Blues/Rex --roll 9")
    assert said.startswith("Reds/Rex shot at Blues/Rex")
