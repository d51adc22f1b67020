"""The house rules for days, money, gear and the score."""

from commands.engine.house_rules import HouseRule
from commands.engine.notation import read_hundredths

RULES = {
    "days_played": HouseRule(
        "attended",
        "Count the days a player came, or all since they joined",
        ("since_joining",),
        asked=4,
    ),
    "money_step": HouseRule("0.01", "The smallest coin", ("1",)),
    "gear_checks": HouseRule(
        "owned", "Owning a tool or weapon is enough, or it must be equipped", ("equipped",)
    ),
    "conversion_cap": HouseRule(
        "100",
        "The most money a player converts in a day",
        read=lambda text, key: read_hundredths(text, key, zero=True),
        asked=1,
    ),
    "youth_bonus": HouseRule(
        "total", "The under-18 formula is the whole award, or comes on top", ("on_top",), asked=2
    ),
    "penalties": HouseRule(
        "points", "Characters and animals cost points, or come off the score", ("score",), asked=3
    ),
}
