import pytest

GREENS = """
    catalogue equipment Orb --cost 1 --artifact
    catalogue skill Brave --cost 1
    army add Greens --player Mia
    army man Greens Gunner --type Trooper --weapon Boomer --count 2 --squad Guns
    army man Greens Mage --type Trooper --equipment Orb --skill Brave --count 2
    army man Greens Page --type Trooper
    army add Greys --player Dad
    army man Greys Solo --type Trooper
"""


@pytest.fixture
def greens(armies):
    """Greens are five men, of 16, 16, 6, 6 and 4 points."""
    armies.play(GREENS)
    return armies


def test_limits_are_off_by_default(greens):
    [receipt] = greens.campaign.run("battle start Ford Greens Greys")
    assert (receipt.recorded, receipt.flags) == (True, ())


@pytest.mark.parametrize(
    ("limit", "just_fits", "saying"),
    [
        ("--budget", 48, "Greens cost 48 points, 1 too many."),
        ("--points-per-man", 16, "Gunner 1 costs 16 and Gunner 2 costs 16"),
        ("--points-per-five", 48, "48 points on 5 men, and may spend 47"),
        ("--heavy-per-squad", 2, "the squad Guns has 2 heavy weapons"),
        ("--artifacts-per-side", 2, "2 artifacts: Orb and Orb"),
    ],
)
def test_each_limit_refuses_one_too_many(greens, limit, just_fits, saying):
    greens.refuses(f"battle start Ford Greens Greys {limit} {just_fits - 1}", saying)
    greens.say(f"battle start Ford Greens Greys {limit} {just_fits}")


def test_two_skilled_men_need_an_army_of_ten(greens):
    greens.play("army man Greens Extra --type Trooper --count 4")
    greens.refuses("battle start Ford Greens Greys --one-skilled-in-five", "2 of the 9 men")
    greens.play("army man Greens Tenth --type Trooper")
    greens.say("battle start Ford Greens Greys --one-skilled-in-five")


def test_units_left_at_home_do_not_count(greens):
    said = greens.say('battle start Ford Greens Greys --budget 32 --without "Gunner 2"')
    assert "Greens (4 units, 32 points)" in said
