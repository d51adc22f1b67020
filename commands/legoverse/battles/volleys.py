"""A whole squad attacks in one entry, or a vehicle with all its weapons."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft, Parties
from commands.engine.notation import read_rolls, within
from commands.legoverse.armies.catalogue import D10
from commands.legoverse.armies.costs import points_word
from commands.legoverse.battlefield import (
    UNIT,
    Battlefield,
    InBattle,
    blow_by,
    find_group,
    must_be_here,
)
from commands.legoverse.battles import shots as sighting
from commands.legoverse.battles.attacks import (
    PAST_TENSES,
    Armed,
    attacks_with,
    must_be_ready,
    roll_in_volley,
)
from commands.legoverse.battles.shots import (
    Conditions,
    Shot,
    after_losses,
    doubts_about,
    must_be_in_range,
    reach_of,
    take_shot,
)
from commands.legoverse.goes import VERBS, goes_lost, phase_of, ready_weapons, take_go, what_next
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Number, argument, form, option
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import WEAPON, Listing, Unit
from ledger.legoverse.battles import UnitDestroyed
from ledger.legoverse.turns import HAND_TO_HAND, SHOOTING, WeaponUsed
from ledger.log.entries import EntryStatement
from ledger.state.names import name_key
from ledger.state.records import State

WEAPON_HELP = "What those who have it use. Default: each man's best."


def line_of_fire(
    field: Battlefield,
    group: Sequence[Unit],
    target: Unit,
    conditions: Conditions,
    chosen: str | None = None,
    *,
    now: bool = True,
) -> list[Armed]:
    """Give the attacks that a group can make `now`, or else in a new turn, in their order."""

    def worth(unit: Unit, weapon: Listing) -> tuple[bool, bool, int]:
        faces = Shot.aimed(field, unit, weapon, target, conditions).hitting_faces
        reaches = (conditions.distance or 0) <= reach_of(weapon)
        return weapon.key == key, reaches, faces * (weapon.damage or 0)

    key, phase, line = name_key(chosen or ""), conditions.phase, list[Armed]()
    if chosen and not any(
        it.key == key and phase_of(it) == phase for unit in group for it in unit.carried(WEAPON)
    ):
        raise NotUnderstoodError(
            f'Nobody there has a weapon called "{chosen}" for {phase}.',
            "`battle status` shows who has what.",
        )
    for unit in (it for it in group if not field.is_destroyed(it)):
        weapons = ready_weapons(field, unit, phase) if now else _weapons_for(unit, phase)
        if unit.is_man:
            weapons = sorted(weapons, key=lambda it: worth(unit, it), reverse=True)[:1]
        elif chosen:
            weapons = [it for it in weapons if it.key == key]
        line += attacks_with(unit, weapons)
    return line


def find_targets(
    clerk: Clerk, field: Battlefield, texts: Sequence[str], group: Sequence[Unit]
) -> list[Unit]:
    """Give the targets in order. A squad stands for those of its men who have not been named yet."""
    targets = {it.id: it for text in texts for it in find_group(clerk, field, text)}
    if not targets:
        raise NotUnderstoodError("No target was named.", "Name a unit or a squad to attack.")
    if own := next((it for it in group if it.id in targets), None):
        raise NotUnderstoodError(
            f"{field.name(own)} is among the attackers.", "Name other targets."
        )
    return list(targets.values())


@form("", example="")
class _Together(InBattle):
    """What a volley and a melee have in common."""

    phase: ClassVar[str]

    squad: str = argument("Which squad attacks. A vehicle uses all its weapons.", suggests=UNIT)
    targets: Sequence[str] = argument(
        "Units or squads. Each attack is on the first still standing.",
        metavar="TARGET",
        suggests=UNIT,
    )
    rolls: str | None = option(
        "A D10 for each attack, in the squad's order. Default: the ledger rolls.",
        default=None,
        metavar="N,N,...",
    )
    weapon: str | None = option(WEAPON_HELP, offers=("weapon",), default=None)
    distance: Number | None = sighting.distance()
    cover: bool = sighting.cover()
    point_blank: bool = sighting.point_blank()

    def dice_of(self, statement: EntryStatement) -> Data:
        """An attack that needed no die still has its place."""
        shots = (it for it in statement.events if isinstance(it, WeaponUsed))
        return {"rolls": ",".join(str(it.roll or "") for it in shots).rstrip(",") or None}

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, self.squad, *self.targets), [self.squad])

    def asks_first(self, state: State, clerk: Clerk) -> str | None:
        field = self.field(clerk, self.squad, *self.targets)
        return goes_lost(field, find_group(clerk, field, self.squad)[0].army, self.phase)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.squad, *self.targets)
        group = find_group(clerk, field, self.squad)
        targets = find_targets(clerk, field, self.targets, group)
        conditions = sighting.conditions(self, self.phase)
        targets = [it for it in targets if not field.is_destroyed(it)] or targets[:1]
        line = self._line(clerk, field, group, targets[0], conditions)
        too_far = [it for it in line if any(must_be_in_range(it.weapon, conditions))]
        if too_far == line:  # The volley itself is then against the rules.
            too_far = []
        line = [it for it in line if it not in too_far]
        own = [
            *must_be_ready(field, line[0].unit, line[0].weapon, self.phase),
            *(breach for it in line for breach in must_be_in_range(it.weapon, conditions)),
            *(breach for it in targets for breach in must_be_here(field, it)),
        ]
        draft, breaches = take_go(clerk, field, line[0].unit, self.phase, own)
        shots = list(self._attack(clerk, draft, field, line, targets, conditions))
        spared = len(line) - len(shots)
        details = [
            *(f"  {words}" for _, words in shots),
            *([f"  No target was left for {counted(spared, 'more attack')}."] if spared else []),
        ]
        doubts = [
            *(it for shot, _ in shots for it in doubts_about(field, shot)),
            *(f"{field.name(it.unit)} is too far off to use {it.weapon.name}." for it in too_far),
            *filter(None, [goes_lost(field, group[0].army, self.phase)]),
        ]
        who = group[0].squad if group[1:] else field.name(group[0])
        return Decision(
            f"{who} {PAST_TENSES[self.phase]} {_toll(draft, field, targets, conditions)}{after_losses(draft, field)}",
            draft.events,
            breaches,
            dict.fromkeys(doubts),
            lambda after: [*details, *what_next(field)(after)],
        )

    def _line(
        self,
        clerk: Clerk,
        field: Battlefield,
        group: list[Unit],
        target: Unit,
        conditions: Conditions,
    ) -> list[Armed]:
        """Give the attacks. If nobody is ready, it is the first man's, so that the rules can say why not."""
        line = line_of_fire(field, group, target, conditions, self.weapon)
        spent = sorted(
            (Armed(unit, it) for unit in group for it in _weapons_for(unit, self.phase)),
            key=lambda it: field.is_destroyed(it.unit),
        )
        if not spent:
            raise NotUnderstoodError(
                f"{self.squad} has no weapon to {VERBS[self.phase]} with.",
                "`battle status` shows who has one.",
            )
        return [_as_first_chosen(clerk, it) for it in line] or spent[:1]

    def _attack(
        self,
        clerk: Clerk,
        draft: Draft,
        field: Battlefield,
        line: list[Armed],
        targets: list[Unit],
        conditions: Conditions,
    ) -> Iterator[tuple[Shot, str]]:
        # Each typed roll stays with its man or weapon, whatever a correction does to the line.
        seats = clerk.once(f"seats:{self.squad}", lambda: [it.seat for it in line])
        told = dict(zip(seats, read_rolls(self.rolls, len(seats)), strict=True))
        for typed in filter(None, told.values()):
            within(typed, 1, D10, "A roll")
        now = Battlefield(draft.state, field.id)
        for number, armed in enumerate(line):
            unit, weapon = armed.unit, armed.weapon
            target = next(
                (it for it in targets if not now.is_destroyed(it)), None if number else targets[0]
            )
            if target is None:
                return
            shot, name = Shot.aimed(field, unit, weapon, target, conditions), field.name(unit)
            shown = told.get(armed.seat, told.get(armed.key))
            roll = None if shot.is_sure else roll_in_volley(clerk, armed, line, name, shown)
            yield (
                shot,
                f"{name} with {weapon.name}{shot.working(roll)}. {take_shot(draft, field, shot, roll)}",
            )


@form(
    "battle volley", example="battle volley Watch Rex Truck --rolls 7,3,10", access=Access.ATTESTED
)
class Volley(_Together):
    """Fire a whole squad in one entry. Its men shoot in order, each at the first target still standing."""

    phase = SHOOTING


@form("battle melee", example="battle melee Watch Rex --rolls 7,3,10", access=Access.ATTESTED)
class Melee(_Together):
    """Attack hand to hand with a whole squad, in one entry, as a volley shoots."""

    phase = HAND_TO_HAND


def _toll(draft: Draft, field: Battlefield, targets: list[Unit], conditions: Conditions) -> str:
    """Sum a volley up, briefly enough for a screen: at whom, with what, and what is left of them."""
    shots = [it for it in draft.events if isinstance(it, WeaponUsed)]
    names = {it.id: field.name(it) for it in targets if any(shot.target == it.id for shot in shots)}
    fallen = [names[it.unit] for it in draft.events if isinstance(it, UnitDestroyed)]
    left = {it.target: it.points_left for it in shots if it.hit}
    rolls = [str(it.roll) for it in shots if it.roll]
    return " ".join(
        [
            f"{listed(names.values())} with {listed(dict.fromkeys(it.weapon for it in shots))}{conditions.where}:",
            f"{counted(sum(it.hit for it in shots), 'hit')} of {len(shots)}"
            + (f", destroying {listed(fallen)}." if fallen else "."),
            *(
                f"{names[id]} has {it} {points_word(field.units[id])} left."
                for id, it in left.items()
                if it
            ),
            *([f"Rolled {listed(rolls)}."] if rolls else []),
        ]
    )


def _weapons_for(unit: Unit, phase: str) -> list[Listing]:
    return [it for it in unit.carried(WEAPON) if phase_of(it) == phase]


def _as_first_chosen(clerk: Clerk, armed: Armed) -> Armed:
    """Keep a man to the weapon that he used, though a correction has made another the better."""
    key = clerk.once(f"weapon:{armed.key}", lambda: armed.weapon.key) if armed.unit.is_man else None
    return armed._replace(
        weapon=next((it for it in armed.unit.carried(WEAPON) if it.key == key), armed.weapon)
    )
