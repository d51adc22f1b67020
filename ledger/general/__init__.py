"""What every game has: the campaign, its players and their characters, days, disputes and corrections."""

from ledger.state.sorts import Sort

SORTS = {
    "player": Sort(),
    "character": Sort(),
    "dispute": Sort("see `dispute list`", ("dispute", "disputes"), is_numbered=True),
}
CONTROLLERS = {"dispute": ".disputes:claimant_of"}
