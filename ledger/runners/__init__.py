"""What happens in Block Runners."""

from ledger.state.sorts import Sort

GAME = 3, "Block Runners"
SORTS = {
    "level": Sort(
        topics=("level", "levels", "puzzle", "puzzles"), reports=("level show", "level ranking")
    ),
    "contest": Sort(
        "begin one with `contest start`", ("contest", "contests"), reports=("contest show",)
    ),
}
