"""Who is who in the books, and the words for what money moved for."""

import re
from typing import NamedTuple

from ledger.log.postings import Id
from projections.database.views import Views

FEW_SALES = 3  # A price that rests on fewer says so.
# For each category: what it is when money comes in, when it goes out, and as a change in net worth.
CATEGORIES = {
    "mining": ("Mining", "Mining", "Money mined"),
    "trade": ("Selling", "Buying", "Sales less purchases"),
    "wage": ("Wages", "Wages", "Wages"),
    "rent": ("Rent", "Rent", "Rent"),
    "premium": ("Premiums", "Insurance", "Premiums"),
    "claim": ("Claims", "Claims", "Insurance claims"),
    "allowance": ("Pocket money", "Pocket money", "Allowances"),
    "tax": ("Tax", "Tax", "Tax"),
    "interest": ("Interest", "Interest", "Interest and late fees"),
    "loan": ("Loans", "Loans", "Loans brought in, or made or paid in goods"),
    "savings": ("Savings", "Savings", "Savings"),
    "forgiven": ("Forgiven", "Forgiven", "Debts forgiven"),
    "dividend": ("Dividends", "Dividends", "Dividends"),
    "payment": ("Gifts and payments", "Gifts and payments", "Gifts and payments"),
    "capital": ("Owner and company", "Owner and company", "Paid between owner and company"),
    "conversion": ("Points", "Points", "Turned into points"),
    "inheritance": ("Inherited", "Left to an heir", "Inheritance"),
    "lost": ("Lost", "Lost", "Money lost"),
    "gamemaster": ("The gamemaster", "The gamemaster", "By the gamemaster's word"),
}


class Member(NamedTuple):
    id: Id
    sort: str
    name: str
    player: Id | None  # A character's, or a player's own id.


Cast = dict[Id, Member]


def cast(views: Views) -> Cast:
    """Give all that has a name at this moment."""
    rows = views.table(
        """SELECT id, sort, name, if(sort = 'player', id, c.data ->> 'player') FROM base.names
           LEFT JOIN (FROM base.events WHERE type = 'character_created') c ON id = (c.data ->> 'character')
           WHERE id IN (SELECT id FROM raw.names WHERE base.has_come(day)) ORDER BY lower(name), id"""
    ).rows
    return {it[0]: Member(*it) for it in rows}


def stem(name: str) -> str:
    """Give what sort of thing a name suggests. Car 1 and Zed's Car are both "car"."""
    return re.sub(r"^.*['\u2019]s |[\s\d#-]+$", "", name).lower()
