"""Entities: owners that are not characters. Each has an executive."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_in_the_campaign
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, argument, form, option
from ledger.base.wording import listed
from ledger.log.postings import Id
from ledger.state.lookup import HOLDERS
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.entities import ENTITIES, ExecutiveAppointed


@form("", example="")
class _Appointing(Command):
    name: str = argument("The entity's name.", suggests=("entity",))
    executive: str | None = option(
        "A character or entity runs it.", default=None, metavar="WHO", suggests=HOLDERS
    )
    council: Sequence[str] = option(
        "A council runs it. Give this once for each member.",
        default=(),
        metavar="WHO",
        suggests=CHARACTER,
    )
    arrangement: str | None = option("It is run as these words say.", default=None, metavar="TEXT")

    def _appoint(self, clerk: Clerk, entity: Id) -> tuple[ExecutiveAppointed, str, list[Breach]]:
        arrangement = (self.arrangement or "").strip() or None
        if (self.executive is not None) + bool(self.council) + bool(arrangement) != 1:
            raise NotUnderstoodError(
                "An entity has exactly one executive.",
                "Give one of --executive WHO, --council WHO (for each member) or --arrangement TEXT.",
            )
        chosen = [clerk.find(member, "character") for member in self.council]
        chosen += [] if self.executive is None else [clerk.find(self.executive, *HOLDERS)]
        names = {subject.id: subject.name for subject in chosen}
        run_by = (
            f"a council of {listed(names.values())}" if self.council else listed(names.values())
        )
        return (
            ExecutiveAppointed(entity, tuple(names), bool(self.council), arrangement),
            f"this arrangement: {arrangement}" if arrangement else run_by,
            [*may_run(clerk.state, entity, tuple(names))],
        )


@form("entity add", example='entity add "Zed & Co" --executive Zed', access=Access.ATTESTED)
class AddEntity(_Appointing):
    """Found a company, bank or club that can own, trade, lend and borrow."""

    says = (
        "<executive> (founded | founds | START | OPEN | SET up | FORM | CREATE) (a | an) [new] "
        "(company | business | bank | shop | club | entity) $CALLED <name:new>",
        "<executive> founded [the] <name:new>",
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties(self._appoint(clerk, "")[0].executives)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        entity = clerk.name_new("entity", self.name)
        appointed, run_by, breaches = self._appoint(clerk, entity.id)
        return Decision(
            f"{entity.name} was founded, run by {run_by}.", [entity, appointed], breaches
        )


@form("entity appoint", example="entity appoint Bank --council Zed --council Bo")
class Appoint(_Appointing):
    """Give an entity a new executive."""

    def decide(self, state: State, clerk: Clerk) -> Decision:
        entity = clerk.find(self.name, "entity")
        appointed, run_by, breaches = self._appoint(clerk, entity.id)
        breaches += must_be_alive(state, entity.id)
        return Decision(f"{entity.name} is now run by {run_by}.", [appointed], breaches)


def may_run(state: State, entity: Id, executives: Sequence[Id]) -> Iterator[Breach]:
    for check in (must_be_alive, must_be_in_the_campaign):
        yield from (breach for id in executives for breach in check(state, id))
    for id in executives:
        yield from _must_not_control_itself(state, entity, [id])


def _must_not_control_itself(
    state: State, entity: Id, executives: Sequence[Id]
) -> Iterator[Breach]:
    chain = [entity]
    while len(executives) == 1 and executives[0] in state[ENTITIES] and executives[0] not in chain:
        chain.append(executives[0])
        executives = state[ENTITIES][executives[0]].executives
    if tuple(executives) == (entity,):
        first, *rest = (name_of(state, link) for link in (*chain, entity))
        yield Breach(
            "controls-itself",
            f"{first} would be run by {', which is run by '.join(rest)}.",
            "Entities, none may control itself through any chain.",
            "Choose another executive",
        )
