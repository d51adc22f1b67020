"""Health and Water: rest, swimming and medicine."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Roles, UnsaidError
from commands.engine.house_rules import house_count, house_number, house_rule
from commands.engine.notation import having_rolled, read_rolls, within
from commands.universe.common.gear import (
    gear_of,
    in_use,
    is_to_hand,
    lacking,
    role_name,
)
from commands.universe.common.ownership import removal
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_on, must_be_playing
from commands.universe.people.harm import Body, suffer
from commands.universe.people.players import full
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.wording import a, counted, listed
from ledger.general.days import ARRIVALS, today
from ledger.general.people import CHARACTERS, is_dead
from ledger.log.places import BEGINNING, Place
from ledger.log.postings import ENERGY, HEALTH, Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.goods import PLANETS
from ledger.universe.people import RESTS, Healed, Rested, Swam, morning
from ledger.universe.rulebook import classic_powers, powers_of

_LONGEST_SWIM = 1_000
_WHOLE = 100 * 100  # 100 %.


@form("rest", example="rest Zed --roll 3", access=Access.ATTESTED)
class Rest(Command):
    """Restore energy, once a day. It counts from the day's opening, however late it is typed."""

    says = (
        "<who> (REST | SLEEP | NAP | (HAVE | TAKE) a (rest | nap | sleep) | GO to (sleep | bed)) "
        "{(outside | outdoors | in the open) <outside=yes> ; (inside | indoors | at home) ; [$ROLLED | with] "
        "<roll:die>}",
        "<who> ROLL <roll:die> (for [$HIS] (rest | resting) | to rest) [outside <outside=yes>]",
    )

    who: str = argument("The character.", suggests=CHARACTER, role=Role.ACTOR)
    roll: int | None = option("The D10, if it was rolled at the table.", default=None, metavar="N")
    outside: bool = option("They are not within four walls, so it counts for less.", default=False)

    def belongs_before(self, lookup: Lookup) -> Place | None:
        state, who = lookup.state, lookup.find(self.who, CHARACTER).id
        first_change = morning(state, who).until
        if first_change is None or not today(state).is_open or _rested_in(state, who):
            return None
        # It cannot come before the player did.
        arrived = state[ARRIVALS].get(state[CHARACTERS][who].player) or BEGINNING
        return first_change if arrived < first_change else None

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        who, place = clerk.find(self.who, "character"), "outside" if self.outside else "indoors"
        return [f"{who.name} rests {place}{having_rolled(self.roll)}."]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, "character")
        opening, body = morning(state, who.id), Body(state, who.id)
        most = -(-opening.health // house_count(state, "health_per_rest"))
        roll = clerk.roll("rest", 10, self.roll, who.id)
        percent = house_number(state, "rest_outside") if self.outside else _WHOLE
        restored = max(most - roll, 0) * percent // _WHOLE
        gain = max(min(restored, full(state)[ENERGY] - opening.energy), 0)
        body.change(ENERGY, gain)
        working = f"{most} for {opening.health} health, less a roll of {roll}"
        cut = "halved" if 2 * percent == _WHOLE else f"cut to {house_rule(state, 'rest_outside')} %"
        working += f", {cut} for being outside" * (percent < _WHOLE) + ", up to full" * (
            gain < restored
        )
        return Decision(
            f"{who.name} rested and gained {gain} energy ({working}).",
            [Rested(who.id, self.outside, postings=body.postings())],
            [*must_be_playing(state, who.id), *_must_not_have_rested(state, who.id)],
        )


def needs_rest(state: State, character: Id) -> bool:
    """Say whether a rest roll today could do a character any good."""
    tired = morning(state, character).energy < full(state)[ENERGY]
    return tired and not is_dead(state, character) and not _rested_in(state, character)


def _rested_in(state: State, character: Id) -> int | None:
    day, entry = state[RESTS].get(character) or (None, None)
    return entry if day == today(state).number else None


def _must_not_have_rested(state: State, character: Id) -> Iterator[Breach]:
    if entry := _rested_in(state, character):
        yield Breach(
            "rested-already",
            f"{name_of(state, character)} has rested today, in entry {entry}.",
            "Health, energy is restored once a day.",
            "Wait for the next day",
            how=f"To change the roll, use `fix {entry} --set roll=N`",
        )


@form("swim", example="swim Zed --inches 3 --rolls 1,2,4", access=Access.ATTESTED)
class Swim(Command):
    """Be in water, or on a planet with no air. Each inch or minute is a D10, and odd uses energy."""

    says = (
        "<who> (SWIM | GO swimming | $WAS (in the water | underwater)) {[for] <inches> (inch | inches) ; "
        "[for] <minutes> (minute | minutes) ; $ROLLED <rolls:dice>}",
    )

    who: str = argument("The character.", suggests=CHARACTER, role=Role.ACTOR)
    inches: int | None = option("How far they moved.", default=None, metavar="N")
    minutes: int | None = option("How long they stayed.", default=None, metavar="N")
    rolls: str | None = option("The rolls made at the table.", default=None, metavar="N,N,...")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        if not {"inches", "minutes"} & {*roles}:
            raise UnsaidError(roles, "inches", "How many inches?")
        return roles

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        who, (_, extent) = clerk.find(self.who, "character"), self._extent()
        return [f"{who.name} is in water, or without air, for {extent}{having_rolled(self.rolls)}."]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, "character")
        count, extent = self._extent()
        told = read_rolls(self.rolls, count)
        vacuum = not state[PLANETS][state[CHARACTERS][who.id].planet].atmosphere
        protection = in_use(state, who.id, "air tank")
        if not vacuum:
            protection = protection or in_use(state, who.id, "life jacket")
        body, rolls = Body(state, who.id), []
        for number, roll in enumerate(told, 1):
            if roll is not None or not protection:
                rolls.append(clerk.roll(f"swim {number}", 10, roll, who.id))
        if protection:
            outcome = f", safe in their {name_of(state, protection)}"
        else:
            body.use_energy(sum(roll % 2 for roll in rolls))
            outcome = f", rolled {listed(rolls) if count <= 12 else counted(count, 'time')}, and lost {body.toll()}"
        draft, swam = Draft(state), Swam(who.id, vacuum, protection, postings=body.postings())
        after = suffer(draft, swam, "vacuum" if vacuum else "water", tired=[who.id] * body.tired)
        return Decision(
            f"{who.name} was {'without air' if vacuum else 'in water'} for {extent}{outcome}.{after}",
            draft.events,
            [*must_be_playing(state, who.id)],
        )

    def _extent(self) -> tuple[int, str]:
        if self.inches is not None and self.minutes is None:
            return within(self.inches, 1, _LONGEST_SWIM, "--inches"), counted(
                self.inches, "inch", "inches"
            )
        if self.minutes is not None and self.inches is None:
            return within(self.minutes, 1, _LONGEST_SWIM, "--minutes"), counted(
                self.minutes, "minute"
            )
        raise NotUnderstoodError("How far, or how long?", "Give either --inches or --minutes.")


@form("heal", example="heal Zed Bo", access=Access.ATTESTED)
class Heal(Command):
    """Use up a medicine to restore health. It takes some of the provider's energy."""

    says = (
        "<provider> (HEAL | CURE) [<patient> | $SELF <_self=yes>] [(with | using) <with>]",
        "<provider> USE [one] [[a | the | $HIS] healing] <with> ((on | to HEAL) "
        "(<patient> | $SELF <_self=yes>) | <_self=yes>)",
        "<provider> (DRINK | EAT) [one] [[a | the | $HIS] healing] <with> <_self=yes>",
        "<patient> $WAS (HEAL | CURE) by <provider> [with <with>]",
    )

    provider: str = argument("Who has the medicine.", suggests=CHARACTER, role=Role.ACTOR)
    patient: str = argument("Who gets it. They may be the same.", suggests=CHARACTER)
    with_: str | None = option(
        "The medicine. Default: their strongest.",
        default=None,
        metavar="KIND",
        suggests=("kind", "thing"),
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        if medicine := roles.get("with"):
            if not powers_of(state, medicine.id).heals:
                return None
            # It goes without saying if it is the usual one, or they have no other.
            usual = _strongest(state, roles["provider"].id)
            is_usual = role_name(state, usual or "") == medicine.name or usual == medicine.id
            if is_usual or (usual is None and role_name(state, medicine.id) == _usual_medicine()):
                del roles["with"]
        return roles | ({"patient": roles["provider"]} if "_self" in roles else {})

    def decide(self, state: State, clerk: Clerk) -> Decision:
        provider, patient = (
            clerk.find(name, "character") for name in (self.provider, self.patient)
        )
        bodies = {id: Body(state, id) for id in (provider.id, patient.id)}
        before = bodies[patient.id].now[HEALTH]
        item = _strongest(state, provider.id) if self.with_ is None else self._named(clerk)
        name = role_name(state, item) if item else _usual_medicine()
        powers = powers_of(state, item) if item else classic_powers()[name]
        bodies[patient.id].change(HEALTH, powers.heals)
        gain = bodies[patient.id].now[HEALTH] - before
        effort, has = house_count(state, "healing_energy"), bodies[provider.id].now[ENERGY]
        cost = (
            f"{effort} energy"
            if has >= effort
            else f"{(effort - has) * house_count(state, 'tired_energy')} health, having no energy"
        )
        bodies[provider.id].use_energy(effort)
        used = {item: 1} if item and is_to_hand(state, provider.id, item) else {}
        postings = (
            *removal(state, provider.id, used),
            *(posting for body in bodies.values() for posting in body.postings()),
        )
        draft, healed = Draft(state), Healed(provider.id, patient.id, postings=postings)
        after = suffer(draft, healed, "exhaustion", tired=[provider.id] * bool(effort))
        whom = "" if provider == patient else f" on {patient.name}"
        rule, meant = f"Health, healing takes {a(name)}.", name_of(state, item) if item else ""
        return Decision(
            f"{provider.name} used {a(name)}{whom}, which restored {gain} health. "
            f"It cost {provider.name} {cost}.{after}",
            draft.events,
            [
                *must_be_playing(state, provider.id),
                *must_be_alive(state, patient.id),
                *must_be_on(state, provider.id, state[CHARACTERS][patient.id].planet, patient.id),
                *([] if used else [lacking(state, provider.id, _usual_medicine(), rule, meant)]),
            ],
        )

    def _named(self, clerk: Clerk) -> Id:
        it = clerk.find(self.with_ or "", "kind", "thing")
        if not powers_of(clerk.state, it.id).heals:
            raise NotUnderstoodError(f"{it.name} does not heal.", "`piece list` shows what does.")
        return it.id


def _strongest(state: State, character: Id) -> Id | None:
    gear = gear_of(state, character)
    medicines = (it for it in gear if gear[it].heals and is_to_hand(state, character, it))
    return max(medicines, key=lambda it: gear[it].heals, default=None)


def _usual_medicine() -> str:
    return next(role for role, it in classic_powers().items() if it.heals)
