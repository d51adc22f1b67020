"""`battle turn` at a terminal: whose go it is, and then only inches, targets and dice."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TypeVar

from cli.app.general.replies import headline, remarks
from cli.app.legoverse import battles
from cli.app.legoverse.battles import Go
from cli.app.syntax.menu import TERMINAL_MENU, Invocation
from cli.terminal.legoverse.answers import (
    NEXT_PHASE,
    PASS,
    QUIT,
    SKIP,
    ShortAnswer,
    letters_of,
    read_answer,
    read_dice,
)
from cli.terminal.output import console
from cli.terminal.questions import until_understood
from cli.terminal.session import Session, TerminalTool
from commands.engine.clerk import Clerk
from commands.engine.command import Command, Options
from commands.engine.dice import Dice
from commands.legoverse.battlefield import WHICH_BATTLE, Battlefield, find_field
from commands.legoverse.battles.initiative import NextTurn, tied
from commands.legoverse.battles.shots import Conditions
from commands.legoverse.battles.volleys import line_of_fire
from commands.legoverse.goes import VERBS, may_yet_act, prompt, whose_go
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form, argument, form
from ledger.base.wording import counted, listed
from ledger.legoverse.armies import VEHICLE, Unit
from ledger.legoverse.turns import MOVEMENT
from ledger.log.postings import Id

_KEYS = {
    True: "Type the inches, or Enter to stay. A vehicle rams with `12 g h`.",
    False: "Type the target's letter and the dice, as in `g 7`. Enter rolls for you, c is cover and x point blank.",
}
_ALWAYS = "`b: ...` is another's go. s skips one, p passes for the side, n ends the phase for all, and q stops asking."
T = TypeVar("T")


class _LeftError(Exception):
    """The gamemaster has stopped answering."""


class _TypedOnError(_LeftError):
    """What was typed is a whole command."""


def next_turn(session: Session, call: Invocation, meant: Form) -> None:
    call = call._replace(form=meant)
    assert isinstance(call.form, NextTurn)
    if call.options.is_late:
        session.reply(session.record(call), call)
    else:
        guide(session, call, call.form.battle, call.form)


def guide(
    session: Session, call: Invocation, battle: str | None, first: NextTurn | None = None
) -> None:
    """Ask for each go in turn, to the end of this turn. With `first`, begin a turn with that."""
    id = session.look(lambda state: find_field(Clerk(state, 0, Dice()), battle, ()).id)
    turn = _GuidedTurn(session, call.options.by, id)
    with suppress(_LeftError):
        turn.play(call if first else None)


class _GuidedTurn:
    def __init__(self, session: Session, by: str | None, battle: Id) -> None:
        self._session, self._by, self._battle = session, by, battle
        self._skipped: set[tuple[str, Id]] = set()  # The phase, and a unit that does nothing in it.
        self._last_target: dict[Id, Id] = {}
        self._explained: set[bool] = set()

    def play(self, beginning: Invocation | None) -> None:
        if beginning or not self._look(lambda field: field.turn.number):
            self._begin(
                beginning or Invocation(self._look(battles.initiative), Options(by=self._by))
            )
        shown = None
        while go := self._look(self._next_go):
            if go.phase != shown:
                shown = go.phase
                console.show(self._look(partial(self._opening, go.phase)))
            if question := self._look(partial(self._question, go)):
                until_understood(question, partial(self._take, go))
            else:
                self._record(self._look(partial(battles.passing, go=go)))
        console.show(self._look(lambda field: list(prompt(field))))

    def _look(self, read: Callable[[Battlefield], T]) -> T:
        return self._session.look(lambda state: read(Battlefield(state, self._battle)))

    def _begin(self, call: Invocation) -> None:
        assert isinstance(call.form, NextTurn)
        sides = self._look(
            lambda field: (
                {} if field.battle.ended_by else {it: field.called(it) for it in field.standing}
            )
        )
        rolled, typed = {it: list[int]() for it in sides}, list[int]()
        try:
            while call.form.rolls is None and (level := tied(rolled)):
                what = "A tie. Again for" if typed else "Initiative for"
                question = f"{what} {listed(sides[it] for it in level)} (Enter rolls):"
                if not (dice := until_understood(question, partial(self._dice, len(level)))):
                    break
                typed += dice
                for army, die in zip(level, dice, strict=True):
                    rolled[army].append(die)
        except _TypedOnError:
            self._start(call, typed)  # A line typed ahead expects the turn to have begun.
            raise
        self._start(call, typed)

    def _start(self, call: Invocation, typed: list[int]) -> None:
        form = call.form.replace(rolls=",".join(map(str, typed))) if typed else call.form
        receipt = self._session.record(call._replace(form=form))
        console.show([headline(receipt), *remarks(receipt)])

    def _dice(self, wanted: int, said: str) -> list[int]:
        self._leave_if(said)
        dice = read_dice(said.replace(",", " ").split())
        if len(dice) not in (0, wanted):
            raise NotUnderstoodError(
                f"That is {counted(len(dice), 'die', 'dice')}.", f"Give {wanted}, as in 8 3."
            )
        return dice

    def _next_go(self, field: Battlefield) -> Go | None:
        """A go that is in hand is over once all who are left in it have been skipped."""
        go = battles.next_go(field)
        if go is None or self._next_group(field, go):
            return go
        return Go(whose_go(field, go.phase) or go.army, go.phase)

    def _next_group(self, field: Battlefield, go: Go) -> list[Unit]:
        able = [it for it in battles.ready(field, go) if (go.phase, it.id) not in self._skipped]
        return next(iter(battles.groups(able)), [])

    def _opening(self, phase: str, field: Battlefield) -> list[str]:
        letters, is_movement = letters_of(field), phase == MOVEMENT

        def listing(units: Iterable[Unit]) -> str:
            return ", ".join(
                f"{letters[it.id]} {field.name(it)} ({field.points_left(it) or 'solid'})"
                for it in units
            )

        standing = [it for it in field.units.values() if not field.is_destroyed(it)]
        sides = {
            field.called(army) if army else "Scenery": [it for it in standing if it.army == army]
            for army in (*field.standing, None)
        }
        keys = (
            []
            if is_movement in self._explained
            else [_KEYS[is_movement], *([] if self._explained else [_ALWAYS])]
        )
        self._explained.add(is_movement)
        return [
            f"Turn {field.turn.number}, {phase}.",
            *(f"  {side}: {listing(units)}" for side, units in sides.items() if units),
            *keys,
        ]

    def _question(self, go: Go, field: Battlefield) -> str | None:
        if not (group := self._next_group(field, go)):
            return None
        who = f"{field.called(go.army)}: {battles.group_name(field, group)}"
        if go.phase == MOVEMENT:
            return f"{who} moves how far (up to {min(it.move for it in group)})?"
        if (target := self._usual_target(field, go.army)) is None:
            return None
        line = line_of_fire(field, group, target, Conditions(go.phase))
        weapons, dice = (
            listed(dict.fromkeys(it.weapon.name for it in line)),
            counted(len(line), "die", "dice"),
        )
        usual = f"{letters_of(field)[target.id]} {field.name(target)}"
        return f"{who} to {VERBS[go.phase]} with {weapons}. Target [{usual}] and {dice}:"

    def _usual_target(self, field: Battlefield, army: Id) -> Unit | None:
        enemies = battles.enemies(field, army)
        return next(
            (it for it in enemies if it.id == self._last_target.get(army)),
            next(iter(enemies), None),
        )

    def _take(self, go: Go, said: str) -> None:
        self._leave_if(said)
        key = said.lower()
        if key in (PASS, NEXT_PHASE):
            for command in self._look(
                lambda field: list(_passes(field, go, by_all=key == NEXT_PHASE))
            ):
                self._record(command)
        elif key == SKIP or (not key and go.phase == MOVEMENT):
            self._skipped |= {
                (go.phase, it.id) for it in self._look(partial(self._next_group, go=go))
            }
        else:
            self._record(self._command(go, self._look(partial(read_answer, said=said))))

    def _command(self, go: Go, answer: ShortAnswer) -> Command:
        # A man who is named acts alone, so that a squad can split its fire.
        group = [answer.actor] if answer.actor else self._look(partial(self._next_group, go=go))
        if go.phase != MOVEMENT:
            return self._look(partial(self._attack, go, group, answer))
        if len(answer.numbers) != 1 or (answer.targets and group[0].kind != VEHICLE):
            raise NotUnderstoodError("That is not a distance.", _KEYS[True], _ALWAYS)
        inches = answer.numbers[0]
        if not answer.targets:
            return self._look(lambda field: battles.move(field, group, inches))
        dodging = dict(it for man in answer.targets if man.is_man for it in self._dodge(man))
        return self._look(
            lambda field: battles.collision(field, group[0], inches, answer.targets, dodging)
        )

    def _attack(
        self, go: Go, group: list[Unit], answer: ShortAnswer, field: Battlefield
    ) -> Command:
        targets = answer.targets or list(filter(None, [self._usual_target(field, go.army)]))
        self._last_target[go.army] = targets[-1].id
        conditions = Conditions(go.phase, answer.cover, answer.point_blank)
        return battles.attack(field, group, targets, conditions, read_dice(answer.numbers))

    def _dodge(self, man: Unit) -> list[tuple[Id, int | None]]:
        def read(said: str) -> list[tuple[Id, int | None]]:
            if said.lower() in ("", "y"):
                return [(man.id, None)] if said else []
            return [(man.id, self._dice(1, said)[0])]

        name = self._look(lambda field: field.name(man))
        return until_understood(
            f"Does {name} dodge? His D10, y to have it rolled, or Enter for no:", read
        )

    def _record(self, command: Command) -> None:
        receipt = self._session.record(Invocation(command, Options(by=self._by)))
        console.show([f"  {headline(receipt)}", *remarks(receipt)])

    def _leave_if(self, said: str) -> None:
        """Stop at `q`, and at a whole command, which the prompt then carries out."""
        words = said.split()
        is_a_line = bool(words) and words[0] in (
            *TERMINAL_MENU.words_after(""),
            "quit",
            "exit",
            "help",
        )
        if said.lower() == QUIT or (is_a_line and self._session.hand_back(said)):
            console.show(["The battle goes on. `battle guide` asks again from here."])
            raise _TypedOnError if is_a_line else _LeftError


def _passes(field: Battlefield, go: Go, *, by_all: bool) -> Iterator[Command]:
    for army in field.order if by_all else [go.army]:
        if may_yet_act(field, army, go.phase):
            yield battles.passing(field, Go(army, go.phase))


@form("battle guide", example="battle guide")
class GuideBattle(TerminalTool):
    """Ask for each go of the turn in play, as `battle turn` does at a terminal."""

    name: str | None = argument(WHICH_BATTLE, default=None, suggests=("battle",), rest=True)

    def use(self, session: Session, call: Invocation) -> None:
        if not console.is_interactive():
            raise NotUnderstoodError(
                "There is no terminal here to ask at.",
                "Use `battle move`, `battle volley` and the rest.",
            )

        guide(session, call, self.name)
