"""A player leaves the campaign, and may come back."""

from collections.abc import Iterator

from commands.clerk import Clerk
from commands.command import Command, Decision, Draft, NothingToDoError
from commands.universe.days import arrival
from commands.universe.obligations import claims_of, debts_of, run_by
from ledger.days import RETIRED, PlayerRetired, PlayerReturned, today
from ledger.errors import Breach
from ledger.forms import argument, form
from ledger.lookup import Lookup
from ledger.names import name_of
from ledger.postings import Id
from ledger.state import State
from ledger.universe.people import CHARACTERS_OF, living_characters
from ledger.wording import listed

_RULE = "Days, nobody retires while their characters owe anything or run an entity."


@form("player retire", example="player retire Dad")
class RetirePlayer(Command):
    """Take a player out of the campaign: they are absent from now on, and in no later standings.

    Their past stands, and their characters keep what they own.
    """

    says = ("<name> (RETIRE [from the (game | campaign)] | LEAVE the campaign)",)

    name: str = argument("Which player.", suggests=("player",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player = clerk.find(self.name, "player")
        if player.id in state[RETIRED]:
            clerk.refuse_when_typed(NothingToDoError(f"{player.name} has retired already."))
            return Decision(f"{player.name} had retired already.", [])
        characters = living_characters(state, player.id)
        return Decision(
            f"{player.name} retired from the campaign.",
            [PlayerRetired(player.id)],
            [*_must_be_free_to_go(state, player.id)],
            (
                f"{name_of(state, id)} {claim}, and that stands."
                for id in characters
                for claim in claims_of(state, id)
            ),
        )


@form("player return", example="player return Dad")
class ReturnPlayer(Command):
    """Bring back a player who retired, with their points and days. On an open day, they are present."""

    says = (
        "<name> (COME out of retirement | REJOIN [the (game | campaign)] | (COME back | RETURN) to the campaign)",
    )

    name: str = argument("Which player.", suggests=("player",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, draft = clerk.find(self.name, "player"), Draft(state)
        if player.id not in state[RETIRED]:
            clerk.refuse_when_typed(NothingToDoError(f"{player.name} has not retired."))
            return Decision(f"{player.name} had not retired.", [])
        draft.add(PlayerReturned(player.id))
        summary = f"{player.name} came back to the campaign."
        if not today(state).is_open:
            return Decision(summary, draft.events)
        arrived = arrival(draft.state, player.id, summary)
        return arrived._replace(events=[*draft.events, *arrived.events])


def _must_be_free_to_go(state: State, player: Id) -> Iterator[Breach]:
    debts = [
        f"{name_of(state, id)} {it}"
        for id in state[CHARACTERS_OF.of(player)]
        for it in debts_of(state, id)
    ]
    if debts:
        yield Breach("retiring-in-debt", f"{listed(debts)}.", _RULE, "Settle that first")
    for character in living_characters(state, player):
        for entity in run_by(state, character):
            yield Breach(
                "retiring-in-office",
                f"{name_of(state, character)} runs {name_of(state, entity)}.",
                _RULE,
                "The gamemaster must choose who runs it now, or close it",
                how=f"Use `entity appoint {Lookup(state).to_type(entity)} --executive WHO` first",
            )
