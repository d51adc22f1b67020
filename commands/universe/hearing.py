"""What several acts share in making sense of a sentence."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from commands.universe.gear import role_of
from commands.universe.presence import planet_of
from ledger.errors import NotUnderstoodError
from ledger.lookup import HOLDERS
from ledger.names import SUBJECTS, Subject, name_of
from ledger.state import State
from ledger.universe.goods import OWNERS

if TYPE_CHECKING:  # Only a sentence pays for loading this.
    from commands.phrases import Lot


def must_be_said_truly(state: State, who: Subject, planet: Subject | None) -> None:
    """Check where a sentence says that someone is."""
    if planet and (actual := planet_of(state, who.id)) and planet.id != actual:
        raise NotUnderstoodError(
            f"{who.name} is on {name_of(state, actual)}, not {planet.name}.",
            "Say first that they went there.",
        )


def is_just_one(state: State, lots: Sequence["Lot"], *roles: str) -> bool:
    """Say whether goods are single pieces of these roles, as in "with a ladder" or "with a door"."""
    return bool(lots) and all(
        it.item and it.quantity == 1 and role_of(state, it.item) in roles for it in lots
    )


def price_of_all(price: Sequence["Lot"], goods: Sequence["Lot"]) -> tuple["Lot", ...] | None:
    """Give what goods cost at a price for each, if they are a count of one kind."""
    if len(goods) != 1 or not all(isinstance(it.quantity, Decimal) for it in (*goods, *price)):
        return None
    count = Decimal(goods[0].quantity or 0)
    return tuple(it._replace(quantity=Decimal(it.quantity or 0) * count) for it in price)


def owner_of_all(state: State, lots: Sequence["Lot"]) -> Subject | None:
    """Whoever buys or borrows a named thing has it from its owner."""
    owners = {state[OWNERS].get(it.item or "") for it in lots}
    owner = state[SUBJECTS].get(owners.pop() or "") if len(owners) == 1 else None
    return owner if owner and owner.sort in HOLDERS else None
