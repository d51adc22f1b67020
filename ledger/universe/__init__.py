"""What happens in Abe's Block Universe."""

from ledger.state.sorts import Sort

GAME = 1, "Abe's Block Universe"
SORTS = {
    "planet": Sort(),
    "entity": Sort(topics=("entity", "entities"), reports=("why entity", "statement", "books")),
    "kind": Sort("allow a new kind with `piece allow`"),
    "building": Sort("record it with `build`", ("building", "buildings"), reports=("trace",)),
    "thing": Sort("record it with `manufacture`", reports=("trace",)),
    "animal": Sort(topics=("animal", "animals"), reports=("why health", "trace")),
    "plant": Sort(topics=("plant", "plants"), reports=("trace",)),
    "share": Sort("issue some with `entity shares`", ("share", "shares")),
    "loan": Sort(
        "see `debts --all`",
        ("loan", "loans", "debt", "debts"),
        is_numbered=True,
        reports=("why debt",),
    ),
    "auction": Sort(
        "see `market`", ("auction", "auctions"), is_numbered=True, reports=("why auction",)
    ),
    "contract": Sort(
        "see `contract list`",
        ("contract", "contracts"),
        is_numbered=True,
        reports=("why contract",),
    ),
    "vote": Sort("see `vote list`", ("vote", "votes"), is_numbered=True),
}
CONTROLLERS = {
    "entity": ".entities:controllers",
    "loan": ".debt:sides_of",
    "auction": ".market:seller_at",
    "contract": ".contracts:sides_of",
}
HANDOVERS = ".market:end_listing"
ALIASES = {"air pack": "air tank"}
