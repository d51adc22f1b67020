"""Pieces: the gamemaster says which are allowed, and may take any away."""

import re
from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft
from commands.engine.notation import free_name
from commands.universe.common.gear import role_of
from commands.universe.common.notation import describe, read_goods
from commands.universe.common.ownership import must_own, removal
from commands.universe.goods.mines import planet_for
from commands.universe.rulebook.powers import Empowering, comparison, first_in, in_words
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Heading, Notation, argument, form, option
from ledger.base.wording import counted, listed
from ledger.general.items import UNNAMED
from ledger.log.events import Event
from ledger.state.lookup import HOLDERS, ITEMS, Lookup
from ledger.state.names import Named, Subject, name_key, name_of, named
from ledger.state.records import State
from ledger.universe.goods import KINDS, KindAllowed, KindBanned, KindNumbered, PiecesRemoved
from ledger.universe.rulebook import (
    NO_POWERS,
    POWERS,
    Powers,
    PowersSet,
    powers_of,
)

PART_NUMBER = re.compile(r'[^\s,="]{1,40}')
_NAMED_IN_A_SUMMARY = 3
_POWERLESS = "has no power"


@form(
    "piece allow",
    example="piece allow slingshot --attack D8 --range 24",
    access=Access.ATTESTED,
    heading=Heading.SET_UP,
)
class AllowPiece(Empowering):
    """Allow a new kind of piece, or a banned one again, or change what one can do.

    Of a known kind, it changes only what it states. One with a power is an accessory.
    """

    says = (
        "<inventor> INVENT (a | an) [new] (piece | weapon) $CALLED <kind:new> "
        "[[that attacks] with (a | an) <attack:word>]",
    )

    incidental = ("number",)  # Catalogues were once read without these.

    kind: str = argument("The kind, in the singular.", suggests=("kind",))
    accessory: bool = option("It can be mined without a tool.", default=False)
    as_: str | None = option(
        "It acts as this kind.", default=None, metavar="KIND", suggests=("kind",)
    )
    number: str | None = option("Its part number, which then finds it too.", default=None)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        draft = Draft(state)
        draft.add(*self.decide(state, clerk).events)
        id = next(it.kind for it in draft.events if isinstance(it, KindAllowed))
        it, known = powers_of(draft.state, id), state[KINDS].get(id)
        verb = "Invent" if known is None else "Change" if known.allowed else "Lift the ban on"
        proposal = f"{verb} the {name_of(draft.state, id)}: it {_does(draft.state, it)}."
        was = f"There is one already, which {_does(state, powers_of(state, id))}." * bool(known)
        return [proposal, *filter(None, (was, *comparison(state, id, it)))]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        listing = _Listing(clerk)
        known = clerk.lookup.exact(self.kind, "world")
        if clerk.once("known", lambda: known is not None and known.sort == "kind"):
            kind = listing.numbered(clerk.find(self.kind, "kind"), self.number)
        else:
            kind = listing.new(self.kind, self.number)
        id, name, draft = kind.id, kind.name, Draft(state)
        model = None if self.as_ is None else clerk.find(self.as_, "kind")
        like = state[KINDS].get(model.id if model else id)
        role = role_of(state, like.id) if like else None
        usual = powers_of(state, like.id) if like else NO_POWERS
        powers = self._powers(clerk, usual, name, role or id)
        role = role or (id if powers != NO_POWERS else None)
        if powers.is_any and id not in state[KINDS] and clerk.is_typed:
            _must_not_be_a_plural(clerk, name)
        accessory = self.accessory or powers.is_any or (like is not None and like.accessory)
        draft.add(*listing.events, KindAllowed(id, accessory, role))
        if is_changed := powers != powers_of(draft.state, id):
            is_its_own = role is not None and first_in(draft.state, role) == id
            draft.add(
                PowersSet(role if role and is_its_own and id not in state[POWERS] else id, powers)
            )
        credit, thanks = self._credit(clerk, id, is_new=id not in state[KINDS])
        acting = f", acting as {model.name}" if model else ", as an accessory" * self.accessory
        again = " again" * (id in state[KINDS] and not state[KINDS][id].allowed)
        does, did = _does(draft.state, powers), _does(state, powers_of(state, id))
        change = f" It {does}." + f" The old one {did}." * (
            id in state[KINDS] and did != _POWERLESS
        )
        return Decision(
            f"The piece {name} is allowed{again}{acting}.{change * (does != did)}{thanks}",
            [*draft.events, *credit],
            warnings=listing.warnings,
            details=lambda after: comparison(after, id, powers) if is_changed else (),
        )


def _does(state: State, it: Powers) -> str:
    return in_words(state, it) or _POWERLESS


def _must_not_be_a_plural(clerk: Clerk, name: str) -> None:
    """Or else whoever mined 5 bricks would get 5 of the invention."""
    for one in clerk.lookup.singulars(name):
        raise NotUnderstoodError(
            f'"{name}" already means more than one {clerk.lookup.name(one)}.',
            "Choose another name.",
        )


@form(
    "piece catalogue",
    example='piece catalogue "3001=Brick 2 x 4" "3020=Plate 2 x 4" cape',
    heading=Heading.SET_UP,
)
class CataloguePieces(Command):
    """Allow many kinds in one entry. One that is known already only gains its part number."""

    kinds: Sequence[str] = argument("Each kind, as NAME or NUMBER=NAME.", metavar="KIND")
    accessory: bool = option("The new ones can be mined without a tool.", default=False)

    @staticmethod
    def word(name: str, number: str | None) -> str:
        return f"{number or ''}={name}" if number or "=" in name else name

    def singly(self) -> Iterator[Command]:
        return (AllowPiece(name, accessory=self.accessory) for name, _ in self.each())

    def each(self) -> list[tuple[str, str | None]]:
        """Give each kind's name and part number."""
        halves = (word.partition("=") for word in self.kinds)
        return [
            (name, first or None) if is_split else (first, None) for first, is_split, name in halves
        ]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        listing, kinds = _Listing(clerk), self.each()
        found = ((name, clerk.lookup.exact(name, "world")) for name, _ in kinds)
        known = clerk.once(
            "known", lambda: {n: it.id for n, it in found if it and it.sort == "kind"}
        )
        met: dict[str, Subject | Named] = {}
        for name, number in kinds:
            key = name_key(name)
            if kind := met.get(key) or (
                name in known and clerk.existing(known[name], name, "kind")
            ):
                met[key] = listing.numbered(kind, number)
                continue
            met[key] = kind = listing.new(name, number)
            if kind.id not in listing.renamed:
                listing.events.append(KindAllowed(kind.id, self.accessory, None))
        names = [it.name for it in met.values()]
        if others := names[_NAMED_IN_A_SUMMARY:]:
            names[_NAMED_IN_A_SUMMARY:] = [counted(len(others), "other kind")]
        summary = f"The catalogue of pieces lists {listed(names)}."
        return Decision(summary, listing.events, warnings=listing.warnings)


class _Listing:
    """Gives kinds their names and part numbers. A number stays with the first kind to have it."""

    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self._lookup = Lookup(clerk.state)
        self._holders: dict[str, Subject | Named] = {}
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self.renamed: set[str] = set()

    def new(self, name: str, number: str | None) -> Subject | Named:
        """Name a new kind, or else the one that has been known only by this number."""
        holder = self._holder(number) if number else None
        if holder and name_key(holder.name) == name_key(f"{UNNAMED}{number}"):
            kind = named(holder.id, "kind", free_name(self._clerk.state, name, "world"))
            self._holders[name_key(number or "")] = kind
            self.renamed.add(kind.id)
        else:
            kind = self._clerk.name_new("kind", name)
        self.events.append(kind)
        return self.numbered(kind, number)

    def numbered(self, kind: Subject | Named, number: str | None) -> Subject | Named:
        if number is None:
            return kind
        if not PART_NUMBER.fullmatch(number):
            raise NotUnderstoodError(
                f'"{number[:40]}" is not a part number.', "Write it as one word, such as 3070b."
            )
        if (holder := self._holder(number)) is None:
            self._holders[name_key(number)] = kind
            self.events.append(KindNumbered(kind.id, number))
        elif holder.id != kind.id:
            self.warnings.append(f"Part number {number} stays with {holder.name}.")
        return kind

    def _holder(self, number: str) -> Subject | Named | None:
        return self._holders.get(name_key(number)) or self._lookup.part(number)


@form("piece ban", example="piece ban laser", heading=Heading.SET_UP)
class BanPiece(Command):
    """Ban a kind of piece. Those already owned stay until `piece remove` takes them."""

    kind: str = argument("The kind.", suggests=("kind",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        kind = clerk.find(self.kind, "kind")
        return Decision(f"The piece {kind.name} is banned.", [KindBanned(kind.id)])


@form("piece remove", example="piece remove Zed 2 brick --dirty", heading=Heading.SET_UP)
class RemovePieces(Command):
    """Take pieces out of the game, with no compensation."""

    owner: str = argument("Who has them.", suggests=HOLDERS)
    goods: str = argument("What is taken.", notation=Notation.GOODS, suggests=ITEMS, rest=True)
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
