"""What each player has done, for the term report."""

from ledger.log.postings import Id
from projections.database.views import Rows, Views, grouped

# For each deed, the events that show it, and where in them its doer is named.
_DEEDS = """
    WITH deeds(turn, words, types, paths) AS (VALUES
        (1, 'Mined', ['mined'], ['miner']),
        (2, 'Built or made something', ['built', 'manufactured'], ['maker']),
        (3, 'Bought, sold or swapped', ['traded'], ['giver', 'receiver']),
        (4, 'Put something up for sale', ['listed', 'auction_opened'], ['seller']),
        (5, 'Bid at an auction', ['bid_made'], ['bidder']),
        (6, 'Paid or gave', ['paid', 'given'], ['giver']),
        (7, 'Signed a contract', ['contract_signed'], ['deal.payer', 'deal.payee']),
        (8, 'Lent', ['loan_signed', 'goods_lent'], ['lender']),
        (9, 'Borrowed', ['loan_signed', 'goods_lent'], ['debtor', 'borrower']),
        (10, 'Put money in a bank', ['deposited'], ['saver']),
        (11, 'Took charge of a company or a town', ['executive_appointed'], ['executives[0]']),
        (12, 'Voted', ['ballot_cast'], ['player']),
        (13, 'Turned money into points', ['money_converted'], ['character'])
    ), signs AS (
        SELECT turn, words, type, unnest(paths) AS path FROM (SELECT *, unnest(types) AS type FROM deeds)
    )
    SELECT coalesce(c.player, doer) AS player, words, min(day) AS first_day,
        list(DISTINCT entry ORDER BY entry) AS entries
    FROM (SELECT entry, day, turn, words, data ->> ('$.' || path) AS doer FROM base.events JOIN signs USING (type))
    LEFT JOIN (
        SELECT data ->> 'character' AS doer, data ->> 'player' AS player FROM base.events
        WHERE type = 'character_created'
    ) c USING (doer)
    WHERE doer IS NOT NULL GROUP BY 1, 2, turn ORDER BY turn
"""


def deeds(views: Views) -> dict[Id, Rows]:
    return grouped(views.rows(_DEEDS), "player")
