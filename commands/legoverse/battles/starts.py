"""Begin a battle: the sides, the scenery, deployment and squads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft, Parties
from commands.legoverse.armies.costs import inches, read_inches
from commands.legoverse.armies.enlistment import ARMY, building, squad_name
from commands.legoverse.armies.limits import Limited, limits_in_words, must_fit
from commands.legoverse.battlefield import (
    UNIT,
    Battlefield,
    InBattle,
    battles_with,
    blow_by,
    find_side,
    find_units,
    must_be_here,
    must_be_under_way,
    units_called,
)
from commands.legoverse.goes import what_next
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Number, argument, form, option
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import Unit, roster, unit_scope
from ledger.legoverse.battles import (
    BATTLES,
    POINTS_LEFT,
    ArmyDeployed,
    BattleStarted,
    Limits,
    ManRegrouped,
    UnitFielded,
    limits_of,
)
from ledger.log.postings import Id, Posting
from ledger.state.names import name_key
from ledger.state.records import State

SQUAD_GAP = 3


@form("", example="")
class Mustering(Limited):
    """What is said of any battle's beginning."""

    name: str = argument("What to call the battle.")
    armies: Sequence[str] = argument("Two or more armies.", metavar="ARMY", suggests=ARMY)
    without: Sequence[str] = option(
        "A unit that stays at home.", default=(), metavar="UNIT", suggests=UNIT
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(name, "army").id for name in self.armies])

    def muster(self, state: State, clerk: Clerk) -> tuple[Draft, Battlefield, list[Breach]]:
        """Put each army's roster on the field, at full strength."""
        sides = tuple(clerk.find(name, "army").id for name in self.armies)
        if len(set(sides)) < max(len(sides), 2):
            raise NotUnderstoodError(
                "A battle needs two or more different armies.", "Name each once, after the battle."
            )
        battle, limits = clerk.name_new("battle", self.name), self.limits()
        started = (battle, BattleStarted(battle.id, sides, limits))
        units = [unit for army in sides for unit in roster(state, army)]
        draft = Draft(state)
        draft.add(*started, *(fielded(battle.id, it) for it in units))
        if self.without:
            # Names are matched as they would be on the field, so all are mustered first.
            home = find_units(clerk, Battlefield(draft.state, battle.id), self.without)
            draft = Draft(state)
            draft.add(*started, *(fielded(battle.id, it) for it in units if it not in home))
        field = Battlefield(draft.state, battle.id)
        excess = [*_must_fit(field, lambda _: limits)]
        if clerk.is_under("own limits"):
            excess += _must_fit(field, partial(limits_of, state))
        return (
            draft,
            field,
            [*dict.fromkeys(excess), *must_be_free(state, field, field.units.values())],
        )


@form(
    "battle start",
    example="battle start Crossroads Reds Blues --budget 100",
    access=Access.ATTESTED,
)
class StartBattle(Mustering):
    """Begin a battle between two or more armies, as their rosters now stand."""

    def occasion(self, state: State, clerk: Clerk) -> str:
        sides = {clerk.find(name, "army").id for name in self.armies}
        return f"after {[it.id for it in state[BATTLES].values() if {*it.sides} == sides]}"

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        field = self.muster(state, clerk)[1]
        limits = [f"Limits: {limits_in_words(self.limits())}."] * (self.limits() != Limits())
        return [f"Begin {field.called(field.id)}: {line_up(field)}.", *limits, *_hopeless(field)]

    def decide(self, state: State, clerk: Clerk) -> Decision:
        draft, field, breaches = self.muster(state, clerk)
        return Decision(
            f"{title(field)} began: {line_up(field)}.",
            draft.events,
            breaches,
            _hopeless(field),
            what_next(field),
        )


@form("battle building", example="battle building Barn --sp 20")
class AddScenery(InBattle):
    """Put a building or barrier that belongs to no side on the battlefield."""

    name: str = argument("Its name.")
    sp: int | None = option(
        "Structure points. With none it is indestructible.", default=None, metavar="N"
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk)
        if units_called(clerk, field, self.name):
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f'There is already a unit here called "{self.name}".', "Choose another name."
                )
            )
        named = clerk.name_new("unit", self.name, scope=unit_scope(field.id))
        scenery = evolve(building(self.sp), id=named.id, cost=0, working="")
        strength = "indestructible" if self.sp is None else f"with {self.sp} SP"
        return Decision(
            f"The building {named.name} stands at {field.called(field.id)}, {strength}.",
            [named, fielded(field.id, scenery)],
            [*must_be_under_way(field)],
        )


@form(
    "battle deploy", example='battle deploy Reds --where "behind the sofa"', access=Access.ATTESTED
)
class Deploy(InBattle):
    """Note where an army deployed. This may be skipped: the first turn attests it."""

    says = ("<army> DEPLOY",)

    army: str = argument("The army.", suggests=ARMY)
    where: str | None = option("Its line, in words.", default=None, metavar="TEXT")

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(self.army, "army").id], is_blow=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, self.army)
        army = find_side(clerk, field, self.army)
        breaches = [*must_be_under_way(field)]
        if army in field.battle.deployed or field.turn.number:
            late = f"It is too late for {field.called(army)} to deploy: turn {field.turn.number} has begun."
            cause = (
                f"{field.called(army)} have deployed already."
                if army in field.battle.deployed
                else late
            )
            rule = "Game turn, each side deploys once, before the first initiative."
            breaches.append(Breach("deployed-already", cause, rule, "Record a move instead"))
        where = f": {self.where}" if self.where else ""
        return Decision(
            f"{field.called(army)} deployed for {field.called(field.id)}{where}.",
            [ArmyDeployed(field.id, army, self.where)],
            breaches,
        )


@form("battle squad", example="battle squad Scouts Al Bea Cy", access=Access.ATTESTED)
class FormSquad(InBattle):
    """Group men into a squad, or add them to one, for the rest of this battle."""

    name: str = argument("The squad.")
    men: Sequence[str] = argument("Men of one army.", metavar="MAN", suggests=UNIT)
    gap: Number | None = option(
        f"The widest gap in their chain, at most {SQUAD_GAP}.", default=None, metavar="INCHES"
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, *self.men), self.men)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, *self.men)
        men = find_units(clerk, field, self.men)
        if len({it.army for it in men}) != 1:
            raise NotUnderstoodError("Those are not all of one army.", "Name men of one side.")
        squad = squad_name(self.name, (it for it in field.units.values() if it.army == men[0].army))
        regrouped = _regroup(field, men, squad, f"joined the squad {squad}")
        if self.gap is None or (gap := read_inches(self.gap, "--gap")) <= SQUAD_GAP * 100:
            return regrouped
        too_far = Breach(
            "squad-apart",
            f"A gap of {inches(gap)} breaks the chain.",
            f"Squads, each man is within {SQUAD_GAP} inches of another.",
            "Leave out the men beyond the gap",
        )
        return regrouped._replace(breaches=[*regrouped.breaches, too_far])


@form("battle detach", example="battle detach Cy", access=Access.ATTESTED)
class Detach(InBattle):
    """Take men who have strayed out of their squad, for the rest of this battle."""

    men: Sequence[str] = argument("The men.", metavar="MAN", suggests=UNIT)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return blow_by(clerk, self.field(clerk, *self.men), self.men)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        field = self.field(clerk, *self.men)
        return _regroup(field, find_units(clerk, field, self.men), None, "will act alone")


def title(field: Battlefield) -> str:
    """Write `The battle Crossroads`, unless the name says that it is one."""
    name = field.called(field.id)
    return name if "battle" in name_key(name).split() else f"The battle {name}"


def line_up(field: Battlefield) -> str:
    def side(army: Id) -> str:
        units = brought(field, army)
        cost = counted(sum(it.cost for it in units), "point")
        return f"{field.called(army)} ({counted(len(units), 'unit')}, {cost})"

    return " against ".join(map(side, field.battle.sides))


def brought(field: Battlefield, army: Id) -> list[Unit]:
    return [it for it in field.units.values() if it.army == army]


def fielded(battle: Id, unit: Unit) -> UnitFielded:
    points = (Posting(POINTS_LEFT, unit.id, battle, unit.points),) if unit.points else ()
    return UnitFielded(battle, unit, postings=points)


def _regroup(field: Battlefield, men: list[Unit], squad: str | None, told: str) -> Decision:
    for it in men:
        if not it.is_man:
            raise NotUnderstoodError(f"{field.name(it)} is a {it.kind}.", "A squad is made of men.")
    return Decision(
        f"{listed(map(field.name, men))} {told}.",
        [ManRegrouped(field.id, it.id, squad) for it in men],
        [*must_be_under_way(field), *(breach for it in men for breach in must_be_here(field, it))],
    )


def _hopeless(field: Battlefield) -> list[str]:
    return [
        f"{field.called(army)} have no men or vehicles. With nothing to lose, they are out at turn 1."
        for army in field.battle.sides
        if not field.troops(army)
    ]


def _must_fit(field: Battlefield, limits: Callable[[Id], Limits]) -> Iterator[Breach]:
    for army in field.battle.sides:
        yield from must_fit(limits(army), army, brought(field, army), field.called)


def must_be_free(before: State, field: Battlefield, units: Iterable[Unit]) -> Iterator[Breach]:
    for man in (it for it in units if it.veteran):
        for other in battles_with(before, man):
            yield Breach(
                "veteran-busy",
                f"The veteran {field.name(man)} is still at {field.called(other)}.",
                "Veterans, one battle at a time.",
                "End that battle or leave him --without",
            )
