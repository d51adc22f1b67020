"""Ideas about earning, spending and risk."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator

from ledger.base.wording import counted
from ledger.log.postings import Id
from projections.database.views import grouped
from projections.universe.books.annals import Annals, Finding, idea
from projections.universe.books.cast import CATEGORIES

_ENOUGH = 10  # Less money than this is not worth remarking on.
_TRADING = ("mining", "trade", "wage", "rent", "premium", "claim", "interest", "tax", "payment")
_OWNING = ("rent", "dividend", "interest")


class Tally:
    """All that one owner has had, and spent, in some categories."""

    def __init__(self) -> None:
        self.came, self.went = Counter[str](), Counter[str]()
        self.entries: list[int] = []


def tallies(
    annals: Annals, categories: Collection[str], whose: Callable[[Id], Id | None]
) -> Iterator[tuple[int, dict[Id, Tally], dict[Id, set[str]]]]:
    """Give each day with every tally so far, and the categories in which each has just moved."""
    so_far = defaultdict[Id, Tally](Tally)
    for day, rows in annals.by_day(it for it in annals.earnings if it.category in categories):
        moved = defaultdict[Id, set[str]](set)
        for it in rows:
            if owner := whose(it.owner):
                tally = so_far[owner]
                tally.came[it.category] += it.came
                tally.went[it.category] += it.went
                tally.entries.append(it.entry)
                moved[owner].add(it.category)
        yield day, so_far, moved


def entities(annals: Annals) -> Callable[[Id], Id | None]:
    return {id: id for id, it in annals.cast.items() if it.sort == "entity"}.get


def _players(annals: Annals) -> Callable[[Id], Id | None]:
    return {id: it.player for id, it in annals.cast.items()}.get


@idea(
    "Profit and loss",
    "A business gains if it earns more than it spends.",
    "How could it earn more, or spend less?",
)
def profit_and_loss(annals: Annals) -> Iterator[Finding]:
    """An entity that levies no tax has both earned and spent, and the two differ."""
    for day, so_far, moved in tallies(annals, _TRADING, entities(annals)):
        for id in moved:
            it = so_far[id]
            came, went = float(it.came.total()), float(it.went.total())
            is_a_loss = went > came
            if is_a_loss and it.went["trade"]:
                continue  # It may only have stocked its shelves.
            if came and went and not it.came["tax"] and abs(came - went) >= _ENOUGH:
                yield Finding(
                    day,
                    (id, is_a_loss),
                    abs(came - went),
                    54,
                    [id],
                    it.entries[:],
                    "{who} has earned {came} and spent {went}. Leaving its goods aside, that is a {result} of {gap}.",
                    {"who": annals.cast[id], "came": came, "went": went, "gap": abs(came - went)}
                    | {"result": "loss" if is_a_loss else "profit"},
                    "" if is_a_loss else None,
                )


@idea(
    "Wages against owning",
    "Some income is pay for work, and some comes from what you own.",
    "Which would you rather live on, and how would you start?",
)
def wages_and_owning(annals: Annals) -> Iterator[Finding]:
    """One player has lived mostly on wages, and another mostly on rent, dividends and interest."""
    for day, so_far, moved in tallies(annals, ("wage", *_OWNING), _players(annals)):
        wages = {id: it.came["wage"] for id, it in so_far.items()}
        rents = {id: it.came.total() - wages[id] for id, it in so_far.items()}
        worker = max(
            (it for it in wages if wages[it] > rents[it]), key=wages.__getitem__, default=""
        )
        owner = max(
            (it for it in rents if rents[it] > wages[it]), key=rents.__getitem__, default=""
        )
        if {worker, owner} & {*moved} and min(wages.get(worker, 0), rents.get(owner, 0)) >= _ENOUGH:
            yield Finding(
                day,
                (worker, owner),
                rents[owner] / wages[worker],
                56,
                [worker, owner],
                [*so_far[worker].entries, *so_far[owner].entries],
                "{worker} has earned {wages} in wages. {owner} has earned {rents} in rent, dividends and interest.",
                {"worker": annals.cast[worker], "owner": annals.cast[owner]}
                | {"wages": wages[worker], "rents": rents[owner]},
                "One player lives mostly on wages, and another mostly on rent, dividends and interest.",
            )


@idea(
    "Saving against spending",
    "Money can be used now or kept for later, but not both.",
    "What is each of them hoping for?",
)
def saving_and_spending(annals: Annals) -> Iterator[Finding]:
    """Of two players with like incomes, one has kept most of it, and the other has used nearly all."""
    for day, so_far, moved in tallies(annals, CATEGORIES, _players(annals)):
        for it in map(
            so_far.__getitem__, moved
        ):  # What goes to and fro is neither earned nor spent.
            both = min(it.came["payment"], it.went["payment"])
            it.came["payment"] -= both
            it.went["payment"] -= both
        incomes = {
            id: came for id, it in so_far.items() if (came := it.came.total()) >= 5 * _ENOUGH
        }
        used = {id: so_far[id].went.total() / came for id, came in incomes.items()}
        saver = min(used, key=used.__getitem__, default="")
        alike = [it for it in used if 0.5 <= incomes[it] / incomes[saver] <= 2]
        spender = max(alike, key=used.__getitem__, default="")
        if day > 1 and {saver, spender} & {*moved} and used[saver] <= 0.4 and used[spender] >= 0.85:
            kept, spent = so_far[saver], so_far[spender]
            yield Finding(
                day,
                (saver, spender),
                1,
                46,
                [saver, spender],
                [*kept.entries, *spent.entries],
                "{saver} has had {had} come in, and has used {little}. {spender} has had {got}, and has used {much}, "
                "of which {points} became points.",
                {"saver": annals.cast[saver], "had": incomes[saver], "little": kept.went.total()}
                | {
                    "spender": annals.cast[spender],
                    "got": incomes[spender],
                    "much": spent.went.total(),
                }
                | {"points": spent.went["conversion"]},
                "One player has kept most of what came in, and another has used nearly all of it.",
            )


@idea(
    "Risk and insurance",
    "A small, sure payment can guard against a large, unsure loss.",
    "Was it a good deal, and could anyone have known beforehand?",
)
def insurance(annals: Annals) -> Iterator[Finding]:
    """A claim was paid, or premiums have been billed on four days with none."""
    for day, so_far, moved in tallies(annals, ("premium", "claim"), lambda id: id):
        for id, categories in moved.items():
            it = so_far[id]
            premiums, claims = float(it.went["premium"]), float(it.came["claim"])
            has_claimed = bool(claims) and "claim" in categories
            if has_claimed or (premiums and not claims and len(it.entries) >= 4):
                yield Finding(
                    day,
                    (id, has_claimed),
                    claims or 1,
                    62 if has_claimed else 40,
                    [id],
                    it.entries[:],
                    "Insurance has cost {who} {premiums}, and has paid out {claims}.",
                    {"who": annals.cast[id], "premiums": premiums, "claims": claims or "nothing"},
                )


@idea(
    "Investing",
    "Those who own shares in a business share its gains.",
    "Should it pay out, or keep the money to grow?",
)
def dividends(annals: Annals) -> Iterator[Finding]:
    for entry, parts in grouped(annals.happenings["dividend_paid"], "entry").items():
        it = parts[0]
        yield Finding(
            it.day,
            it.id,
            it.amount,
            44,
            [it.id, *(part.who for part in parts)],
            [entry],
            "{who} declared a dividend of {amount}, which went to {holders}.",
            {
                "who": annals.cast[it.id],
                "amount": it.amount,
                "holders": counted(len(parts), "shareholder"),
            },
        )


IDEAS = [profit_and_loss, wages_and_owning, saving_and_spending, insurance, dividends]
