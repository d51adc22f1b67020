"""Play that takes too much setting up to come about by chance.

Each scene has its own cast, so that it can be played at any point of an improvised campaign.
"""

from pathlib import Path

from ledger.base.forms import quoted

WALL = quoted(str(Path(__file__).parent / "commands" / "runners" / "wall.toml"))
# A chapter keeps its own beside its tests. These are also played into the frozen campaign.
CHAPTERS = [it.read_text("utf-8") for it in sorted(Path(__file__).parent.rglob("scene.txt"))]

SCENES = (
    """
    player add Ann --age 8
    planet add Aqua
    character add Ada --player Ann --planet Aqua
    piece allow sword --as melee
    piece allow gem
    piece catalogue "3001=long brick" 30153=gem cape
    mine Ada tool, sword, backpack, potion
    mine Ada 90 money, 9 brick, 2 gem
    piece remove Ada 1 gem --dirty
    piece ban gem
    stock Aqua 5 plate
    build Ada Shed --from "4 brick" --enclosed --door
    manufacture Ada Cart --in Shed --from "2 brick"
    edit Ada Cart --add "1 brick" --in Shed
    accident Cart --die D6 --roll 4
    dismantle Ada Cart
    damage Shed --lost "4 brick"
    equip Ada backpack, 60 money
    unequip Ada 5 money
    convert Ada 40
    player age Ann 9
    convert Ada all
    say Ada mined three bricks
    count Ada 7 brick --adjust
    plant add Oak --player Ann --planet Aqua --count 3
    rename Oak Elm
    note "The sofa is a volcano now" --about Ada
    dispute open Ann "That was my gem"
    dispute rule D1 "It was dirty"
    """,
    """
    player add Eve --age 12
    character add Ed --player Eve --planet Terra
    character add Flo --player Eve --planet Terra
    mine Ed tool, whip, potion
    mine Ed 50 money
    entity add Shop --executive Flo
    give Ed Shop 20 money
    animal add Star --kind horse --player Eve --planet Terra
    tame Ed Star
    move Star --to Luna
    attack Ed Flo --weapon tool --rolls 5,1,3
    fight pass Flo
    fight leave Ed
    heal Ed Flo
    attack Flo Ed --weapon unarmed --rolls 3,1,2
    fight end Flo
    fight outcome Ed Flo --loser Flo --health Flo=100
    inherit Flo Ed
    entity appoint Shop --executive Ed
    pay Shop Ed 5
    settle
    day open --absent Eve
    day arrive Eve
    rest Ed --roll 2
    """,
    """
    player add Gus --age 9
    catalogue mount Camel --move 10 --cost 4 --hp 2
    catalogue equipment Cloak --cost 1 --hp 1
    catalogue skill Sniper --cost 1 --aim 2
    catalogue man Guard --move 5 --hp 6 --cost 4
    army add Greens --player Gus
    army add Golds --player Gus
    army man Greens Hal --type Guard
    army man Golds Imp --type Guard --weapon Club --count 4
    army building Greens Keep --sp 40
    army equip Greens Hal --weapon Zapper
    army squad Golds Imps "Imp 1" "Imp 2"
    army rename Golds "Imp 3" Jo
    army remove Golds "Imp 4"
    catalogue man Guard --move 6 --hp 6 --cost 5
    army refit Greens
    veteran add Greens Hal
    battle record Hilltop Greens Golds --winner Greens --lost Jo --kills Hal=1
    veteran learn Greens Hal Sniper
    veteran plunder Greens Hal Club --from Jo
    army add Limes --player Gus
    veteran move Greens Hal Limes
    army limits Golds --budget 30
    army equip Golds Imps --mount Camel
    army duplicate Golds Jo
    army rebuild Greens Keep --sp 30
    army copy Golds Silvers
    army edit Silvers "man Elf --type Guard" "equip Elf --equipment Cloak" "veteran add Elf --earned 1"
    """,
    """
    player add Kay --age 11
    catalogue weapon Sling --to-hit 4 --damage 2 --cost 1 --range 8
    army add Greys --player Kay
    army add Pinks --player Kay
    army man Greys Lee --type Trooper --weapon Sling
    army vehicle Greys Van --sp 20 --crew 1 --land 10
    army man Pinks Mo --type Trooper --weapon Club --count 3
    battle start Ford Greys Pinks
    battle building Barn --sp 20 --battle Ford
    battle deploy Greys --where "behind the sofa" --battle Ford
    battle squad Mob "Mo 1" "Mo 2" "Mo 3" --battle Ford
    battle detach "Mo 3" --battle Ford
    battle turn --rolls 8,3 --battle Ford
    battle collide Van "Mo 3" --inches 1 --battle Ford
    battle move Mob 3 --battle Ford
    battle pass Greys --battle Ford
    battle shoot Lee "Mo 1" --weapon Sling --roll 7 --battle Ford
    battle strike "Mo 2" Lee --weapon Club --roll 6 --battle Ford
    battle concede Pinks --battle Ford
    battle start Rematch Greys Pinks
    army man Greys Nat --type Trooper --weapon Sling --weapon Club --count 2 --squad Late
    battle reinforce Greys Late --battle Rematch
    battle turn --rolls 5,5,7,3 --battle Rematch
    battle volley Late "Mo 1" "Mo 2" --rolls 9,2 --battle Rematch
    battle adjust "Mo 1" --points 1 --reason bandaged --battle Rematch
    battle turn --rolls 9,2 --battle Rematch
    battle melee Late "Mo 1" "Mo 3" --rolls 8,6 --battle Rematch
    battle end --winner Greys --battle Rematch
    """,
    """
    player add Pam --age 9
    player add Quin --age 40
    character add Pip --player Pam --planet Terra
    character add Roy --player Quin --planet Terra
    mine Pip tool
    entity add Mill --executive Pip
    entity shares Mill Pip=2 Roy=1
    mine Pip 50 money, 6 brick --for Mill
    build Pip Silo --from "4 brick" --for Mill
    entity dividend Mill 10
    give Pip Roy 1 Mill share
    divide Mill 2 brick --among Pip,Roy
    lend Mill Roy Silo
    return Roy Mill
    lend Pip Roy 1 brick
    waive Pip Roy
    give Mill Roy Silo
    lend Mill Roy 20 --collateral Silo --minimum 100
    repay Roy 2 --with "1 brick"
    forgive Roy 1
    pay Roy Pip 20
    settle
    day open
    seize Roy
    give Mill Pip Silo, 1 brick
    entity close Mill
    player retire Quin
    settle
    day open
    player return Quin
    """,
    f"""
    player add Ned --age 7
    player add Oli --age 14
    level add {WALL}
    puzzle start Ned "The Wall"
    puzzle hint Ned
    puzzle quit Ned
    contest start Cup "First Steps" Ned Oli
    puzzle step Ned right
    puzzle place Ned dot C3
    puzzle check Oli "First Steps" right, dot C3, right x4
    puzzle verdict Ned "First Steps" solved --blocks 1
    contest end Cup
    level draw Hop "...#./S..#E/#####" --block dot --block dot --maker Ned
    level copy Hop Skip
    level generate Maze --blocks 1
    level retire Skip
    level return Skip
    """,
    *CHAPTERS,
)
