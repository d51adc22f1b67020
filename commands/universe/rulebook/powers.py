"""What a piece can do: stating it, saying it, and comparing it with what there is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, StateReport
from commands.engine.house_rules import house_rule
from commands.engine.notation import within
from commands.universe.common.gear import role_of
from commands.universe.common.tables import LADDER, read_die, stepped
from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Role, form, option
from ledger.base.wording import counted, listed
from ledger.log.postings import Id, entry_of
from ledger.state.names import name_key, name_of
from ledger.state.records import State
from ledger.universe.goods import ACTING_AS, KINDS, ROLES
from ledger.universe.rulebook import (
    ALL_ROUND,
    FRONT,
    GUARDS,
    INVENTORS,
    Invented,
    Powers,
    powers_of,
)

NONE = "none"
PICTURES = (
    *("star", "horn", "paw", "wing", "fish", "wave", "plant", "heart", "moon", "burst", "swords", "bow"),
    *("target", "wand", "pick", "shield", "helmet", "cape", "umbrella", "bag", "gift", "potion", "rocket"),
    *("tank", "key", "cog", "flag", "screen", "brick", "plate", "tile", "slope", "wheel", "door", "window"),
    "ladder",
)  # fmt: skip
_MOST_HELD, _FURTHEST, _MOST_HEALED = 100, 10_000, 1_000_000
_NAMED = 3  # Of those that are alike.


@form("", example="")
class Invention(Command):
    """Whatever a player may think up. It changes the game for all, so the gamemaster decides."""

    is_a_motion = is_a_contract = True

    picture: str | None = option(
        "How it is shown.", default=None, metavar="NAME", choices=(*PICTURES, NONE), kw_only=True
    )
    inventor: str | None = option(
        "Who thought of it, if it is new.",
        default=None,
        metavar="PLAYER",
        suggests=("player",),
        role=Role.ACTOR,
        kw_only=True,
    )

    def asked_by(self, player: str) -> "Invention":
        return self.replace(inventor=player)

    def _credit(self, clerk: Clerk, invention: str, *, is_new: bool) -> tuple[list[Invented], str]:
        inventor = self.inventor and clerk.find(self.inventor, "player")
        if not (inventor and is_new):
            return [], ""
        return [Invented(invention, inventor.id)], f" {inventor.name} invented it."


@form("", example="")
class Empowering(Invention):
    attack: str | None = option(
        "It is a weapon with this die, or none.", default=None, metavar="DIE", kw_only=True
    )
    range: int | None = option(
        "How far it attacks. Default: 1.", default=None, metavar="INCHES", kw_only=True
    )
    uses: str | None = option(
        "Each attack uses up one of this kind, or none.",
        default=None,
        metavar="KIND",
        suggests=("kind",),
        kw_only=True,
    )
    defence: int | None = option(
        "It makes a defence so many dice higher.", default=None, metavar="STEPS", kw_only=True
    )
    guards: str | None = option(
        "Where it defends. Default: all round.", default=None, choices=GUARDS, kw_only=True
    )
    holds: int | None = option(
        "It is a bag for so many items.", default=None, metavar="N", kw_only=True
    )
    heals: int | None = option(
        "It is a medicine for so much health.", default=None, metavar="N", kw_only=True
    )
    worn: bool = option(
        "It is worn, as whatever defends is by default.", default=False, kw_only=True
    )
    held: bool = option("It is held, and not worn.", default=False, kw_only=True)

    def _powers(self, clerk: Clerk, it: Powers, own_name: str, own_role: str) -> Powers:
        """Change only what is stated."""
        if self.worn and self.held:
            raise NotUnderstoodError("A piece is either worn or held.", "Give only one.")
        if self.attack is not None:
            is_none = name_key(self.attack) == NONE
            it = (
                evolve(it, attack=0, range=1, uses=None)
                if is_none
                else evolve(it, attack=read_die(self.attack, "--attack"))
            )
        if self.range is not None:
            it = evolve(it, range=within(self.range, 1, _FURTHEST, "--range"))
        if self.uses is not None:
            it = evolve(it, uses=_ammunition(clerk, self.uses, own_name, own_role))
        if not it.attack and (it.range > 1 or it.uses):
            raise NotUnderstoodError(
                "Only a weapon has a range, or uses something up.", "Give it a die with --attack."
            )
        if self.defence is not None:
            steps = within(self.defence, 0, len(LADDER) - 1, "--defence")
            it = evolve(it, defence=steps, worn=it.worn or (steps > 0 and not it.defence))
        if self.holds is not None:
            it = evolve(it, holds=within(self.holds, 0, _MOST_HELD, "--holds"))
        if self.heals is not None:
            it = evolve(it, heals=within(self.heals, 0, _MOST_HEALED, "--heals"))
        picture = None if self.picture == NONE else self.picture or it.picture
        return evolve(
            it,
            guards=self.guards or it.guards,
            worn=self.worn or (it.worn and not self.held),
            picture=picture,
        )


def _ammunition(clerk: Clerk, typed: str, own_name: str, own_role: str) -> str | None:
    if name_key(typed) in (NONE, name_key(own_name)):
        return None if name_key(typed) == NONE else own_role
    kind = clerk.find(typed, "kind").id
    return role_of(clerk.state, kind) or kind


def in_order(ids: Iterable[Id]) -> list[Id]:
    """Give the oldest first."""
    return sorted(ids, key=lambda it: (entry_of(it), len(it), it))


def first_in(state: State, role: str) -> Id:
    """Give the kind whose role it is. The rest only act as it."""
    return next(iter(in_order(state[ACTING_AS.of(role)])), role)


def in_words(state: State, it: Powers) -> str:
    """Write `attacks with a D8 up to 24 inches, using up a pebble`."""
    side = (
        ""
        if it.guards == ALL_ROUND
        else f" from {'the front' if it.guards == FRONT else it.guards}"
    )
    parts = (
        f"attacks with a D{it.attack} up to {counted(it.range, 'inch', 'inches')}" * bool(it.attack)
        + (f", using up 1 {name_of(state, first_in(state, it.uses))}" if it.uses else ""),
        f"defends {counted(it.defence, 'die', 'dice')} higher{side}" * bool(it.defence),
        f"holds {counted(it.holds, 'item')}" * bool(it.holds),
        f"heals {it.heals}" * bool(it.heals),
        "is worn" * it.worn,
    )
    said = [*filter(None, parts)]
    return listed(said) if said else ""


def gear_table(state: State) -> dict[Id, Powers]:
    """Give each kind that is allowed and can do something, the oldest first."""
    kinds = (it for it in in_order(state[ROLES]) if (kind := state[KINDS].get(it)) and kind.allowed)
    return {
        id: it
        for id in kinds
        if (it := powers_of(state, id)).is_any or it.worn or id in state[INVENTORS]
    }


def beats(die: int, other: int) -> str:
    """Say exactly how often one die rolls higher than another: `7 times in 10`."""
    chance = Fraction(sum(min(roll - 1, other) for roll in range(1, die + 1)), die * other)
    return f"{counted(chance.numerator, 'time')} in {chance.denominator}"


def against(die: int, rivals: Iterable[tuple[str, int]]) -> Iterator[str]:
    """Compare a die with those of some names."""
    alike = defaultdict[int, list[str]](list)
    for name, other in rivals:
        alike[other].append(name)
    for other, names in sorted(alike.items()):
        yield f"It beats {listed(names[:_NAMED], 'or')} (D{other}) {beats(die, other)}."


def comparison(state: State, id: Id, it: Powers) -> Iterator[str]:
    others = (
        {name_of(state, each): own for each, own in gear_table(state).items() if each != id}
        if it.is_any
        else {}
    )
    bare = int(house_rule(state, "unarmed_die")[1:])

    def best(field: str, verb: str) -> str:
        name = max(others, key=lambda name: getattr(others[name], field), default="")
        most = name and getattr(others[name], field)
        return f"The most that anything else {verb} is {most}, which is {name}." if most else ""

    if it.attack:
        arms = [(name, each.attack) for name, each in others.items() if each.attack]
        yield from against(it.attack, [("bare hands", bare), *arms])
        yield best("range", "reaches, in inches,")
    if it.defence:
        name = min(
            (name for name in others if others[name].attack),
            key=lambda name: abs(others[name].attack - 10),
            default="",
        )
        die = others[name].attack if name else bare
        yield (
            f"Against it, {name or 'a bare hand'} (D{die}) hits {beats(die, stepped(bare, it.defence))}. "
            f"With no defence, that is {beats(die, bare)}."
        )
        yield best("defence", "defends, in dice,")
    yield best("holds", "holds") * bool(it.holds)
    yield best("heals", "heals") * bool(it.heals)


def inventor_of(state: State, invention: str) -> str | None:
    inventor = state[INVENTORS].get(invention)
    return inventor and name_of(state, inventor)


@form("piece list", example="piece list", access=Access.PLAYERS)
class ListPieces(StateReport):
    """List the weapons, gear, bags and medicine, with what each can do."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (name_of(state, id), in_words(state, it), inventor_of(state, id))
            for id, it in gear_table(state).items()
        ]
        return Answer(
            [Table(("kind", "what_it_does", "inventor"), rows, empty="No piece has a power.")]
        )
