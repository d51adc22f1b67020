"""Combat: one attack, with the fight that it starts or joins."""

from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, Parties, Roles, UnsaidError
from commands.engine.house_rules import HouseRule, house_rule, of_chapter, whole
from commands.engine.notation import read_rolls
from commands.universe.combat.clash import Clash, Engagement
from commands.universe.common.gear import gear_of, is_to_hand, role_of, to_hand
from commands.universe.common.ownership import removal
from commands.universe.common.presence import is_absent, must_be_playing
from commands.universe.common.tables import DICE, LADDER, can_be, species_of, stepped
from commands.universe.people.harm import Body, leave, suffer
from ledger.base.errors import Breach
from ledger.base.forms import Access, form, option
from ledger.base.wording import a
from ledger.log.postings import DIE, HEALTH, Id, Posting
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State
from ledger.universe.combat import FIGHTS, Attacked, Fight, FighterJoined, FightStarted, fight_of
from ledger.universe.people import ANIMALS
from ledger.universe.rulebook import ATTACKS, powers_of

_TURNS = (
    "Combat, the initiator acts first and the defender second, then others may join, each in turn."
)
# All that may be said of an attack after who and whom.
_HOW = (
    "{(with | using) (<weapon> | [$HIS] (bare hands | fists | fist) <weapon=unarmed>) ; "
    "(bare handed | barehanded | unarmed) <weapon=unarmed> ; "
    "from behind <behind=yes> ; "
    "[who is] (in | behind) cover <cover=yes> ; "
    "(from | at) <distance> (inch | inches) [away] ; "
    "($ROLLED <rolls:dice> | <rolls:dice> <_bare=yes>) ; "
    "[$ROLLED] (<_attack:die> (against | versus | vs | v | to) <_defence:die>) ; "
    "[$ROLLED | and] (attack [roll] [of] <_attack:die> | <_attack:die> (for | to) attack) ; "
    "[and | against | vs] ((defence | defense | defend) [roll] [of] <_defence:die> "
    "| <_defence:die> for (defence | defense) | <defender> (ROLL | DEFEND with) <_defence:die>) ; "
    "[and] (energy [roll] [of] <_energy:die> | <_energy:die> for energy)}"
)
_RULES = {
    "combat_energy": HouseRule(
        "odd",
        "An attack uses energy on any odd D10, or only on a 1",
        ("one",),
        worded=("On any odd number", "Only on a 1"),
    ),
    "unarmed_die": HouseRule(
        DICE[0], "The die for bare hands, and for defence with no gear", DICE[1:]
    ),
    "cover_steps": HouseRule(
        "1", "How many dice higher cover makes a defence", read=whole(0, len(DICE))
    ),
    "flight_steps": HouseRule(
        "2", "How many dice higher flight makes a defence", read=whole(0, len(DICE))
    ),
}
RULES = of_chapter("combat", _RULES)


@form("attack", example="attack Zed Bo --weapon tool --rolls 5,2,4", access=Access.ATTESTED)
class Attack(Engagement, Command):
    """Make one attack. The first starts a fight, and then the fighters take turns."""

    says = (
        "<attacker> (ATTACK | HIT | STRIKE | WHACK | BASH | BITE | SWING at | (SHOOT | FIRE | ZAP | BLAST) "
        "[at] <_shot=yes> | (STAB | SLASH) <_cut=yes> | (PUNCH | KICK) <weapon=unarmed>) [<defender> [back]] "
        " " + _HOW,
        "<attacker> (SHOOT | FIRE | SWING) <weapon> at <defender> " + _HOW,
        "<attacker> USE <weapon> (on | against | to (ATTACK | HIT | SHOOT)) <defender> <_used=yes> "
        + _HOW,
        "<defender> $WAS (ATTACK | HIT | BITE | SHOOT <_shot=yes>) by <attacker> " + _HOW,
    )

    rolls: str | None = option(
        "The dice rolled at the table. The ledger rolls any left out.",
        default=None,
        metavar="ATTACK,DEFENCE,ENERGY",
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        weapon = roles.get("weapon")
        if (
            isinstance(weapon, Subject)
            and "_used" in roles
            and not powers_of(state, weapon.id).attack
        ):
            return None
        if "_bare" in roles and "," not in roles["rolls"]:  # One number may be the damage.
            return None
        dice = [roles.get(f"_{it}") for it in ("attack", "defence", "energy")]
        for n, die in enumerate(roles["rolls"].split(",") if "rolls" in roles else ()):
            if n >= len(dice) or dice[n] is not None:
                return None
            dice[n] = die
        roles["rolls"] = ",".join("" if it is None else str(it) for it in dice).rstrip(",") or None
        if weapon is None and ("_shot" in roles or "_cut" in roles):
            return roles | {"weapon": _weapon_meant(roles, state)}
        return roles

    def parties(self, state: State, clerk: Clerk) -> Parties:
        clash = self._clash(state, clerk)
        attacker, defender = clash.attacker.id, clash.defender.id
        if is_absent(state, defender):
            return Parties([attacker], affected=[defender])
        fight = fight_of(state, attacker)
        return Parties(
            [attacker], opponents=[defender], is_blow=bool(fight and defender in fight.queue)
        )

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        clash = self._clash(state, clerk)
        typed = [f"Rolled at the table: {self.rolls.strip(', ')}."] if self.rolls else []
        return (
            f"{clash.attacker.name} attacks {clash.defender.name}{clash.armed_with(state)}: "
            f"a D{clash.weapon.attack} against a D{clash.defence_die}{clash.defended_by()}.",
            *typed,
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        clash = self._clash(state, clerk)
        attacker, defender = clash.attacker.id, clash.defender.id
        told = read_rolls(self.rolls, 3)
        attack = clerk.roll("attack", clash.weapon.attack, told[0], attacker)
        defence = clerk.roll("defence", clash.defence_die, told[1], defender)
        tireless = attacker in state[ANIMALS]
        energy = (
            None if tireless and told[2] is None else clerk.roll("energy", 10, told[2], attacker)
        )

        draft, effort = Draft(state), Body(state, attacker)
        fight = engage(draft, clerk, attacker, defender)
        if energy is not None and not tireless and _tires(state, energy):
            effort.use_energy()
        wounds, outcome = _wounds(state, clash, attack - defence)
        attacked = Attacked(
            *(fight, attacker, defender, clash.item, clash.weapon.attack, clash.defence_die),
            *(attack, defence, energy, max(attack - defence, 0), clash.defences, clash.of_no_help),
            postings=(*wounds, *effort.postings(), *_ammunition_used(state, clash)),
        )
        after = suffer(draft, attacked, "combat", tired=[attacker] * effort.tired, killer=attacker)
        toll = f" It cost {clash.attacker.name} {effort.toll()}." if effort.tired else ""
        return Decision(
            f"{clash.attacker.name} attacked {clash.defender.name}{clash.armed_with(state)}: "
            f"{attack} on a D{clash.weapon.attack} against {defence} on a D{clash.defence_die}"
            f"{clash.defended_by()}, {outcome}.{toll}{after}",
            draft.events,
            [
                *must_be_playing(state, attacker),
                *clash.breaches,
                *_may_attack(state, attacker, defender),
            ],
            [f"{clash.defender.name}'s player is absent today."] * is_absent(state, defender),
            details=lambda after: whose_turn(after, fight),
        )


def _weapon_meant(roles: Roles, state: State) -> Subject:
    """Give the one weapon that someone could have shot with, or stabbed with."""
    who, is_shot = roles["attacker"].id, "_shot" in roles
    fitting = {
        role_of(state, item): item
        for item, it in reversed(gear_of(state, who).items())
        if it.attack and (it.range > 1) == is_shot and is_to_hand(state, who, item)
    }
    arms = [it for role, it in fitting.items() if role != "tool"]  # Nobody calls that stabbing.
    if len(arms) != 1:
        raise UnsaidError(roles, "weapon", "With what?")
    return state[SUBJECTS][arms[0]]


def engage(draft: Draft, clerk: Clerk, attacker: Id, defender: Id) -> Id:
    """Put two fighters in one fight, starting it if need be."""
    ours, theirs = fight_of(draft.state, attacker), fight_of(draft.state, defender)
    fight = ours or theirs
    if fight is None:
        draft.add(started := FightStarted(clerk.new_id(), attacker, defender))
        return started.fight
    if theirs and theirs != fight:
        leave(draft, theirs, defender)
    draft.add(
        *(FighterJoined(fight.id, it) for it in (defender, attacker) if it not in fight.queue)
    )
    return fight.id


def whose_turn(state: State, fight: Id) -> Iterator[str]:
    going_on = state[FIGHTS].get(fight)
    yield f"It is {name_of(state, going_on.queue[0])}'s turn." if going_on else "The fight is over."


def must_be_next(state: State, fight: Fight, fighter: Id) -> Iterator[Breach]:
    waiting_for = fight.queue[0] if fighter in fight.queue else fight.unanswered
    if waiting_for and waiting_for != fighter:
        name = name_of(state, waiting_for)
        yield Breach(
            "out-of-turn",
            f"It is {name}'s turn.",
            _TURNS,
            f"Wait until {name} has attacked or passed",
            how=f"Record their attack or `fight pass {Lookup(state).to_type(waiting_for)}` first",
        )


def _may_attack(state: State, attacker: Id, defender: Id) -> Iterator[Breach]:
    ours, theirs = fight_of(state, attacker), fight_of(state, defender)
    if fight := ours or theirs:
        yield from must_be_next(state, fight, attacker)
    if ours and theirs and ours != theirs:
        name = name_of(state, defender)
        yield Breach(
            "another-fight",
            f"{name} is in another fight.",
            _TURNS,
            f"Wait until {name} has left it",
            how=f"Use `fight leave {Lookup(state).to_type(defender)}` first",
        )
    animal = state[ANIMALS].get(attacker)
    if (
        animal
        and not ours
        and not (species_of(state, animal).offensive or can_be(state, animal, ATTACKS))
    ):
        yield Breach(
            "defensive-animal",
            f"{name_of(state, attacker)} is {a(animal.kind)}, and has not been trained to attack.",
            "Animals, a defensive animal starts no fight unless it is trained.",
            "Tame it first"
            if species_of(state, animal).tamed == ATTACKS
            else "Let it only fight back",
        )


def _tires(state: State, roll: int) -> bool:
    return roll == 1 if house_rule(state, "combat_energy") == "one" else roll % 2 == 1


def _wounds(state: State, clash: Clash, margin: int) -> tuple[tuple[Posting, ...], str]:
    """Give what the difference of the dice does, and the words for it."""
    loser = clash.defender if margin > 0 else clash.attacker
    if margin and loser.sort == "animal":
        die = state.balance(DIE, loser.id, DIE)
        smaller = stepped(die, -1) if die > LADDER[0] else 0
        words = f"so {loser.name} drops to a D{smaller}" if smaller else "with no smaller die left"
        return (Posting(DIE, loser.id, DIE, smaller - die),), words
    if margin <= 0:
        return (), "a miss"
    body = Body(state, loser.id)
    body.change(HEALTH, -margin)
    return body.postings(), f"for {margin} damage"


def _ammunition_used(state: State, clash: Clash) -> tuple[Posting, ...]:
    role = clash.weapon.uses
    shot = to_hand(state, clash.attacker.id, role) if role else None
    return removal(state, clash.attacker.id, {shot: 1}) if shot else ()
