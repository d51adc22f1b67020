"""Construction and Manufacturing, with editing and dismantling."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties, Roles, UnsaidError
from commands.universe.common.claims import claims_on
from commands.universe.common.gear import is_just_one, must_have, role_of
from commands.universe.common.notation import PARTS, describe, must_list_once, read_goods
from commands.universe.common.ownership import (
    MADE,
    broken_up,
    must_be_allowed,
    must_be_free,
    must_own,
    transfer,
)
from commands.universe.common.presence import CHARACTER, FOR_HELP, Work, must_be_on, must_be_playing
from commands.universe.goods.mines import planet_for
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Role, argument, form, option, quoted
from ledger.base.wording import listed
from ledger.general.items import OWNERS
from ledger.log.postings import BIN, GAMEMASTER, GOODS, Id, Posting
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.goods import (
    BUILDINGS,
    Built,
    Dismantled,
    Edited,
    Goods,
    Manufactured,
    holdings,
)
from ledger.universe.rulebook import species_called

_FEATURES = {"tall": "tall", "enclosed": "enclosed", "door": "with a door"}
_WORKSHOP_RULE = "Manufacturing, it is done in an enclosed building with a moveable door."
_EXISTING = "It was made before the ledger began, so nothing is needed or used up, and WHO may be an entity."


@form(
    "build", example='build Zed Garage --from "8 brick" --enclosed --door', access=Access.ATTESTED
)
class Build(Command):
    """Construct a building or other structure. It takes a tool."""

    says = (
        "<who> (BUILD | CONSTRUCT | ERECT | PUT up) [$SELF] [a | an | the | another | $HIS] [new] "
        "{tall <tall=yes> ; [and] enclosed <enclosed=yes>} [[<_what:word>] $CALLED] <name> "
        "{($FROM | ,) <from@who> ; for <for> ; $WITH_GEAR ; (with | and) [a] [moveable | movable] door "
        "<door=yes> ; [and] "
        "[that is | it is | it 's] (tall <tall=yes> | enclosed <enclosed=yes>)}",
        "<who> USE <from@who> to BUILD [a | an | the] {tall <tall=yes> ; "
        "enclosed <enclosed=yes>} [<_what:word> $CALLED] <name>",
    )

    who: str = argument("The builder.", suggests=CHARACTER, role=Role.ACTOR)
    name: str = argument("What the building is called.")
    from_: str | None = option(
        "The pieces used.", default=None, notation=Notation.GOODS, suggests=PARTS
    )
    tall: bool = option("It is taller than a character, which takes a ladder.", default=False)
    enclosed: bool = option("It is completely enclosed.", default=False)
    door: bool = option("It has a moveable door.", default=False)
    planet: str | None = option(
        "With --existing, where it stands.",
        default=None,
        suggests=("planet",),
        role=Role.GAMEMASTER,
    )
    existing: bool = option(_EXISTING, default=False, role=Role.GAMEMASTER)
    for_: str | None = option(FOR_HELP, default=None, metavar="WHO", suggests=HOLDERS)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """In "from 8 bricks with a door", the door is the building's, and no piece that is used up."""
        return (
            None if is_just_one(state, roles.get("from", ()), "door", "tool", "ladder") else roles
        )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Work.of(clerk, clerk.find(self.who, "character"), self.for_).parties

    def decide(self, state: State, clerk: Clerk) -> Decision:
        maker = clerk.find(self.who, *(HOLDERS if self.existing else CHARACTER))
        work = Work.of(clerk, maker, self.for_)
        parts = read_goods(clerk, self.from_, PARTS)
        it = clerk.name_new("building", self.name, owner=work.owner.name)
        planet = planet_for(clerk, maker.id, self.planet)
        postings = _assembly(state, work.owner.id, it.id, parts, existing=self.existing)
        built = Built(
            it.id, maker.id, planet, self.tall, self.enclosed, self.door, postings=postings
        )
        features = ", ".join(word for key, word in _FEATURES.items() if getattr(self, key))
        return Decision(
            f"{maker.name} {'has' if self.existing else 'built'} {it.name}"
            f"{features and f' ({features})'}{_made_of(state, parts)}{work.for_whom}.",
            [it, built],
            []
            if self.existing
            else [
                *_may_construct(state, work, parts, tall=self.tall),
                *must_be_on(state, maker.id, planet, "the building"),
            ],
        )


@form(
    "manufacture",
    example='manufacture Zed Cart --in Workshop --from "2 wheel, 3 brick"',
    access=Access.ATTESTED,
)
class Manufacture(Command):
    """Make anything that is not a building. It takes a tool and a workshop."""

    says = (
        "<who> (MAKE | MANUFACTURE | CRAFT | ASSEMBLE) [$SELF] [a | an | the | another | $HIS] [new] "
        "[[<_what:word>] $CALLED] <name> {(in | at | inside) <in> ; $WITH_GEAR ; ($FROM | ,) "
        "<from@who> ; for <for> ; [(that | which) "
        "(works | acts | counts)] as <as>}",
        "<who> (BUILD | CONSTRUCT) [a | an | the | another] [new] [<_what:word> $CALLED] "
        "<name> [$FROM <from@who>] (in | inside) <in> [$FROM <from@who>]",
        "<who> USE <from@who> to (MAKE | MANUFACTURE) [a | an | the] [<_what:word> $CALLED] "
        "<name> [(in | at) <in>]",
    )

    who: str = argument("The maker.", suggests=CHARACTER, role=Role.ACTOR)
    name: str = argument("What the thing is called.")
    in_: str | None = option(
        "An enclosed building with a door.",
        default=None,
        metavar="BUILDING",
        suggests=("building",),
    )
    from_: str | None = option(
        "The pieces used.", default=None, notation=Notation.GOODS, suggests=PARTS
    )
    as_: str | None = option(
        "It acts as this kind.", default=None, metavar="KIND", suggests=("kind",)
    )
    existing: bool = option(_EXISTING, default=False, role=Role.GAMEMASTER)
    for_: str | None = option(FOR_HELP, default=None, metavar="WHO", suggests=HOLDERS)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        if (what := roles.get("_what", "")).lower() == "character" or species_called(state, what):
            return None
        if is_just_one(state, roles.get("from", ()), "tool"):
            return None
        if "in" not in roles:
            raise UnsaidError(roles, "in", "In which building?")
        return roles

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Work.of(clerk, clerk.find(self.who, "character"), self.for_).parties

    def decide(self, state: State, clerk: Clerk) -> Decision:
        maker = clerk.find(self.who, *(HOLDERS if self.existing else CHARACTER))
        work = Work.of(clerk, maker, self.for_)
        if self.in_ is None and not self.existing:
            raise NotUnderstoodError("Where was it made?", "Name the building with --in.")
        workshop = None if self.in_ is None else clerk.find(self.in_, "building")
        parts = read_goods(clerk, self.from_, PARTS)
        model = None if self.as_ is None else clerk.find(self.as_, "kind")
        it = clerk.name_new("thing", self.name, owner=work.owner.name)
        made = Manufactured(
            it.id,
            maker.id,
            workshop.id if workshop else None,
            role_of(state, model.id) if model else None,
            postings=_assembly(state, work.owner.id, it.id, parts, existing=self.existing),
        )
        breaches = (
            []
            if self.existing
            else [
                *_may_manufacture(state, work, parts, workshop),
                *must_be_allowed(state, {model.id: 1} if model else {}),
            ]
        )
        return Decision(
            f"{maker.name} {'has' if self.existing else 'manufactured'} {it.name}"
            f"{f' (acting as {model.name})' if model else ''}"
            f"{f' in {workshop.name}' if workshop else ''}{_made_of(state, parts)}{work.for_whom}.",
            [it, made],
            breaches,
        )


@form("edit", example='edit Zed Rover --add "2 brick" --in Workshop', access=Access.ATTESTED)
class Edit(Command):
    """Change a building or a thing, by the same rules as making it.

    Added pieces come from the editor's stock. Removed ones go to the thing's owner.
    """

    says = (
        "<who> (ADD | ATTACH | FIT | PUT) <add@who> (to | on | onto) <thing> [(in | at) <in>]",
        "<who> (REMOVE | TAKE | PULL) <remove> (from | off [of] | out of) <thing> [(in | at) <in>]",
    )

    who: str = argument("Who does the work.", suggests=CHARACTER, role=Role.ACTOR)
    thing: str = argument("The building or thing.", suggests=MADE)
    add: str | None = option(
        "Pieces put on.", default=None, notation=Notation.GOODS, suggests=PARTS
    )
    remove: str | None = option(
        "Pieces taken off.", default=None, notation=Notation.GOODS, suggests=PARTS
    )
    in_: str | None = option(
        "The workshop, for a thing.", default=None, metavar="BUILDING", suggests=("building",)
    )
    tall: bool = option("The building is now taller than a character.", default=False)
    enclosed: bool = option("The building is now completely enclosed.", default=False)
    door: bool = option("The building now has a moveable door.", default=False)
    no_longer: Sequence[str] = option(
        "The building has lost this.", default=(), choices=tuple(_FEATURES)
    )
    for_: str | None = option(FOR_HELP, default=None, metavar="WHO", suggests=HOLDERS)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        work = Work.of(clerk, clerk.find(self.who, "character"), self.for_)
        it, owner = in_the_game(clerk, self.thing)
        lenders = (claim.lender for claim in claims_on(state, it.id) if not claim.loan)
        return Parties([work.worker.id], [work.owner.id, owner, *lenders])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        maker = clerk.find(self.who, "character")
        work = Work.of(clerk, maker, self.for_)
        it, owner = in_the_game(clerk, self.thing)
        added, removed = read_goods(clerk, self.add, PARTS), read_goods(clerk, self.remove, PARTS)
        must_list_once(clerk, added, removed)
        workshop = None if self.in_ is None else clerk.find(self.in_, "building")
        changes = self._changes(state, it, added, removed)
        building = state[BUILDINGS].get(it.id)
        tall, enclosed, door = (
            key not in self.no_longer and (getattr(self, key) or getattr(building, key, False))
            for key in _FEATURES
        )
        if building:
            breaches = [
                *_may_construct(state, work, added, tall=tall or building.tall),
                *must_be_on(state, maker.id, building.planet, it.id),
            ]
        else:
            breaches = [*_may_manufacture(state, work, added, workshop)]
        postings = transfer(state, work.owner.id, it.id, added) + transfer(
            state, it.id, owner, removed
        )
        workshop_id = workshop.id if workshop else None
        return Decision(
            f"{maker.name} edited {it.name}{work.for_whom}: {'; '.join(changes)}.",
            [Edited(it.id, maker.id, workshop_id, tall, enclosed, door, postings=postings)],
            [
                *breaches,
                *must_own(state, it.id, removed),
                *(must_be_free(state, owner, {it.id: 1}) if removed else ()),
            ],
            [*_someone_elses(state, work.owner, it, owner)],
        )

    def _changes(self, state: State, it: Subject, added: Goods, removed: Goods) -> list[str]:
        gained = [word for key, word in _FEATURES.items() if getattr(self, key)]
        lost = [_FEATURES[key] for key in self.no_longer]
        if it.sort != "building" and (gained or lost):
            raise NotUnderstoodError(
                f"{it.name} is not a building.", "Only buildings are tall, enclosed or have a door."
            )
        if any(it.id in lot for _, lot in broken_up(state, it.id, added)):
            raise NotUnderstoodError(
                f"{it.name} cannot be a part of itself.", "Add something else."
            )
        changes = [
            *([f"added {describe(state, added)}"] if added else []),
            *([f"removed {describe(state, removed)}"] if removed else []),
            *([f"now {listed(gained)}"] if gained else []),
            *([f"no longer {listed(lost, 'or')}"] if lost else []),
        ]
        if not changes:
            raise NotUnderstoodError(
                "That changes nothing.", "Say what changed, such as with --add."
            )
        return changes


@form("dismantle", example="dismantle Zed Rover", access=Access.ATTESTED)
class Dismantle(Command):
    """Take a building or a thing apart. Its pieces go to its owner."""

    says = (
        "<who> (DISMANTLE | DISASSEMBLE | SCRAP | (TAKE | PULL | BREAK) apart | BREAK up | "
        "DEMOLISH | (TAKE | KNOCK | TEAR | PULL) down) "
        "[<thing>]",
        "<who> (TAKE | PULL | KNOCK | TEAR) <thing> (apart | down | to (pieces | bits))",
        "<thing> $WAS (DISMANTLE | TAKE apart) by <who>",
    )

    who: str = argument("Who does the work.", suggests=CHARACTER, role=Role.ACTOR)
    thing: str = argument("The building or thing.", suggests=MADE)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(self.who, "character").id], [in_the_game(clerk, self.thing)[1]])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        maker = clerk.find(self.who, "character")
        it, owner = in_the_game(clerk, self.thing)
        parts = holdings(state, it.id)
        postings = transfer(state, it.id, owner, parts) + transfer(state, owner, BIN, {it.id: 1})
        building = state[BUILDINGS].get(it.id)
        salvage = f", and {name_of(state, owner)} got {describe(state, parts)}" if parts else ""
        return Decision(
            f"{maker.name} dismantled {it.name}{salvage}.",
            [Dismantled(it.id, maker.id, postings=postings)],
            [
                *must_be_playing(state, maker.id),
                *(must_be_on(state, maker.id, building.planet, it.id) if building else ()),
                *must_be_free(state, owner, {it.id: 1}),
            ],
            [*_someone_elses(state, maker, it, owner)],
        )


def _assembly(
    state: State, owner: Id, thing: Id, parts: Goods, *, existing: bool
) -> tuple[Posting, ...]:
    whole = Posting(GOODS, BIN, thing, -1), Posting(GOODS, owner, thing, 1)
    return transfer(state, GAMEMASTER if existing else owner, thing, parts) + whole


def _made_of(state: State, parts: Goods) -> str:
    return f" from {describe(state, parts)}" if parts else ""


def in_the_game(clerk: Clerk, name: str) -> tuple[Subject, Id]:
    it = clerk.find(name, *MADE)
    if it.gone:
        raise NotUnderstoodError(
            f"{it.name} has left the game.", f"`trace {quoted(it.name)}` says how."
        )
    return it, clerk.state[OWNERS][it.id]


def _someone_elses(state: State, maker: Subject, it: Subject, owner: Id) -> Iterator[str]:
    if owner != maker.id:
        yield f"{it.name} belongs to {name_of(state, owner)}, not to {maker.name}."


def _may_use(state: State, work: Work, parts: Goods, chapter: str) -> Iterator[Breach]:
    yield from must_be_playing(state, work.worker.id)
    yield from work.breaches(state)
    yield from must_have(state, work.worker.id, "tool", f"{chapter}, it takes a tool.")
    yield from must_be_allowed(state, parts)
    yield from must_own(state, work.owner.id, parts)
    yield from must_be_free(state, work.owner.id, parts)


def _may_construct(state: State, work: Work, parts: Goods, *, tall: bool) -> Iterator[Breach]:
    yield from _may_use(state, work, parts, "Construction")
    if tall:
        rule = "Construction, a structure taller than a character takes a ladder."
        yield from must_have(state, work.worker.id, "ladder", rule)


def _may_manufacture(
    state: State, work: Work, parts: Goods, workshop: Subject | None
) -> Iterator[Breach]:
    yield from _may_use(state, work, parts, "Manufacturing")
    if workshop is None:
        yield Breach(
            "needs-workshop", "No building was named.", _WORKSHOP_RULE, "Name one with --in"
        )
        return
    building = state[BUILDINGS][workshop.id]
    faults = [
        *(["has left the game"] if workshop.gone else []),
        *([] if building.enclosed else ["is not enclosed"]),
        *([] if building.door else ["has no moveable door"]),
    ]
    if faults:
        cause = f"{workshop.name} {listed(faults)}."
        yield Breach(
            "needs-workshop", cause, _WORKSHOP_RULE, "Name another building, or `edit` this one"
        )
    yield from must_be_on(state, work.worker.id, building.planet, workshop.id)
