"""Dividing loot, or the pay for a shared job."""

from collections.abc import Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Roles
from commands.universe.common.notation import ANYTHING, describe, read_goods
from commands.universe.common.ownership import must_own, transfer
from commands.universe.common.presence import is_absent
from commands.universe.debt.terms import in_coins
from commands.universe.goods.trades import may_hand_over
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Notation, Role, argument, form, option
from ledger.base.wording import listed
from ledger.general.days import RETIRED
from ledger.general.people import CHARACTERS, is_dead
from ledger.log.postings import MONEY
from ledger.state.lookup import HOLDERS
from ledger.state.names import SUBJECTS, Subject, name_key
from ledger.state.records import State
from ledger.universe.goods import Given

_ALL = (
    "(everyone | everybody | every one | all | us | (all | each) [of] (us | them) | (us | them) all | "
    "all [of] [the] (players | characters | kids))"
)
_OTHERS = "((everyone | everybody) else | [all [of]] the (others | rest [of (us | them)]))"
_AMONG = (
    "[up | out] [equally | evenly] ((among | amongst | between) [$SELF and <_too=yes>] | with <_too=yes>) "
    f"(<among> | ({_ALL} <_all=all> | {_OTHERS} <_all=others>) [here | present] "
    "[(but | except [for] | apart from) (<among> | $SELF <_less=yes>)]) [equally | evenly]"
)
_EVERYONE = ("everyone", "everybody", "all")


@form("divide", example="divide Zed 5 plate, 20 money --among Rex,Bo", access=Access.AGREED)
class Divide(Command):
    """Share goods equally, rounding down. The giver keeps the rest, and may be among those who share."""

    says = (
        f"<giver> (DIVIDE | SPLIT | SHARE) [up | out] <goods@giver> {_AMONG}",
        "(<goods@giver> | <giver> 's <goods@giver>) $WAS (DIVIDE | SPLIT | SHARE) "
        f"{{by <giver>}} {_AMONG} {{by <giver>}}",
    )

    giver: str = argument("Who has them.", metavar="FROM", suggests=HOLDERS, role=Role.ACTOR)
    goods: str = argument("What is divided.", notation=Notation.GOODS, suggests=ANYTHING, rest=True)
    among: Sequence[str] = option(
        "Who gets a part, as in Rex,Bo, or everyone.", metavar="WHO", suggests=HOLDERS
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """Whoever shares "with" others has a part too."""
        giver, named = roles.get("giver"), roles.get("among", ())
        if "_all" in roles:
            # With "with", the giver is one of them even if the others are "everyone else".
            is_out = "_less" in roles or (roles["_all"] == "others" and "_too" not in roles)
            but = (*named, giver) if is_out else named
            return roles | {"among": _everyone(state, but)}
        if giver and "_too" in roles and giver not in named:
            return roles | {"among": (giver, *named)}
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
        among = [it for name in self.among for it in _meant(clerk, name)]
        if twice := next((it for it in among if among.count(it) > 1), None):
            raise NotUnderstoodError(f"{twice.name} is named twice.", "Name each once.")
        if not [it for it in among if it != giver]:
            raise NotUnderstoodError(
                "There is nobody else to share with.", "Name them, as in --among Rex,Bo."
            )
        return among


def _meant(clerk: Clerk, name: str) -> list[Subject]:
    """Who everyone is, like any name, is settled when it is typed."""
    key = "everyone"
    is_a_name = f"world:{name}" in clerk.memo or any(
        clerk.lookup.exact(name, scope) for scope in ("world", "player")
    )
    if name_key(name) not in _EVERYONE or (is_a_name and key not in clerk.memo):
        return [clerk.find(name, *HOLDERS)]
    ids = clerk.once(key, lambda: [it.id for it in _everyone(clerk.state)])
    return [clerk.existing(it, f'One of "{name}"', "character") for it in ids]


def _everyone(state: State, but: Sequence[Subject | None] = ()) -> tuple[Subject, ...]:
    """Give the living characters of the players who are present."""
    here = (
        state[SUBJECTS][it]
        for it in state[CHARACTERS]
        if not (
            is_dead(state, it)
            or is_absent(state, it)
            or state[CHARACTERS][it].player in state[RETIRED]
        )
    )
    if everyone := [it for it in here if it not in but]:
        return tuple(sorted(everyone, key=lambda it: name_key(it.name)))
    raise NotUnderstoodError("That leaves nobody to share with.", "Name those who get a part.")
