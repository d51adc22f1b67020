"""Pieces: the gamemaster says which are allowed, and may take any away."""

from commands.clerk import Clerk
from commands.command import Command, Decision
from commands.universe.gear import role_of
from commands.universe.owning import must_own, removal
from commands.universe.planets import planet_for
from commands.universe.reading import describe, read_goods
from ledger.events import Event
from ledger.forms import argument, form, option
from ledger.lookup import HOLDERS, ITEMS
from ledger.state import State
from ledger.universe.goods import PiecesRemoved
from ledger.universe.pieces import KINDS, KindAllowed, KindBanned


@form("piece allow", example="piece allow sword --as melee")
class AllowPiece(Command):
    """Allow a new kind of piece, or a banned one again."""

    kind: str = argument("The kind, in the singular.", suggests=("kind",))
    accessory: bool = option("It can be mined without a tool.", default=False)
    as_: str | None = option(
        "It acts as this kind.", default=None, metavar="KIND", suggests=("kind",)
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        events: list[Event] = []
        known = clerk.lookup.exact(self.kind, "world")
        if clerk.once("known", lambda: known is not None and known.sort == "kind"):
            kind = clerk.find(self.kind, "kind")
            id, name = kind.id, kind.name
        else:
            events.append(new := clerk.name_new("kind", self.kind))
            id, name = new.id, new.name
        model = None if self.as_ is None else clerk.find(self.as_, "kind")
        like = state[KINDS].get(model.id if model else id)
        accessory = self.accessory or (like is not None and like.accessory)
        events.append(KindAllowed(id, accessory, role_of(state, like.id) if like else None))
        acting = f", acting as {model.name}" if model else ", as an accessory" * self.accessory
        return Decision(f"The piece {name} is allowed{acting}.", events)


@form("piece ban", example="piece ban laser")
class BanPiece(Command):
    """Ban a kind of piece. Those already owned stay until `piece remove` takes them."""

    kind: str = argument("The kind.", suggests=("kind",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        kind = clerk.find(self.kind, "kind")
        return Decision(f"The piece {kind.name} is banned.", [KindBanned(kind.id)])


@form("piece remove", example="piece remove Zed 2 brick --dirty")
class RemovePieces(Command):
    """Take pieces out of the game, with no compensation."""

    owner: str = argument("Who has them.", suggests=HOLDERS)
    goods: str = argument("What is taken.", suggests=ITEMS, rest=True)
    dirty: bool = option("They are cleaned, and go back to a mine.", default=False)
    planet: str | None = option(
        "Whose mine, if not the owner's planet.", default=None, suggests=("planet",)
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        owner = clerk.find(self.owner, *HOLDERS)
        goods = read_goods(clerk, self.goods)
        mine = planet_for(clerk, owner.id, self.planet) if self.dirty else None
        fate = " to be cleaned and put back in the mine" if self.dirty else " out of the game"
        return Decision(
            f"The gamemaster took {describe(state, goods)} from {owner.name}{fate}.",
            [PiecesRemoved(owner.id, self.dirty, postings=removal(state, owner.id, goods, mine))],
            [*must_own(state, owner.id, goods)],
        )
