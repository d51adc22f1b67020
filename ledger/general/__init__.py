"""What every game has: the campaign, its players and their characters, days, disputes and corrections."""

from ledger.state.sorts import Sort

SORTS = {
    "player": Sort(reports=("why score", "why converted", "why absent", "books")),
    "character": Sort(
        reports=("statement", "sheet", "why health", "why bills", "why savings", "books")
    ),
    "dispute": Sort("see `dispute list`", ("dispute", "disputes"), is_numbered=True),
}
CONTROLLERS = {"dispute": ".disputes:claimant_of"}
