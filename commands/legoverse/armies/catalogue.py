"""The catalogue: the campaign's own numbers, over a starter set."""

import csv
from collections.abc import Iterator
from functools import cache

import attrs

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, StateReport
from commands.engine.notation import valid_name, within
from ledger.base.answers import Answer, Table
from ledger.base.forms import Access, argument, form, option
from ledger.base.installation import FIXTURES
from ledger.base.wording import counted
from ledger.legoverse.armies import (
    ARMIES,
    CATALOGUE,
    EQUIPMENT,
    MAN,
    MOUNT,
    SECTIONS,
    SKILL,
    WEAPON,
    Listed,
    Listing,
    roster,
)
from ledger.state.names import name_key, unknown_name
from ledger.state.records import State

D10 = 10
MOST = 100_000  # Of any one figure: far above real play.
_FIGURES = ("cost", "move", "hp", "to_hit", "damage", "range", "aim")


@form("catalogue man", example="catalogue man Trooper --move 5 --hp 6 --cost 4")
class ListMan(Command):
    """Put a type of man in the catalogue, or change one."""

    name: str = argument("The type, such as Fighting Man.")
    move: int = option("Inches a turn.", metavar="N")
    hp: int = option("Hit points.", metavar="N")
    cost: int = option("Points, without weapons or equipment.", metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        move, hp = figure(self.move, "--move"), figure(self.hp, "--hp", least=1)
        return _list(state, Listing(MAN, self.name, self.cost, move=move, hp=hp))


@form(
    "catalogue weapon", example="catalogue weapon Zapper --to-hit 6 --damage 4 --cost 2 --range 10"
)
class ListWeapon(Command):
    """Put a weapon in the catalogue, or change one."""

    name: str = argument("The weapon.")
    to_hit: int = option("The least roll of a D10 that hits.", metavar="N")
    damage: int = option("The hit or structure points that a hit takes.", metavar="N")
    cost: int = option("Points.", metavar="N")
    range: int | None = option(
        "How far it shoots. With none, it is for hand to hand.", default=None, metavar="INCHES"
    )
    move: int | None = option(
        "It is heavy, and slows a vehicle by this many inches.", default=None, metavar="N"
    )
    artifact: bool = option("It counts as an artifact.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        weapon = Listing(
            WEAPON,
            self.name,
            self.cost,
            to_hit=within(self.to_hit, 1, D10, "--to-hit"),
            damage=figure(self.damage, "--damage"),
            range=None if self.range is None else figure(self.range, "--range", least=1),
            move=None if self.move is None else figure(self.move, "--move"),
            artifact=self.artifact,
        )
        return _list(state, weapon)


@form("catalogue mount", example="catalogue mount Camel --move 10 --cost 4 --hp 2")
class ListMount(Command):
    """Put an animal to ride or to pull a cart in the catalogue, or change one."""

    name: str = argument("The mount.")
    move: int = option("Inches a turn, when ridden.", metavar="N")
    cost: int = option("Points.", metavar="N")
    hp: int = option("Hit points that it adds to its rider's.", default=0, metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        move, hp = figure(self.move, "--move"), figure(self.hp, "--hp")
        return _list(state, Listing(MOUNT, self.name, self.cost, move=move, hp=hp or None))


@form("", example="")
class _ListBonus(Command):
    """What equipment and skills have in common."""

    name: str = argument("Its name.")
    cost: int = option("Points.", metavar="N")
    hp: int = option("Hit points that it adds.", default=0, metavar="N")
    move: int = option("Inches that it adds. It may be negative.", default=0, metavar="N")
    aim: int = option("What it adds to each roll to hit.", default=0, metavar="N")

    def _listing(self, section: str) -> Listing:
        return Listing(
            section,
            self.name,
            self.cost,
            hp=figure(self.hp, "--hp") or None,
            move=figure(self.move, "--move", least=-MOST) or None,
            aim=within(self.aim, -D10, D10, "--aim") or None,
        )


@form("catalogue equipment", example="catalogue equipment Helmet --cost 1 --hp 1")
class ListEquipment(_ListBonus):
    """Put a piece of equipment in the catalogue, or change one."""

    artifact: bool = option("It counts as an artifact.", default=False)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        return _list(state, attrs.evolve(self._listing(EQUIPMENT), artifact=self.artifact))


@form("catalogue skill", example="catalogue skill Sniper --cost 4 --aim 2")
class ListSkill(_ListBonus):
    """Put a skill in the catalogue, or change one."""

    def decide(self, state: State, clerk: Clerk) -> Decision:
        return _list(state, self._listing(SKILL))


@form("catalogue list", example="catalogue list weapon", access=Access.PLAYERS)
class ShowCatalogue(StateReport):
    """List the men, weapons, mounts, equipment and skills that armies can have."""

    section: str | None = argument("Only this section.", default=None, choices=SECTIONS)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (
                *attrs.astuple(it)[:-1],
                it.artifact or None,
                "own" if it.key in state[CATALOGUE.of(section)] else "starter",
            )
            for section in ([self.section] if self.section else SECTIONS)
            for it in listings(state, section).values()
        ]
        return Answer(
            [
                Table(("section", "name", *_FIGURES, "artifact", "source"), rows),
                "Starter numbers are Brickledger's own, not the rulebook's, whose tables are lost. "
                "An entry of yours replaces a starter one of the same name.",
            ]
        )


def figure(value: int, flag: str, least: int = 0) -> int:
    return within(value, least, MOST, flag)


def listings(state: State, section: str) -> dict[str, Listing]:
    return {**_starter(section), **dict(state[CATALOGUE.of(section)].items())}


def look_up(clerk: Clerk, section: str, name: str) -> Listing:
    """Give a listing. A starter one is kept with the entry, so that no upgrade changes it."""
    key = name_key(name)
    if own := clerk.state[CATALOGUE.of(section)].get(key):
        return own

    def from_starter() -> dict[str, object]:
        if key in _starter(section):
            return attrs.asdict(_starter(section)[key])
        raise unknown_name(
            name,
            "type of man" if section == MAN else section,
            (it.name for it in listings(clerk.state, section).values()),
            f"See `catalogue list {section}`, or add it with `catalogue {section}`.",
        )

    return Listing(**clerk.once(f"starter {section}:{key}", from_starter))  # type: ignore[arg-type]


@cache
def _starter(section: str) -> dict[str, Listing]:
    with (FIXTURES / "starter" / "legoverse.csv").open(encoding="utf-8", newline="") as file:
        found = [
            Listing(
                section,
                row["name"],
                artifact=bool(row["artifact"]),
                **{column: int(row[column]) for column in _FIGURES if row[column]},
            )
            for row in csv.DictReader(file)
            if row["section"] == section
        ]
    return {it.key: it for it in found}


def _list(state: State, typed: Listing) -> Decision:
    it = attrs.evolve(typed, name=valid_name(typed.name), cost=figure(typed.cost, "--cost"))
    what = {MAN: "type of man", WEAPON: "heavy weapon" if it.is_heavy else WEAPON}
    in_use = (had for army in state[ARMIES] for unit in roster(state, army) for had in unit.kit)
    outdated = any((had.section, had.key) == (it.section, it.key) and had != it for had in in_use)
    kept = f"Units that have {it.name} already keep the old numbers, until `army refit`."
    return Decision(
        f"Listed the {what.get(it.section, it.section)} {it.name}: {', '.join(described(it))}.",
        [Listed(it, it.key)],
        warnings=[kept] if outdated else [],
    )


def described(it: Listing) -> Iterator[str]:
    if it.section == WEAPON:
        yield f"ToHit {it.to_hit}, damage {it.damage}"
        yield f"range {it.range}" if it.range else "hand to hand"
    if it.move is not None:
        move = -it.move if it.is_heavy else it.move
        yield f"move {move}" if it.section in (MAN, MOUNT) else f"move {move:+}"
    if it.hp:
        yield f"HP {it.hp}" if it.section == MAN else f"HP {it.hp:+}"
    if it.aim:
        yield f"aim {it.aim:+}"
    if it.artifact:
        yield "an artifact"
    yield counted(it.cost, "point")
