"""The disputes in words, read from the state, for the desk and a player's card."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ledger.disputes import DISPUTES, Dispute
from ledger.errors import NotUnderstoodError
from ledger.figures import figure_with_ids
from ledger.names import name_of
from ledger.postings import Id, entry_of
from ledger.state import State
from ledger.universe.people import player_of
from ledger.wording import entries, listed


class Told(NamedTuple):
    name: str
    claimant: str
    claim: str
    matter: str  # The figure and the entries that it is about.
    ruling: str | None


def disputes_of(state: State, player: Id | None = None) -> Iterator[Told]:
    """Give them all, or one player's, newest first. Each is worded only as it is wanted."""
    disputes = sorted(state[DISPUTES].values(), key=lambda it: -entry_of(it.id))
    return (
        Told(
            name_of(state, it.id),
            name_of(state, it.claimant),
            it.claim,
            _matter(state, it),
            it.ruling,
        )
        for it in disputes
        if player in (None, it.claimant, player_of(state, it.claimant))
    )


def _matter(state: State, dispute: Dispute) -> str:
    matters = [entries(dispute.entries)] if dispute.entries else []
    with suppress(NotUnderstoodError):
        matters += [figure_with_ids(state, *dispute.figure).words] if dispute.figure else []
    return listed(matters) if matters else ""
