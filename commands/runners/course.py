"""Block Runners' week of the course."""

from commands.engine.chapters import Chapter

WEEK = Chapter(
    10,
    "Block Runners",
    ("level", "puzzle", "contest"),
    "Your runner must reach the goal, and you have only a few blocks to help. A block that is "
    "placed can never be taken back, so think before you spend one. Anyone can get there with "
    "plenty. Who can do it with the fewest?",
    "Everyone solves the first level. Then design one, and swap with a friend.",
    ("level list, puzzle start", "Choose a puzzle, and play it"),
    starts="runners",
    was_always_shown=True,
)
