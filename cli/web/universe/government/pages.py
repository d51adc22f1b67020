"""The voting page, the count on the television, and putting a request to the vote."""

from typing import Any, NamedTuple

from starlette.responses import Response

from cli.app.universe.cards import Card
from cli.web.player.games import Door, Show
from cli.web.player.requests import answering
from cli.web.server.pages import Facts, done
from cli.web.server.routes import GAMEMASTER, PEOPLE, Visit, route
from cli.web.site.site import Site
from cli.web.universe.card import player_page
from commands.universe.common.presence import is_absent
from commands.universe.government.levies import in_words
from commands.universe.government.votes import OpenVote, choices_in_words, tally
from ledger.general.people import PLAYERS
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.log import EntryLog
from ledger.universe.government import Vote, carried_motion, latest_vote, open_vote, taxes_in_force

_LATELY = 6  # For so many entries, the television shows the count.


class Option(NamedTuple):
    label: str
    typed: str
    votes: int


class Poll(NamedTuple):
    vote: Vote
    name: str
    office: str | None
    terms: list[str]  # What the question does not say of its motion.
    options: list[Option]
    voters: int
    may_be_enacted: bool


def poll(state: State) -> Poll | None:
    """Give the latest vote, open or not."""
    if (vote := latest_vote(state)) is None:
        return None
    typed = [*map(Lookup(state).unmistakably, vote.choices)] if vote.office else vote.choices
    return Poll(
        vote,
        name_of(state, vote.id),
        vote.office and name_of(state, vote.office),
        [it for it in (vote.motion.terms if vote.motion else ()) if it not in vote.question],
        [*map(Option, choices_in_words(state), typed, tally(vote))],
        sum(it in vote.ballots or not is_absent(state, it) for it in state[PLAYERS]),
        carried_motion(state) is not None,
    )


def vote_page(visit: Visit) -> Response:
    def gather(card: Card) -> Facts:
        taxes = taxes_in_force(card.state)
        return {"taxes": [(name_of(card.state, it.entity), in_words(it)) for it in taxes]}

    return player_page(visit, "vote", gather)


def put_to_the_vote(visit: Visit) -> Response:
    outcome = "The gamemaster put it to the vote."
    visit.table.requests.replace(answering(visit), outcome, OpenVote.on)
    return done()


def doors(state: State, player: Id) -> list[Door]:
    if (vote := open_vote(state)) is None:
        return []
    is_due = player not in vote.ballots
    return [
        Door(15, "Vote!" if is_due else "Voted", "ballot", "/vote", is_due, is_for_the_actor=True)
    ]


def on_the_screen(state: State, log: EntryLog) -> Show | None:
    vote = latest_vote(state)
    if vote is None or (vote.closed_in and vote.closed_in + _LATELY <= log.length()):
        return None
    headline = f"{vote.question} {vote.result or 'Tap Vote on your card.'}"
    is_over = vote.closed_in is not None
    return Show(60 if is_over else 80, "live/vote-stage.html", poll(state), headline, is_over)


def on_the_slip(site: Site) -> list[Any]:
    query = "FROM vote_results WHERE closed_in = $entry"
    return site.views.rows(query, entry=site["slip"]["settled"].settled_in)


ROUTES = [
    route("GET /vote", vote_page, PEOPLE),
    route("POST /requests/{id}/vote", put_to_the_vote, GAMEMASTER),
]
