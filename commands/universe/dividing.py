"""Dividing loot, or the pay for a shared job."""

from collections.abc import Sequence

from commands.clerk import Clerk
from commands.command import Command, Decision, Draft, Roles
from commands.universe.loan_terms import in_coins
from commands.universe.owning import must_own, transfer
from commands.universe.reading import ANYTHING, describe, read_goods
from commands.universe.trading import may_hand_over
from ledger.errors import NotUnderstoodError
from ledger.forms import Access, Role, argument, form, option
from ledger.lookup import HOLDERS
from ledger.names import Subject
from ledger.postings import MONEY
from ledger.state import State
from ledger.universe.goods import Given
from ledger.wording import listed


@form("divide", example="divide Zed 5 plate, 20 money --among Rex,Bo", access=Access.AGREED)
class Divide(Command):
    """Share goods equally, rounding down. The giver keeps the rest, and may be among those who share."""

    says = (
        "<giver> (DIVIDE | SPLIT | SHARE) [up | out] <goods@giver> [up | out] [equally | evenly] ((among | "
        "amongst | between) [$SELF and <_too=yes>] | with <_too=yes>) <among> [equally | evenly]",
    )

    giver: str = argument("Who has them.", metavar="FROM", suggests=HOLDERS, role=Role.ACTOR)
    goods: str = argument("What is divided.", suggests=ANYTHING, rest=True)
    among: Sequence[str] = option("Who gets a part, as in Rex,Bo.", metavar="WHO", suggests=HOLDERS)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """Whoever shares "with" others has a part too."""
        if "_too" in roles and roles["giver"] not in roles["among"]:
            return roles | {"among": (roles["giver"], *roles["among"])}
        return roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        giver, draft = clerk.find(self.giver, *HOLDERS), Draft(state)
        goods, among = read_goods(clerk, self.goods), self._among(clerk, giver)
        shares = {
            item: in_coins(state, n // len(among)) if item == MONEY else n // len(among)
            for item, n in goods.items()
        }
        each = {item: n for item, n in shares.items() if n}
        if not each:
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f"{describe(state, goods)} among {len(among)} is nothing each.",
                    "Divide more, or `give` it to one.",
                )
            )
        others = [it.id for it in among if it != giver]
        for other in others if each else ():
            draft.add(
                Given(giver.id, other, each, postings=transfer(draft.state, giver.id, other, each))
            )
        handed = {item: n * len(others) for item, n in each.items()}
        rest = {item: left for item, n in goods.items() if (left := n - shares[item] * len(among))}
        checks = (it for other in others for it in may_hand_over(state, giver.id, other, handed))
        breaches = [
            *must_own(state, giver.id, goods),
            *(it for it in checks if it.rule not in ("overdrawn", "not-owned")),
        ]
        return Decision(
            f"{giver.name} divided {describe(state, goods)} among {listed(it.name for it in among)}: "
            f"{describe(state, each)} each."
            + (f" {giver.name} keeps the {describe(state, rest)} left over." if rest else ""),
            draft.events,
            breaches,
        )

    def _among(self, clerk: Clerk, giver: Subject) -> list[Subject]:
        among = [clerk.find(it, *HOLDERS) for it in self.among]
        if twice := next((it for it in among if among.count(it) > 1), None):
            raise NotUnderstoodError(f"{twice.name} is named twice.", "Name each once.")
        if not [it for it in among if it != giver]:
            raise NotUnderstoodError(
                "There is nobody else to share with.", "Name them, as in --among Rex,Bo."
            )
        return among
