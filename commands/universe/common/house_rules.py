"""The house rules for days, money, mines, health, gear and the score."""

from collections.abc import Iterator

from commands.engine.house_rules import NO_LIMIT, HouseRule, of_chapter, percentage, whole
from commands.engine.notation import read_hundredths
from ledger.base.wording import counted
from ledger.general.people import PLAYERS, living_characters
from ledger.state.records import State

_MOST = 1_000_000


def _any_amount(text: str, key: str) -> int:
    return read_hundredths(text, key, zero=True)


def _above_full(state: State, key: str, value: str) -> Iterator[str]:
    book = key.removeprefix("full_")
    living = (it for player in state[PLAYERS] for it in living_characters(state, player))
    if above := sum(state.balance(book, it, book) > int(value) for it in living):
        yield (
            f"{counted(above, 'character has', 'characters have')} more {book} than that, until it is spent. "
            "`adjust` can take it away now."
        )


_OF_MINING = {
    "days_played": HouseRule(
        "attended",
        "Count the days a player came, or all since they joined",
        ("since_joining",),
        worded=("The days that they came", "Every day since they joined"),
        asked=4,
    ),
    "money_step": HouseRule(
        "0.01", "The smallest coin", ("1",), worded=("A hundredth", "A whole coin")
    ),
    "gear_checks": HouseRule(
        "owned",
        "Owning a tool or weapon is enough, or it must be equipped",
        ("equipped",),
        worded=("Owning it is enough", "It must be picked up"),
    ),
    "conversion_cap": HouseRule(
        "100",
        "The most money a player converts in a day",
        read=_any_amount,
        asked=1,
    ),
    "youth_bonus": HouseRule(
        "total",
        "A child's bonus formula is the whole award, or comes on top",
        ("on_top",),
        worded=("It is the whole award", "It comes on top"),
        asked=2,
    ),
    "penalties": HouseRule(
        "points",
        "Characters and animals cost points, or come off the score",
        ("score",),
        worded=("They cost points", "They come off the score"),
        asked=3,
    ),
    "character_cost": HouseRule("10", "The points that a character costs", read=_any_amount),
    "animal_cost": HouseRule(
        "5", "The points that an animal costs", read=_any_amount, chapter="inventions"
    ),
    "plant_cost": HouseRule(
        "0", "The points that each plant costs", read=_any_amount, chapter="inventions"
    ),
    "adult_age": HouseRule("18", "Players younger than this get a bonus", read=whole(0, 130)),
    "youth_rate": HouseRule("10", "Percent of bonus for each year younger", read=percentage()),
    "ranked_after": HouseRule(
        "1", "The days that a player must play to have a rank", read=whole(1, 1000)
    ),
    "mines": HouseRule(
        "unlimited",
        "A mine has all but what is stocked without end, or only that",
        ("scarce",),
        worded=("Mines never run out, unless stocked", "Mines have only what is stocked"),
    ),
    "mining_cap": HouseRule(NO_LIMIT, "The most money a player mines in a day", read=_any_amount),
    "piece_cap": HouseRule(
        NO_LIMIT, "The most pieces a player mines in a day", read=whole(0, _MOST)
    ),
}
_OF_HEALTH = {
    "full_health": HouseRule(
        "100", "A character's full health", read=whole(1, _MOST), doubts=_above_full
    ),
    "full_energy": HouseRule(
        "10", "A character's full energy", read=whole(1, _MOST), doubts=_above_full
    ),
    "tired_move": HouseRule("1", "The health that a move costs at 0 energy", read=whole(0, _MOST)),
    "tired_energy": HouseRule(
        "10", "The health that stands in for each energy lacking", read=whole(0, _MOST)
    ),
    "health_per_rest": HouseRule(
        "10", "A rest gives 1 energy for so much health, less a D10", read=whole(1, _MOST)
    ),
    "rest_outside": HouseRule("50", "Percent of a rest that counts outside", read=percentage(100)),
    "healing_energy": HouseRule("1", "The energy that healing takes", read=whole(0, _MOST)),
    "hands": HouseRule("2", "How many things a character can hold", read=whole(1, 100)),
}
RULES = of_chapter("mining", _OF_MINING) | of_chapter("combat", _OF_HEALTH)
