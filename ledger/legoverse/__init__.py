"""What happens in LegoVerse."""

from ledger.state.sorts import Sort

GAME = 2, "LegoVerse"
SORTS = {
    "army": Sort(topics=("army", "armies")),
    "battle": Sort("begin one with `battle start`", ("battle", "battles")),
    "unit": Sort("see its army's roster", within=("army", "battle")),
}
CONTROLLERS = {"army": ".armies:controllers", "unit": ".armies:controllers"}
