"""The movement phase: moves, and the collisions that interrupt it."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft, Parties
from commands.engine.notation import read_hundredths
from commands.legoverse.armies.costs import inches, name_and_number, read_inches
from commands.legoverse.battlefield import (
    UNIT,
    Battlefield,
    InBattle,
    blow_by,
    find_group,
    find_squad,
    find_unit,
    find_units,
    must_be_here,
    roll_for,
)
from commands.legoverse.battles.shots import after_losses, harm
from commands.legoverse.goes import goes_lost, has_moved, take_go, what_next
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Number, argument, form, option
from ledger.base.wording import amount, listed
from ledger.legoverse.armies import VEHICLE, Unit
from ledger.legoverse.turns import MOVEMENT, UnitMoved, VehicleCollided, VehicleDamaged
from ledger.log.postings import Id
from ledger.state.records import State


@form("battle move", example="battle move Rex 5", access=Access.ATTESTED)
class Move(InBattle):
    """Move a unit, or a whole squad."""

    says = ("<unit:unit> (MOVE | ADVANCE | RUN) <inches> [inch | inches]",)

    unit: str = argument("A unit or a squad. Write Reds/Rex if two share a name.", suggests=UNIT)
    inches: Number = argument("How far.")

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, self.unit), [self.unit])

    def asks_first(self, state: State, clerk: Clerk) -> str | None:
        field = self.field(clerk, self.unit)
        return goes_lost(field, find_group(clerk, field, self.unit)[0].army, MOVEMENT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.unit)
        distance = read_inches(self.inches, "INCHES")
        movers = _squad(clerk, field, self.unit) or [find_unit(clerk, field, self.unit)]
        own = [breach for it in movers for breach in _must_be_able_to_move(field, it, distance)]
        draft, breaches = take_go(clerk, field, movers[0], MOVEMENT, own)
        draft.add(*(_moved(field, it, distance) for it in movers))
        return Decision(
            f"{listed(map(field.name, movers))} moved {inches(distance)}.",
            draft.events,
            breaches,
            filter(None, [goes_lost(field, movers[0].army, MOVEMENT)]),
            what_next(field),
        )


@form(
    "battle collide",
    example="battle collide Truck Al Bea --inches 12 --dodge Bea=4",
    access=Access.ATTESTED,
)
class Collide(InBattle):
    """Run a vehicle into men, buildings or vehicles. This is its move for the turn."""

    says = (
        "<vehicle:unit> (RAM | CRASH into | RUN over) <targets:unit> [(at | after) <inches> inches]",
    )

    vehicle: str = argument("The vehicle.", suggests=UNIT)
    targets: Sequence[str] = argument("All that it runs at.", metavar="TARGET", suggests=UNIT)
    inches: Number = option("How far it moved.", metavar="N")
    dodge: Sequence[str] = option(
        "A man who tries to leap clear, and his D10.",
        default=(),
        metavar="MAN[=ROLL]",
        notation=Notation.PAIR,
        suggests=UNIT,
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, self.vehicle, *self.targets), [self.vehicle])

    def asks_first(self, state: State, clerk: Clerk) -> str | None:
        field = self.field(clerk, self.vehicle, *self.targets)
        return goes_lost(field, find_unit(clerk, field, self.vehicle).army, MOVEMENT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.vehicle, *self.targets)
        vehicle, *targets = find_units(clerk, field, [self.vehicle, *self.targets])
        if vehicle.kind != VEHICLE or not targets:
            raise NotUnderstoodError(
                f"{field.name(vehicle)} is a {vehicle.kind}." if targets else "Nothing was hit.",
                "Name the vehicle first, then what it ran into.",
            )
        distance = read_hundredths(self.inches, "--inches")
        rolls = self._dodge_rolls(clerk, field, targets)
        own = [*_must_be_able_to_move(field, vehicle, distance)]
        own += [breach for it in targets for breach in must_be_here(field, it)]
        draft, breaches = take_go(clerk, field, vehicle, MOVEMENT, own)
        draft.add(_moved(field, vehicle, distance))
        told = [_run_at(draft, field, vehicle, it, distance, rolls.get(it.id)) for it in targets]
        told.append(_recoil(draft, field, vehicle))
        return Decision(
            f"{field.name(vehicle)} ran {inches(distance)} into {listed(map(field.name, targets))}. "
            + " ".join(told)
            + after_losses(draft, field),
            draft.events,
            breaches,
            filter(None, [goes_lost(field, vehicle.army, MOVEMENT)]),
            what_next(field),
        )

    def _dodge_rolls(self, clerk: Clerk, field: Battlefield, targets: list[Unit]) -> dict[Id, int]:
        typed = [name_and_number(text, "--dodge") for text in self.dodge]
        men = find_units(clerk, field, [name for name, _ in typed])
        rolls = {}
        for man, (_, told) in zip(men, typed, strict=True):
            name = field.name(man)
            if not man.is_man:
                raise NotUnderstoodError(f"{name} is a {man.kind}.", "Only men can dodge.")
            if man not in targets:
                raise NotUnderstoodError(
                    f"{name} is not in the vehicle's way.", "Name him among the targets too."
                )
            rolls[man.id] = roll_for(clerk, man.id, name, "dodge", told)
        return rolls


def _squad(clerk: Clerk, field: Battlefield, text: str) -> list[Unit]:
    """Give the men of a squad who have yet to move, if a squad was what the name meant."""
    men = find_squad(clerk, field, text)
    living = [it for it in men if not field.is_destroyed(it)]
    return [it for it in living if not has_moved(field, it)] or (living or men)[:1]


def dodge_limit(field: Battlefield, man: Unit) -> int:
    """Give the most that a man's D10 may show for him to leap clear."""
    return field.points_left(man) or 0


def impact(target: Unit, distance: int) -> tuple[int, int]:
    """Give what a vehicle deals to one target, and what it takes."""
    whole = distance // 100
    return (2 * whole, whole // 2) if target.is_man else (whole, 2 * whole)


def _moved(field: Battlefield, unit: Unit, distance: int) -> UnitMoved:
    return UnitMoved(field.id, field.turn.number, unit.army, unit.id, distance)


def _must_be_able_to_move(field: Battlefield, unit: Unit, distance: int) -> Iterator[Breach]:
    name = field.name(unit)
    if has_moved(field, unit):
        yield Breach(
            "moved-already",
            f"{name} has moved already this turn.",
            "Movement, each unit moves once a turn, and a collision is a move.",
            "Move another",
        )
    if distance > unit.move * 100:
        yield Breach(
            "too-far",
            f"{name} can move {inches(unit.move * 100)}, not {amount(distance)}.",
            "Movement, a unit moves at most its Move.",
            f"Move {unit.move}" if unit.move else "Move another",
        )


def _run_at(
    draft: Draft, field: Battlefield, vehicle: Unit, target: Unit, distance: int, roll: int | None
) -> str:
    name, hp = field.name(target), dodge_limit(field, target)
    dodged = roll is not None and roll <= hp
    dealt, taken = (0, 0) if dodged else impact(target, distance)
    done = harm(field, target, dealt, vehicle)
    collided = VehicleCollided(
        battle=field.id,
        turn=field.turn.number,
        army=vehicle.army,
        vehicle=vehicle.id,
        target_army=target.army,
        target=target.id,
        inches=distance,
        dodge_roll=roll,
        dodged=dodged,
        dealt=dealt,
        taken=taken,
        points_left=done.left,
        postings=done.postings,
    )
    draft.add(collided, *done.destroyed)
    dodge = f"(rolled {roll}, needing {hp} or less)"
    if dodged:
        return f"{name} dodged {dodge} and cannot attack this turn."
    failed = "" if roll is None else f" failed to dodge {dodge},"
    return f"{name}{failed} took {dealt} and {done.fate}."


def _recoil(draft: Draft, field: Battlefield, vehicle: Unit) -> str:
    knocks = [it.taken for it in draft.events if isinstance(it, VehicleCollided) and not it.dodged]
    done = harm(field, vehicle, (vehicle.points or 0) if vehicle.flies else sum(knocks))
    damaged = VehicleDamaged(
        field.id, vehicle.id, vehicle.flies, done.left or 0, postings=done.postings
    )
    draft.add(damaged, *done.destroyed)
    if vehicle.flies:
        return f"{field.name(vehicle)} crashed, as a flyer always does, and {done.fate}."
    working = f" ({' + '.join(map(str, knocks))})" if len(knocks) > 1 else ""
    return f"{field.name(vehicle)} took {sum(knocks)}{working} and {done.fate}."
