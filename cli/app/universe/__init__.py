"""Block Universe's use cases."""

SHEETS = {
    "roster": ".imports.roster:RosterSheet",
    "holdings": ".imports.holdings:Holdings",
    "loans": ".imports.holdings:Loans",
    "pieces": ".imports.pieces:Pieces",
    "log": ".imports.log:LogSheet",
}
DESCRIPTIONS = {
    "loan": ".cards:describe_loan",
    "contract": ".economy:describe_contract",
    "auction": ".economy:describe_auction",
}
NEWS = ".economy:NEWS"
LISTS = {"ballot": ".economy:ballot_paper", "species": ".cards:species"}
