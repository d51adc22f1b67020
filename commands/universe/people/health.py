"""Health and Water: rest, swimming and potions."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Roles, UnsaidError
from commands.engine.notation import having_rolled, read_rolls, within
from commands.universe.common.gear import in_use, must_have, to_hand
from commands.universe.common.ownership import removal
from commands.universe.common.presence import CHARACTER, must_be_alive, must_be_on, must_be_playing
from commands.universe.people.harm import HEALTH_PER_ENERGY, Body, suffer
from commands.universe.people.players import FULL
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.wording import counted, listed
from ledger.general.days import ARRIVALS, today
from ledger.general.people import CHARACTERS, is_dead
from ledger.log.places import BEGINNING, Place
from ledger.log.postings import ENERGY, HEALTH, Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.goods import PLANETS
from ledger.universe.people import RESTS, Healed, Rested, Swam, morning

POTION_HEALTH = 10
_LONGEST_SWIM = 1_000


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
    outside: bool = option("They are not within four walls, which halves it.", default=False)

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
        most = -(-opening.health // 10)
        roll = clerk.roll("rest", 10, self.roll, who.id)
        restored = max(most - roll, 0) // (2 if self.outside else 1)
        gain = min(restored, FULL[ENERGY] - opening.energy)
        body.change(ENERGY, gain)
        working = f"{most} for {opening.health} health, less a roll of {roll}"
        working += ", halved for being outside" * self.outside + ", up to full" * (gain < restored)
        return Decision(
            f"{who.name} rested and gained {gain} energy ({working}).",
            [Rested(who.id, self.outside, postings=body.postings())],
            [*must_be_playing(state, who.id), *_must_not_have_rested(state, who.id)],
        )


def needs_rest(state: State, character: Id) -> bool:
    """Say whether a rest roll today could do a character any good."""
    tired = morning(state, character).energy < FULL[ENERGY]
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
    """Use up a potion to restore 10 health. It takes 1 of the provider's energy."""

    says = (
        "<provider> (HEAL | CURE) [<patient> | $SELF <_self=yes>] [(with | using) (a | $HIS | the) potion]",
        "<provider> USE (a | one | $HIS | the) [healing] potion ((on | to HEAL) "
        "(<patient> | $SELF <_self=yes>) | <_self=yes>)",
        "<provider> DRINK (a | one | $HIS | the) [healing] potion <_self=yes>",
        "<patient> $WAS (HEAL | CURE) by <provider> [with a potion]",
    )

    provider: str = argument("Who has the potion.", suggests=CHARACTER, role=Role.ACTOR)
    patient: str = argument("Who gets it. They may be the same.", suggests=CHARACTER)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return roles | ({"patient": roles["provider"]} if "_self" in roles else {})

    def decide(self, state: State, clerk: Clerk) -> Decision:
        provider, patient = (
            clerk.find(name, "character") for name in (self.provider, self.patient)
        )
        bodies = {id: Body(state, id) for id in (provider.id, patient.id)}
        before = bodies[patient.id].now[HEALTH]
        bodies[patient.id].change(HEALTH, POTION_HEALTH)
        gain = bodies[patient.id].now[HEALTH] - before
        cost = (
            "1 energy"
            if bodies[provider.id].now[ENERGY]
            else f"{HEALTH_PER_ENERGY} health, having no energy"
        )
        bodies[provider.id].use_energy()
        potion = to_hand(state, provider.id, "potion")
        postings = (
            *(removal(state, provider.id, {potion: 1}) if potion else ()),
            *(posting for body in bodies.values() for posting in body.postings()),
        )
        draft, healed = Draft(state), Healed(provider.id, patient.id, postings=postings)
        after = suffer(draft, healed, "exhaustion", tired=[provider.id])
        whom = "" if provider == patient else f" on {patient.name}"
        return Decision(
            f"{provider.name} used a potion{whom}, which restored {gain} health. "
            f"It cost {provider.name} {cost}.{after}",
            draft.events,
            [
                *must_be_playing(state, provider.id),
                *must_be_alive(state, patient.id),
                *must_be_on(state, provider.id, state[CHARACTERS][patient.id].planet, patient.id),
                *must_have(state, provider.id, "potion", "Health, healing takes a potion."),
            ],
        )
