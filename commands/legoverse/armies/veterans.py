"""Veterans: what they do with their points, and with the fallen."""

from collections.abc import Iterator

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, NothingToDoError
from commands.engine.notation import free_name
from commands.legoverse.armies.catalogue import figure, look_up
from commands.legoverse.armies.costs import doubts, figures, must_start_modestly, worked_out
from commands.legoverse.armies.enlistment import ARMY, must_differ
from commands.legoverse.armies.equipment import must_earn_skills
from commands.legoverse.armies.limits import army_total, limits_broken
from commands.legoverse.armies.refits import (
    enlisted,
    has_fought,
    item_in,
    must_be_a_man,
    must_serve,
)
from commands.legoverse.battlefield import UNIT, Battlefield, battles_with, find_unit, units_called
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.wording import counted
from ledger.legoverse.armies import (
    ARMIES,
    EQUIPMENT,
    SKILL,
    WEAPON,
    Listing,
    Unit,
    UnitChanged,
    unit_scope,
)
from ledger.legoverse.battles import (
    FELL_AT,
    FIGHTERS,
    LAST_FIELDED,
    LAST_SURVIVED,
    VETERAN_POINTS,
    PlunderTaken,
    SkillLearned,
    VeteranBroughtIn,
    VeteranSurvived,
    VeteranTransferred,
    points_to_spend,
)
from ledger.log.postings import Id, Posting
from ledger.state.names import name_of, named
from ledger.state.records import State


@form("", example="")
class _OfVeteran(Command):
    """Something that one veteran does."""

    army: str = argument("His army.", suggests=ARMY, role=Role.ACTOR)
    man: str = argument("The man.", suggests=UNIT)

    def _man(self, clerk: Clerk) -> tuple[Unit, str]:
        man = enlisted(clerk, clerk.find(self.army, "army"), self.man)
        must_be_a_man(clerk.state, man)
        return man, name_of(clerk.state, man.id)


@form("veteran add", example="veteran add Reds Rex", access=Access.ATTESTED)
class AddVeteran(_OfVeteran):
    """Make a man a veteran. If he survived his last battle, it counts, with its kills."""

    earned: int | None = option(
        "He has fought elsewhere, so may cost more, and has this many points to spend.",
        default=None,
        metavar="N",
        role=Role.GAMEMASTER,
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        man, name = self._man(clerk)
        if man.veteran and (self.earned is None or has_fought(state, man)):
            clerk.refuse_when_typed(NothingToDoError(f"{name} is a veteran already."))
        promoted = UnitChanged(evolve(man, veteran=True))
        if self.earned is None:
            decision = Decision(
                f"{name} is a veteran, starting at {counted(man.cost, 'point')}.",
                [promoted],
                [*must_serve(state, man), *must_start_modestly(name, man)],
                [
                    f"{name_of(state, it)} will not count. For that, undo this and promote him once it is over."
                    for it in battles_with(state, man)
                ],
            )
            field = clerk.is_under("survivors") and not man.veteran and just_survived(state, man)
            return _counting_from(field, man, decision) if field else decision
        earned = figure(self.earned, "--earned")
        points = (Posting(VETERAN_POINTS, man.id, VETERAN_POINTS, earned),) if earned else ()
        return Decision(
            f"{name} is a veteran of earlier battles, with {counted(earned, 'point')} to spend.",
            [promoted, VeteranBroughtIn(man.id, postings=points)],
            [*must_serve(state, man)],
        )


def just_survived(state: State, man: Unit) -> Battlefield | None:
    """Give a man's last battle, if he came through it and is in no other."""
    battle = state[LAST_FIELDED].get(man.id)
    if battle is None or any(battles_with(state, man)):
        return None
    return None if (field := Battlefield(state, battle)).is_destroyed(man) else field


def _counting_from(field: Battlefield, man: Unit, promotion: Decision) -> Decision:
    fighter = field.state[FIGHTERS.of(field.id)][man.id]
    points = Posting(VETERAN_POINTS, man.id, VETERAN_POINTS, fighter.men_killed)
    return Decision(
        f"{promotion.summary} He survived {field.called(field.id)}, and gains {counted(points.amount, 'point')}.",
        [
            *promotion.events,
            VeteranSurvived(field.id, man.id, postings=(points,) if points.amount else ()),
        ],
        [*promotion.breaches, *must_earn_skills(field.state, fighter.unit, man)],
    )


@form("veteran move", example="veteran move Reds Rex Scarlets", access=Access.ATTESTED)
class Transfer(_OfVeteran):
    """Move a veteran to another of his player's armies, with all that he has earned."""

    to: str = argument("His new army.", suggests=ARMY)
    name: str | None = option("His name there, if his own is taken.", default=None)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        (man, was), to = self._man(clerk), clerk.find(self.to, "army")
        old, scope = man.army or "", unit_scope(to.id)
        if old == to.id:
            raise NothingToDoError(f"{was} is in {to.name} already.")
        name = free_name(state, self.name or was, scope)
        breaches = [*_must_be_a_veteran(state, man)]
        if state[ARMIES][to.id] != state[ARMIES][old]:
            cause = f"{to.name} are not an army of {name_of(state, state[ARMIES][old])}'s."
            rule = "Veterans, he stays with his player."
            breaches.append(Breach("veteran-not-theirs", cause, rule, "Choose one of their own"))
        for battle in battles_with(state, man):
            cause = f"{was} is still at {name_of(state, battle)}."
            breaches.append(
                Breach("veteran-busy", cause, "Veterans, one battle at a time.", "Wait for its end")
            )
        return Decision(
            f"The veteran {was} moved from {name_of(state, old)} to {to.name}{f', as {name}' * (name != was)}.",
            [
                VeteranTransferred(man.id, old, to.id),
                named(man.id, "unit", name, scope),
                UnitChanged(evolve(man, army=to.id, squad=None)),
            ],
            breaches,
            details=army_total(to.id),
        )


@form("veteran learn", example="veteran learn Reds Rex Tough", access=Access.ATTESTED)
class Learn(_OfVeteran):
    """Spend a veteran's points on a skill."""

    skill: str = argument("A skill from the catalogue.", offers=("skill",))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        man, name = self._man(clerk)
        skill = look_up(clerk, SKILL, self.skill)
        has = points_to_spend(state, man.id)
        now = worked_out(evolve(man, kit=(*man.kit, skill)))
        breaches = [*_must_be_a_veteran(state, man), *must_differ(name, now)]
        if skill.cost > has:
            cause = f"{skill.name} costs {counted(skill.cost, 'point')}, and {name} has {has}."
            rule = "Veterans, one point for each man killed in a battle that he survives."
            breaches.append(Breach("too-few-points", cause, rule, "Choose a cheaper skill"))
        spent = (Posting(VETERAN_POINTS, man.id, VETERAN_POINTS, -skill.cost),)
        return Decision(
            f"{name} spent {counted(skill.cost, 'point')} on {skill.name}. He now costs {figures(now)}.",
            [
                SkillLearned(man.id, skill.name, postings=spent if skill.cost else ()),
                UnitChanged(now),
            ],
            breaches,
            list(doubts(now)),
            lambda after: [
                f"  Now {name}: {counted(has - skill.cost, 'point')} to spend.",
                *limits_broken(man.army or "")(after),
            ],
        )


@form("veteran plunder", example="veteran plunder Reds Rex Rifle --from Di", access=Access.ATTESTED)
class Plunder(_OfVeteran):
    """Let a veteran keep a weapon or equipment from a unit destroyed in his last battle."""

    item: str = argument("The weapon or equipment.")
    from_: str = option("The destroyed unit.", metavar="UNIT", suggests=UNIT)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        man, name = self._man(clerk)
        battle = clerk.once("battle", lambda: _plundered_battle(clerk, man, self.from_))
        field = Battlefield(state, clerk.existing(battle, "That battle", "battle").id)
        victim = find_unit(clerk, field, self.from_)
        item = item_in(victim.carried(WEAPON, EQUIPMENT), self.item, field.name(victim))
        now = worked_out(evolve(man, kit=(*man.kit, item)))
        return Decision(
            f"{name} plundered {item.name} from {field.name(victim)} at {field.called(field.id)}. "
            f"He now costs {figures(now)}.",
            [PlunderTaken(field.id, man.id, victim.id, item.name), UnitChanged(now)],
            [*_must_be_a_veteran(state, man)] or [*_must_be_spoils(field, man, victim, item)],
            list(doubts(now)),
            limits_broken(man.army or ""),
        )


def spoils(field: Battlefield) -> dict[str, tuple[Listing, Unit]]:
    """Give each kind of item that the fallen of a battle still have, and one who has it."""
    fighters = field.state[FIGHTERS.of(field.id)]
    return {
        item.key: (item, unit)
        for unit in reversed(field.units.values())
        if field.is_destroyed(unit)
        for item in unit.carried(WEAPON, EQUIPMENT)
        if fighters[unit.id].plundered.count(item.key) < unit.kit.count(item)
    }


def _plundered_battle(clerk: Clerk, man: Unit, victim: str) -> Id:
    """Give his last battle. Its spoils may still be claimed once the next has begun."""
    state = clerk.state
    last = state[FELL_AT].get(man.id) or state[LAST_SURVIVED].get(man.id)
    if last:
        field = Battlefield(state, last)
        if any(map(field.is_destroyed, units_called(clerk, field, victim))):
            return last
    if battle := next(battles_with(state, man), last):
        return battle
    raise NotUnderstoodError(
        f"{name_of(state, man.id)} has been in no battle as a veteran.",
        "Plunder comes from the last battle that a veteran survived.",
    )


def _must_be_a_veteran(state: State, man: Unit) -> Iterator[Breach]:
    yield from must_serve(state, man)
    if not man.veteran:
        yield Breach(
            "not-a-veteran",
            f"{name_of(state, man.id)} is not a veteran.",
            "Veterans, only they keep anything from a battle.",
            "Make him one with `veteran add`",
        )


def _must_be_spoils(field: Battlefield, man: Unit, victim: Unit, item: Listing) -> Iterator[Breach]:
    rule = "Veterans, a survivor plunders the destroyed once the battle is over."
    fighter = field.state[FIGHTERS.of(field.id)].get(victim.id)
    if field.state[LAST_SURVIVED].get(man.id) != field.id:
        cause = f"{field.name(man)} has not come through {field.called(field.id)} yet."
        yield Breach("plunder-too-soon", cause, rule, "Wait for the end")
    elif fighter is None or not field.is_destroyed(victim):
        cause = f"{field.name(victim)} was not destroyed at {field.called(field.id)}."
        yield Breach("plunder-the-living", cause, rule, "Choose one of the fallen")
    elif fighter.plundered.count(item.key) >= victim.kit.count(item):
        cause = f"The {item.name} of {field.name(victim)} has been taken already."
        yield Breach("plundered-already", cause, rule, "Choose something else")
