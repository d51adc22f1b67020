"""Exact chances: to hit, to kill and to dodge, counted over every way that the dice can fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.legoverse.armies.catalogue import D10
from commands.legoverse.battlefield import UNIT, WHICH_BATTLE, Battlefield, find_field, find_group
from commands.legoverse.battles import shots as sighting
from commands.legoverse.battles.attacks import Armed
from commands.legoverse.battles.moves import dodge_limit
from commands.legoverse.battles.shots import (
    Conditions,
    Shot,
    must_be_in_range,
)
from commands.legoverse.battles.volleys import WEAPON_HELP, find_targets, line_of_fire
from ledger.base.answers import Answer, Section, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Number, argument, form, option
from ledger.base.wording import listed
from ledger.legoverse.armies import WEAPON, Unit
from ledger.legoverse.turns import HAND_TO_HAND, SHOOTING
from ledger.state.names import name_key
from ledger.state.records import State


class Chances(NamedTuple):
    shots: list[Shot]  # Each attack, as it would be on the first target.
    any_hit: Fraction
    kills: list[Fraction]  # The chance of exactly 0 kills, of 1, and so on.

    @property
    def any_kill(self) -> Fraction:
        return 1 - self.kills[0]


def odds_of(
    field: Battlefield, line: Sequence[Armed], targets: Sequence[Unit], conditions: Conditions
) -> Chances:
    """Follow a volley, keeping the number of ways to each outcome: its kills, and the harm to the next target."""
    ways, shots, all_miss = Counter({(0, 0): 1}), list[Shot](), Fraction(1)
    for unit, weapon, *_ in line:
        aimed = [
            Shot.aimed(field, unit, weapon, it, conditions) for it in targets[: len(shots) + 1]
        ]
        faces = [it.hitting_faces for it in aimed]
        before, ways = ways, Counter()
        for (kills, harm), many in before.items():
            left = field.points_left(targets[kills]) if kills < len(targets) else None
            hits, more = (0, 0) if left is None else (faces[kills], harm + (weapon.damage or 0))
            ways[kills, harm] += many * (D10 - hits)
            ways[(kills + 1, 0) if left and more >= left else (kills, more)] += many * hits
        ways = +ways
        shots.append(aimed[0])
        all_miss *= 1 - hit_chance(aimed[0])
    spread = [Fraction(0)] * (max(kills for kills, _ in ways) + 1)
    for (kills, _), many in ways.items():
        spread[kills] += Fraction(many, D10 ** len(line))
    return Chances(shots, 1 - all_miss, spread)


def hit_chance(shot: Shot) -> Fraction:
    return Fraction(shot.hitting_faces, D10)


def dodge_chance(field: Battlefield, man: Unit) -> Fraction:
    return Fraction(min(dodge_limit(field, man), D10), D10)


def percent(chance: Fraction) -> str:
    """Write a chance. Only what is certain is 100%, and only what is impossible 0%."""
    rounded = f"{float(chance * 100):.2f}".rstrip("0").removesuffix(".")
    if 0 < chance < 1 and rounded in ("0", "100"):
        return "under 0.01%" if rounded == "0" else "over 99.99%"
    return f"{rounded}%"


def needs(shot: Shot) -> str:
    if shot.is_sure:
        return "no roll"
    return {0: "cannot hit", 1: str(D10), D10: "any roll"}.get(
        shot.hitting_faces, f"{shot.needs} or more"
    )


@form("battle odds", example="battle odds Watch Rex --cover", access=Access.PLAYERS)
class BattleOdds(StateReport):
    """Give the exact chances to hit, to kill and to dodge, and the spread of a volley's kills."""

    unit: str = argument("Which unit or squad attacks.", metavar="UNIT_OR_SQUAD", suggests=UNIT)
    targets: Sequence[str] = argument(
        "Units or squads, as in a volley.", metavar="TARGET", suggests=UNIT
    )
    weapon: str | None = option(WEAPON_HELP, offers=("weapon",), default=None)
    melee: bool = option("Hand to hand. Default: shooting, if they can.", default=False)
    distance: Number | None = sighting.distance()
    cover: bool = sighting.cover()
    point_blank: bool = sighting.point_blank()
    battle: str | None = option(WHICH_BATTLE, default=None, metavar="NAME", suggests=("battle",))

    def answer(self, state: State, clerk: Clerk) -> Answer:
        field = find_field(clerk, self.battle, [self.unit, *self.targets])
        group = find_group(clerk, field, self.unit)
        named = find_targets(clerk, field, self.targets, group)
        for units in (group, named):
            if all(map(field.is_destroyed, units)):
                raise NotUnderstoodError(
                    f"Nothing is left of {listed(map(field.name, units))}.",
                    "`battle status` shows who is standing.",
                )
        targets = [it for it in named if not field.is_destroyed(it)]
        dodges = Table(
            ("man", "dodges_on", "dodge_percent"),
            [
                (
                    field.name(it),
                    f"{min(dodge_limit(field, it), D10)} or less",
                    _exactly(dodge_chance(field, it)),
                )
                for it in targets
                if it.is_man
            ],
            "Dodging a vehicle",
        )
        return Answer([*self._attacks(field, group, targets), *([dodges] if dodges.rows else [])])

    def _attacks(
        self, field: Battlefield, group: list[Unit], targets: list[Unit]
    ) -> Iterator[Section]:
        conditions = sighting.conditions(self, self._phase(group))
        line = line_of_fire(field, group, targets[0], conditions, self.weapon)
        if not line and (
            line := line_of_fire(field, group, targets[0], conditions, self.weapon, now=False)
        ):
            yield "Nobody there can attack again this turn, so these are the odds for the next."
        barred = {it: breach for it in line for breach in must_be_in_range(it.weapon, conditions)}
        yield from dict.fromkeys(it.cause for it in barred.values())
        if not (line := [it for it in line if it not in barred]):
            yield f"{self.unit} has no weapon for that."
            return
        odds, first = odds_of(field, line, targets, conditions), field.name(targets[0])
        to_hit = "to hit at least once" if line[1:] else "to hit"
        yield f"{percent(odds.any_hit)} {to_hit}, and {percent(odds.any_kill)} to destroy {first}."
        yield Table(
            ("unit", "weapon", "needs", "hit_percent", "damage"),
            [
                (
                    field.name(it.unit),
                    it.weapon.name,
                    needs(it),
                    _exactly(hit_chance(it)),
                    it.weapon.damage,
                )
                for it in odds.shots
            ],
            f"Attacks on {first}",
        )
        yield Table(
            ("kills", "percent", "at_least_percent"),
            [
                (n, _exactly(it), _exactly(sum(odds.kills[n:], Fraction(0))))
                for n, it in enumerate(odds.kills)
            ],
            "Kills",
        )

    def _phase(self, group: list[Unit]) -> str:
        meant = (
            it
            for unit in group
            for it in unit.carried(WEAPON)
            if not self.weapon or it.key == name_key(self.weapon)
        )
        return SHOOTING if not self.melee and any(it.range for it in meant) else HAND_TO_HAND


def _exactly(chance: Fraction) -> Decimal:
    """Give a chance in percent, with every digit. Those of D10s always come to an end."""
    places = next(n for n in count() if (chance * 100 * 10**n).denominator == 1)
    return Decimal(f"{chance * 100 * 10**places}e-{places}")
