"""Read a campaign's figures from its state, which is far quicker than opening DuckDB in each test."""

from commands.recorder import transact
from ledger.log.history import in_order_of_play
from ledger.log.postings import GOODS, figure
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import name_of


def owns(game, owner):
    def read(transaction):
        account = transaction.state.account(
            GOODS, Lookup(transaction.state).find(owner, HOLDERS).id
        )
        return {name_of(transaction.state, it): figure(GOODS, it, n) for it, n in account.items()}

    return transact(game.campaign._store, read, dry_run=True)


def played(game, after):
    """Give the day and the first word of each later entry, in the order of recording."""
    statements = in_order_of_play(game.campaign._store.log, game.entries)
    later = sorted((it.entry, it.day, it.command.words.split()[0]) for it in statements)
    return [(day, word) for entry, day, word in later if entry > after]
