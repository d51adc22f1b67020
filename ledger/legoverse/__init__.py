"""What happens in LegoVerse."""

from ledger.state.sorts import Sort

GAME = 2, "LegoVerse"
SORTS = {
    "army": Sort(topics=("army", "armies"), reports=("army roster",)),
    "battle": Sort(
        "begin one with `battle start`", ("battle", "battles"), reports=("battle report",)
    ),
    "unit": Sort("see its army's roster", within=("army", "battle")),
}
CONTROLLERS = {"army": ".armies:controllers", "unit": ".armies:controllers"}
