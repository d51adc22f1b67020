"""What happens in Abe's Block Universe."""

from ledger.state.sorts import Sort

GAME = 1, "Abe's Block Universe"
SORTS = {
    "planet": Sort(),
    "entity": Sort(topics=("entity", "entities")),
    "kind": Sort("allow a new kind with `piece allow`"),
    "building": Sort("record it with `build`", ("building", "buildings")),
    "thing": Sort("record it with `manufacture`"),
    "animal": Sort(topics=("animal", "animals")),
    "plant": Sort(topics=("plant", "plants")),
    "share": Sort("issue some with `entity shares`", ("share", "shares")),
    "loan": Sort("see `debts --all`", ("loan", "loans", "debt", "debts"), is_numbered=True),
    "auction": Sort("see `market`", ("auction", "auctions"), is_numbered=True),
    "contract": Sort("see `contract list`", ("contract", "contracts"), is_numbered=True),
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
