"""Reports on LegoVerse."""

MENU = {
    "LegoVerse": {
        "battle list": "projections.legoverse.reports:ListBattles",
        "battle report": "projections.legoverse.reports:BattleReport",
        "veteran list": "projections.legoverse.reports:ListVeterans",
    }
}
