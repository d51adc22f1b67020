import pytest

# Entries 2 to 16.
ARMIES = """
    player add Mia --age 10
    player add Dad --age 41
    catalogue man Trooper --move 5 --hp 6 --cost 4
    catalogue weapon Zapper --to-hit 6 --damage 4 --cost 2 --range 10
    catalogue weapon Club --to-hit 4 --damage 2 --cost 1
    catalogue weapon Boomer --to-hit 7 --damage 30 --cost 12 --range 20 --move 3
    army add Reds --player Mia
    army vehicle Reds Truck --sp 30 --crew 2 --cargo 1 --land 15 --weapon Boomer
    army man Reds Rex --type Trooper --weapon Zapper --weapon Club
    army add Blues --player Dad
    army man Blues Al --type Trooper
    army man Blues Bea --type Trooper
    army man Blues Cy --type Trooper
    army man Blues Di --type Trooper --weapon Zapper
    army vehicle Blues Kite --sp 5 --crew 1 --air 20
"""


@pytest.fixture
def armies(empty):
    """Reds have Truck and Rex. Blues have Al, Bea, Cy, Di and the flyer Kite."""
    empty.play(ARMIES)
    return empty


@pytest.fixture
def battle(armies):
    """Turn 1 of Crossroads, with the initiative to Reds."""
    armies.play("battle start Crossroads Reds Blues\nbattle turn --rolls 8,3")
    return armies
