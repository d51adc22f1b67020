"""Block Universe's pages in the report, and the facts behind them."""

from functools import partial
from typing import Any

from cli.web.html.charts import tint
from cli.web.site.folder import FRONT_PAGE
from cli.web.site.site import Files, Site, plain_page, queried
from cli.web.universe import outlook
from commands.universe.people.players import full
from commands.universe.rulebook.powers import first_in, gear_table
from ledger.log.postings import HELD, WORN
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.goods import ROLES
from projections.general import history
from projections.universe.combat import fights
from projections.universe.days import leaderboard, slip
from projections.universe.debt import loans
from projections.universe.people import characters

_OF_DEBTS = ("debt", "work", "companies", "government")  # The chapters in which one can owe.


def _leaderboard(site: Site) -> str:
    return site.page("leaderboard.html", **leaderboard.leaderboard(site.views, site["stamp"].day))


def _owners(site: Site) -> str:
    return site.page("owners.html", **characters.holdings(site.views))


def _bags(then: State, now: State) -> dict[str, tuple[str, int, bool]]:
    """Give where each goes, how much it takes, and whether it is one of the rulebook's."""
    return {
        name_of(now, id): (WORN if it.worn else HELD, it.holds, then[ROLES][id] != id)
        for id, it in gear_table(then).items()
        if it.holds and first_in(then, then[ROLES][id]) == id
    }


def _fights(site: Site) -> Files:
    def page(it: Any) -> str:
        return site.page("fight.html", it=it, steps=site.lines(site["fight_entries"][it.fight]))

    return {f"fight-{it.fight}.html": partial(page, it) for it in site["fights"]}


FACTS = {
    **queried(
        characters=characters.characters,
        retired=characters.retired,
        owned=characters.owned,
        kept=characters.kept,
        gear=characters.gear,
        deaths=characters.deaths,
        loans=loans.loans,
        owing=loans.owing,
        collateral=loans.collateral,
        paid_in_goods=loans.paid_in_goods,
        lendings=loans.lendings,
        slip=slip.slip,
        fight_entries=partial(history.entries_of, kind="fight"),
        fights=fights.fights,
        blows=fights.blows,
        tolls=fights.tolls,
        exits=fights.exits,
    ),
    "standings": lambda site: leaderboard.standings_on(site.views, site["stamp"].day),
    "colours": lambda site: {
        it.name: tint(n) for n, it in enumerate(characters.players(site.views))
    },
    "player_of": lambda site: {it.name: it.player for it in site["characters"]},
    "open_loans": lambda site: [it for it in site["loans"] if it.status == "open"],
    "how_to_pass": lambda site: site.views.consult(outlook.how_to_pass),
    "on_balance": lambda site: site.views.consult(
        lambda *states: list(outlook.on_balance(*states))
    ),
    "contracts": lambda site: site.views.consult(lambda state, _: outlook.contracts(state)),
    "house_rules": lambda site: site.views.consult(
        lambda state, _: list(outlook.house_rules(state))
    ),
    "bags": lambda site: site.views.consult(_bags),
    "full": lambda site: site.views.consult(lambda state, _: full(state)),
}
PAGES = {
    "index": lambda site: {FRONT_PAGE: partial(_leaderboard, site)},
    "characters": plain_page("characters"),
    "owners": lambda site: {"owners.html": partial(_owners, site)},
    "debts": plain_page("debts"),
    "battles": lambda site: plain_page("battles")(site) if "battles" in site["played"] else {},
    "fight": _fights,
}
TABS = {
    "10": lambda site: ("Leaderboard", "../index.html" if site.live is None else "index.html"),
    "20": lambda site: ("Characters", "characters.html"),
    "30": lambda site: ("Owners", "owners.html"),
    "40": lambda site: ("Debts", "debts.html") if {*site["chapters"]} & {*_OF_DEBTS} else None,
    "50": lambda site: ("Battles", "battles.html") if "battles" in site["played"] else None,
}
PRINTABLES = {
    "characters": (
        "person",
        "Character sheets",
        "One for each living character, with boxes to put carried pieces in.",
    ),
    "slip": ("star", "Settlement slip", "Who hands whom what, and how the last settled day ended."),
    "contracts": (
        "pen",
        "Contracts",
        "The terms of each open loan, job, rent and insurance, what it costs day by day, and lines to sign on.",
        *_OF_DEBTS,
    ),
    "rules": (
        "shield",
        "House rules",
        "The rules in force and the rulings on shares and lending, to pin on the wall.",
    ),
    "log": ("sheet", "Blank log sheet", "For a day when the laptop stays shut."),
}
