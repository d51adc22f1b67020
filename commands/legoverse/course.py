"""LegoVerse's week of the course."""

from commands.engine.chapters import Chapter

WEEK = Chapter(
    9,
    "LegoVerse",
    ("army", "battle", "veteran", "catalogue"),
    "Each of you may spend the same points on an army. A tank costs as much as many soldiers, so "
    "whatever you pick, you give up something else. That is what a budget is. Build your army, "
    "and the battle will show whether you chose well.",
    "Build two armies with the same points, one of many weak units and one of a few strong ones. Fight.",
    ("army add, battle start", "Raise an army, and fight a battle"),
    starts="legoverse",
    was_always_shown=True,
)
