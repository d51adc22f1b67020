"""What a player has tapped in a battle, and the command that it comes to."""

from collections.abc import Mapping
from typing import NamedTuple, Self
from urllib.parse import urlencode

from starlette.responses import Response

from cli.app.general.users import User
from cli.app.legoverse import battles
from cli.app.legoverse.battles import Go
from cli.app.requests.petitions import Petition
from cli.app.requests.players import submit
from cli.web.server.pages import asking_first, done
from cli.web.server.routes import PEOPLE, Visit, route
from commands.engine.command import Command
from commands.legoverse.battlefield import Battlefield, battles_in_play
from commands.legoverse.battles.ends import Concede, EndBattle
from commands.legoverse.battles.shots import Conditions
from commands.legoverse.battles.starts import StartBattle
from commands.legoverse.goes import group_of, is_past
from ledger.base.errors import ForbiddenError, NotUnderstoodError, StaleError
from ledger.base.forms import whole_number
from ledger.legoverse.armies import ARMIES, Unit
from ledger.legoverse.battles import BATTLES
from ledger.legoverse.turns import MOVEMENT, PHASES
from ledger.log.postings import Id
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State


class Choices(NamedTuple):
    battle: str = ""
    army: str = ""
    turn: str = ""  # All that follows was tapped in this turn, and ends with it.
    phase: str = ""
    unit: str = ""
    squad: str = ""  # If set, all of the unit's squad who are ready act with him.
    target: str = ""
    weapon: str = ""
    cover: str = ""
    close: str = ""
    dice: str = ""  # Those of a volley that have been told so far, between commas.

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        return cls(*(str(given.get(it, "")) for it in cls._fields))

    def address(self, **changes: str) -> str:
        now = self._replace(**{"dice": "", **changes})
        now = now if now.phase or now.unit else now._replace(turn="")
        chosen = {key: it for key, it in now._asdict().items() if it}
        return f"/battle?{urlencode(chosen)}".removesuffix("?")

    def afresh(self) -> "Choices":
        return Choices(self.battle, self.army, self.turn)

    def in_play(self, field: Battlefield) -> "Choices":
        turn = str(field.turn.number)
        return self if self.turn == turn else Choices(self.battle, self.army, turn)

    @property
    def told(self) -> list[str]:
        return self.dice.split(",") if self.dice else []

    def conditions(self, phase: str) -> Conditions:
        return Conditions(phase, bool(self.cover), bool(self.close))

    def field(self, state: State, user: User) -> Battlefield | None:
        """Give the battle that was chosen, or else the newest, and first of all one of the user's own."""
        ids = [self.battle] if self.battle in state[BATTLES] else battles_in_play(state)[::-1]
        fields = [Battlefield(state, it) for it in ids]
        return next((it for it in fields if armies_of(it, user)), next(iter(fields), None))

    def go(self, field: Battlefield, user: User) -> Go | None:
        """Give the side that is being run, and its phase. A device with several follows the play."""
        own, due = armies_of(field, user), battles.next_go(field)
        army = next((it for it in (self.army, due and due.army, *own) if it in own), None)
        if army is None:
            return None
        # A phase that was tapped never keeps a side from its go, which the others are waiting for.
        chosen = Go(army, self.phase)
        is_open = self.phase in PHASES and not is_past(field, self.phase)
        if is_open and (battles.ready(field, chosen) or not (due and due.army == army)):
            return chosen
        return Go(army, due.phase if due else MOVEMENT)

    def group(self, ready: list[Unit], phase: str) -> list[Unit]:
        """Give who was chosen to act, if they still can. In an attack, the first who are ready need no tap."""
        unit = next((it for it in ready if it.id == self.unit), None)
        if unit is None:
            return [] if self.unit or phase == MOVEMENT else next(iter(battles.groups(ready)), [])
        return [it for it in ready if group_of(it) == group_of(unit)] if self.squad else [unit]


def armies_of(field: Battlefield, user: User) -> list[Id]:
    return [
        it
        for it in field.battle.sides
        if user.is_gamemaster or field.state[ARMIES][it] in user.players
    ]


def act(visit: Visit) -> Response:
    command, player = visit.table.store.look(lambda state: _meant(visit, state))
    # A die or a distance that was told by its button is not sent again with the answer.
    again_at = f"/battle?{urlencode({it: visit.text(it) or '' for it in ('die', 'tapped')})}"
    if question := asking_first(visit, command, again_at):
        return question
    submit(
        visit.table.store,
        visit.table.requests,
        visit.user,
        player,
        Petition(command, key=visit.text("key")),
    )
    return done(then=visit.then)


def _meant(visit: Visit, state: State) -> tuple[Command, Subject]:
    if visit.text("act") == "start":
        armies = [it for it in map(str, visit.form.getlist("armies")) if it in state[ARMIES]]
        command: Command = StartBattle(
            visit.text("name") or "",
            [name_of(state, it) for it in armies],
            budget=whole_number(most, "The most points")
            if (most := visit.text("budget"))
            else None,
        )
        own = [
            it
            for it in armies
            if visit.user.is_gamemaster or state[ARMIES][it] in visit.user.players
        ]
        if len(armies) < 2 or not own:
            raise NotUnderstoodError(
                "A battle needs your own army and another.", "Tap two or more."
            )
        return command, _player(visit, state, own)
    choices = Choices.of(visit.form)
    field = choices.field(state, visit.user)
    if field is None or choices.army not in armies_of(field, visit.user):
        raise ForbiddenError("That army is not yours to command.", "Choose your own.")
    return _command(visit, field, choices), _player(visit, state, [choices.army])


def _player(visit: Visit, state: State, armies: list[Id]) -> Subject:
    players = [state[ARMIES][it] for it in armies]
    return state[SUBJECTS][next((it for it in players if it in visit.user.players), players[0])]


def _command(visit: Visit, field: Battlefield, choices: Choices) -> Command:
    go, battle = Go(choices.army, choices.phase), field.called(field.id)
    match visit.text("act"):
        case "concede":
            return Concede(field.called(go.army), battle=battle)
        case "draw":
            return EndBattle(draw=True, battle=battle)
    # A form that was drawn in an earlier turn must not act in this one.
    if visit.text("turn") != str(field.turn.number):
        raise _moved_on()
    match visit.text("act"):
        case "turn":
            return battles.initiative(field).replace(
                rolls=visit.text("rolls"), number=field.turn.number + 1
            )
        case "pass":
            return battles.passing(field, go).replace(moved=go.phase == MOVEMENT)
    group = choices.group(battles.ready(field, go), go.phase) if go.phase in PHASES else []
    if not group:
        raise _moved_on()
    if go.phase == MOVEMENT:
        return _movement(visit, field, group)
    last = visit.text("die") or visit.query.get("die")
    typed = [whole_number(it, "A die") for it in (*choices.told, last) if it]
    targets = _units(field, [choices.target])
    return battles.attack(
        field, group, targets, choices.conditions(go.phase), typed, choices.weapon or None
    )


def _movement(visit: Visit, field: Battlefield, group: list[Unit]) -> Command:
    inches = visit.text("tapped") or visit.query.get("tapped") or visit.text("inches")
    if inches is None:
        raise NotUnderstoodError("How many inches?", "Tap a number.")
    rammed, dodging = ([*map(str, visit.form.getlist(it))] for it in ("rammed", "dodging"))
    # A man who dodges was in the way, though that was not ticked too.
    if not (targets := _units(field, [*dict.fromkeys(rammed + dodging)])):
        return battles.move(field, group, inches)
    return battles.collision(field, group[0], inches, targets, dict.fromkeys(dodging))


def _units(field: Battlefield, ids: list[Id]) -> list[Unit]:
    if not all(it in field.units for it in ids):
        raise _moved_on()
    return [field.units[it] for it in ids]


def _moved_on() -> StaleError:
    return StaleError(
        "The battle has moved on since this was shown.", "Look at whose go it is now."
    )


ROUTES = [
    route("POST /battle", act, PEOPLE),
]
