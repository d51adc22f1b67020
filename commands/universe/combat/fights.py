"""Combat: passing, leaving, ending a fight, and telling a whole one by its outcome."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Parties, Roles
from commands.engine.notation import read_whole
from commands.universe.combat.attacks import engage, must_be_next, whose_turn
from commands.universe.combat.clash import best_weapon, chosen_weapon, must_be_armed
from commands.universe.common.notation import describe
from commands.universe.common.presence import (
    FIGHTERS,
    must_be_alive,
    must_be_on,
    must_be_playing,
    planet_of,
)
from commands.universe.people.harm import Body, ending, leave, suffer
from ledger.base.errors import Breach, NotUnderstoodError, RefusedError
from ledger.base.forms import Access, Notation, Role, argument, form, option, quoted
from ledger.base.wording import listed
from ledger.general.people import CHARACTERS
from ledger.log.postings import DIE, GOODS, HEALTH, Id, Posting
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.combat import (
    FIGHTS,
    Fight,
    FightEnded,
    FighterLeft,
    FighterPassed,
    FightTold,
    fight_of,
)
from ledger.universe.goods import Goods
from ledger.universe.rulebook import powers_of

if TYPE_CHECKING:
    from commands.corrections.consequences import Consequences


@form("fight pass", example="fight pass Bo", access=Access.ATTESTED)
class PassTurn(Command):
    """Let a fighter's turn go by."""

    says = (
        "<who> (PASS [[on] ($HIS | the | a) (turn | go)] | (SKIP | MISS) ($HIS | a | the) (turn | go))",
    )

    who: str = argument("The fighter.", suggests=FIGHTERS, role=Role.ACTOR)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(self.who, *FIGHTERS).id], is_blow=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, *FIGHTERS)
        fight = fight_of(state, who.id)
        if fight is None:
            return _no_fight(clerk, f"{who.name} is not in a fight.")
        return Decision(
            f"{who.name} passed.",
            [FighterPassed(fight.id, who.id)],
            [*must_be_next(state, fight, who.id)],
            details=lambda after: whose_turn(after, fight.id),
        )


@form("fight leave", example="fight leave Bo", access=Access.ATTESTED)
class LeaveFight(Command):
    """Stop fighting, without losing. With one fighter left, the fight is over."""

    says = (
        "<who> ((RUN (away | off) | FLEE | RETREAT | ESCAPE) [[from] $FIGHT] | (LEAVE | QUIT | RUN from) "
        "$FIGHT | STOP fighting)",
    )

    who: str = argument("The fighter.", suggests=FIGHTERS, role=Role.ACTOR)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who = clerk.find(self.who, *FIGHTERS)
        fight, draft = fight_of(state, who.id), Draft(state)
        if fight is None:
            clerk.refuse_when_typed(NothingToDoError(f"{who.name} is not in a fight."))
            return Decision(f"{who.name} was not in a fight.", [])
        leave(draft, fight, who.id)
        return Decision(
            f"{who.name} left the fight.",
            draft.events,
            details=lambda after: whose_turn(after, fight.id),
        )


@form("fight end", example="fight end", access=Access.ATTESTED)
class EndFight(Command):
    """End a fight with no loser."""

    says = (
        "(END | STOP | CALL off) the fight",
        "(END | STOP) fight",
        "the fight (is over | END | $WAS CALL off)",
    )

    who: str | None = argument(
        "One of its fighters, if several fights are on.", default=None, suggests=FIGHTERS
    )

    def parties(self, state: State, clerk: Clerk) -> Parties:
        fight = chosen_fight(clerk, self.who)
        if fight is None:
            raise RefusedError("There is no such fight.", "A fight starts with an attack.")
        return Parties(fight.queue)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        fight = chosen_fight(clerk, self.who)
        if fight is None:
            is_any = bool(state[FIGHTS].values())
            return _no_fight(clerk, "There is no such fight." if is_any else "No fight is on.")
        return Decision(
            f"The fight between {fighters_of(state, fight)} was called off.", [ending(state, fight)]
        )


@form(
    "fight outcome",
    example="fight outcome Zed Bo --loser Bo --health Bo=14 --energy Zed=2",
    access=Access.ATTESTED,
)
class FightOutcome(Command):
    """Record a whole fight in one line: who lost, and what it cost each of them.

    It also finishes a fight that was begun attack by attack. An animal that loses, dies.
    What a loser holds or carries is destroyed, and so is a weapon that --weapon names for them.
    """

    says = (
        "<_winner:character,animal> (BEAT | DEFEAT) <_loser:character,animal> [in (a | the) fight]",
        "<_winner:character,animal> WIN (a | the) fight (against | with) <_loser:character,animal>",
        "<_loser:character,animal> LOSE (a | the) fight (to | against | with) <_winner:character,animal>",
    )

    fighters: Sequence[str] = argument(
        "All who fought, the initiator first.", metavar="FIGHTER", suggests=FIGHTERS
    )
    loser: Sequence[str] = option("Someone who lost.", default=(), metavar="WHO", suggests=FIGHTERS)
    health: Sequence[str] = option("Health that someone lost.", default=(), notation=Notation.PAIR)
    energy: Sequence[str] = option("Energy that someone used.", default=(), notation=Notation.PAIR)
    weapon: Sequence[str] = option(
        "What someone fought with.", default=(), metavar="WHO=KIND", notation=Notation.PAIR
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return {"fighters": (roles["_winner"], roles["_loser"]), "loser": (roles["_loser"],)}

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([clerk.find(name, *FIGHTERS).id for name in self.fighters])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        fighters = {it.id: it for it in (clerk.find(name, *FIGHTERS) for name in self.fighters)}
        if len(fighters) < 2:
            raise NotUnderstoodError("A fight takes two.", "Name at least two different fighters.")
        first, *others = fighters
        losers = [_among(clerk, fighters, name).id for name in self.loser]
        bodies = self._bodies(clerk, fighters)
        named = [
            (who, chosen_weapon(clerk, who, name))
            for who, name in _pairs(clerk, fighters, self.weapon)
        ]
        weapons = tuple((who, item) for who, item in named if item)

        draft = Draft(state)
        fight = [engage(draft, clerk, first, other) for other in others][-1]
        slain = (
            Posting(DIE, id, DIE, -state.balance(DIE, id, DIE)) for id in dict.fromkeys(losers)
        )
        postings = (
            *(it for body in bodies.values() for it in body.postings()),
            *(it for it in slain if it.amount),
        )
        words = "".join(
            f" It cost {fighters[id].name} {it.toll()}."
            for id, it in bodies.items()
            if it.postings()
        )
        # Where the table says who lost, that is not worked out again from the energy left.
        tired = [id for id, body in bodies.items() if body.tired and not losers]
        told = FightTold(fight, weapons, postings=postings)
        duel = list(fighters) if len(fighters) == 2 else []
        words += suffer(draft, told, "combat", tired=tired, also_losing=losers, duel=duel)
        rest = draft.state[FIGHTS].get(fight)
        if rest and set(rest.queue) <= set(fighters):
            beaten = len(rest.queue) < len(fighters)
            draft.add(ending(draft.state, rest, winners=rest.queue if beaten else ()))
        elif rest:
            words += f" {fighters_of(state, rest)} fight on."
        return Decision(
            f"{listed(it.name for it in fighters.values())} fought.{words}",
            draft.events,
            [
                *must_be_playing(state, first),
                *(it for id in others for it in must_be_alive(state, id)),
                *(it for id in others for it in must_be_on(state, first, planet_of(state, id), id)),
                *(it for who, item in weapons for it in must_be_armed(state, who, item)),
            ],
            self._unnamed_weapons(clerk, draft, [who for who, _ in named]),
            details=lambda _: _destroyed(state, draft),
        )

    def _unnamed_weapons(self, clerk: Clerk, draft: Draft, named: Sequence[Id]) -> Iterator[str]:
        """A weapon that was only owned is lost just if someone says that it was used."""
        state = clerk.state
        for who, gear in _losses(state, draft):
            spare = None if who in named else best_weapon(state, who)
            if spare and not any(powers_of(state, it).attack for it in gear):
                name, weapon = name_of(state, who), name_of(state, spare)
                pairs = (*self.weapon, f"{clerk.lookup.unmistakably(who)}={weapon}")
                settings = " ".join(f"--set {quoted(f'weapon={it}')}" for it in pairs)
                yield (
                    f"{name} keeps their {weapon}, as it was not in hand. A weapon that a loser fought "
                    f"with is destroyed: name it with --weapon, or now use `fix {clerk.entry} {settings}`."
                )

    def _bodies(self, clerk: Clerk, fighters: dict[Id, Subject]) -> dict[Id, Body]:
        bodies = {id: Body(clerk.state, id) for id in fighters}
        for who, lost in _pairs(clerk, fighters, self.health):
            bodies[who].change(HEALTH, -read_whole(lost, "--health", zero=True))
        for who, used in _pairs(clerk, fighters, self.energy):
            bodies[who].use_energy(read_whole(used, "--energy", zero=True))
        return bodies


def _losses(state: State, draft: Draft) -> Iterator[tuple[Id, Goods]]:
    """Give each character who lost, and what was destroyed of theirs."""
    for left in draft.events:
        if isinstance(left, FighterLeft) and left.lost and left.fighter in state[CHARACTERS]:
            own = (it for it in left.postings if (it.book, it.subject) == (GOODS, left.fighter))
            yield left.fighter, {it.item: -it.amount for it in own}


def _destroyed(state: State, draft: Draft) -> Iterator[str]:
    for who, gear in _losses(state, draft):
        name = name_of(state, who)
        if gear:
            yield f"Destroyed, so take it from {name}: {describe(state, gear)}."
        else:
            yield f"Nothing of {name}'s was destroyed: they held and carried nothing."


def chosen_fight(clerk: Clerk, who: str | None) -> Fight | None:
    """Give the fight that someone is in. With only one fight on, nobody has to be named."""
    state = clerk.state
    fights = state[FIGHTS].values()
    if who is None and len(fights) > 1:
        clerk.refuse_when_typed(
            NotUnderstoodError(
                f"{len(fights)} fights are on.",
                f"Name {listed((name_of(state, it.queue[0]) for it in fights), 'or')}.",
            )
        )
    if who is None:
        theirs = clerk.once("fighters", lambda: list(fights[0].queue) if fights else [])
    else:
        theirs = [clerk.find(who, *FIGHTERS).id]
    # A correction may have put another fight in the place of the one that was on, or of none.
    only = fights[0] if who is None and len(fights) == 1 else None
    return next((it for it in fights if set(it.queue) & set(theirs)), only)


def _pairs(
    clerk: Clerk, fighters: dict[Id, Subject], typed: Sequence[str]
) -> Iterator[tuple[Id, str]]:
    for text in typed:
        name, equals, value = text.rpartition("=")
        if not equals:
            raise NotUnderstoodError(
                f'Whose is "{text}"?', f"Write a name first, as in Zed={text}."
            )
        who = _among(clerk, fighters, name)
        if who.sort == "animal":
            raise NotUnderstoodError(
                f"{who.name} is an animal, with no health, energy or weapon.",
                "Say only whether it was a --loser.",
            )
        yield who.id, value


def _among(clerk: Clerk, fighters: dict[Id, Subject], name: str) -> Subject:
    who = clerk.find(name, *FIGHTERS)
    if who.id not in fighters:
        raise NotUnderstoodError(
            f"{who.name} is not among the fighters.", "Name them with the others."
        )
    return who


def _no_fight(clerk: Clerk, cause: str) -> Decision:
    """Refuse an act that needs a fight, unless a correction is what took the fight away."""
    rule = "Combat, a fight starts with an attack."
    clerk.refuse_when_typed(Breach("no-fight", cause, rule, "Start one with an attack first"))
    return Decision(cause, [])


def fighters_of(state: State, fight: Fight) -> str:
    return listed(sorted(name_of(state, fighter) for fighter in fight.queue))


def end_fights(state: State, clerk: Clerk) -> Decision:
    """No fight goes on overnight."""
    return Decision("", [ending(state, fight) for fight in state[FIGHTS].values()])


def reopened_fights(it: "Consequences") -> Iterator[str]:
    ended = {event.fight for event in it.events if isinstance(event, FightEnded)}
    for fight in it.after[FIGHTS].values():
        if fight.id in ended and fight.id not in it.before[FIGHTS]:
            yield f"This reopens the fight of {listed(sorted(map(it.name, fight.queue)))}, which was over."
