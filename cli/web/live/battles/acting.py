"""Turn the battle page's taps into a command, and carry it out for the army's player."""

from urllib.parse import urlencode

from starlette.responses import Response

from cli.app import battles
from cli.app.acting import submit
from cli.app.battles import Go
from cli.app.requests.actions import Asking
from cli.web.live.battles.choices import Choices, armies_of
from cli.web.live.pages import asking_first, done
from cli.web.live.routes import PEOPLE, Visit, route
from commands.command import Command
from commands.legoverse.ending import Concede, EndBattle
from commands.legoverse.field import Field
from commands.legoverse.starting import StartBattle
from ledger.errors import ForbiddenError, NotUnderstoodError, StaleError
from ledger.forms import whole_number
from ledger.legoverse.armies import ARMIES, Unit
from ledger.legoverse.turns import MOVEMENT, PHASES
from ledger.names import SUBJECTS, Subject, name_of
from ledger.postings import Id
from ledger.state import State


def act(visit: Visit) -> Response:
    command, player = visit.table.store.look(lambda state: _meant(visit, state))
    # A die or a distance that was told by its button is not sent again with the answer.
    again_at = f"/battle?{urlencode({it: visit.text(it) or '' for it in ('roll0', 'tapped')})}"
    if question := asking_first(visit, command, again_at):
        return question
    submit(
        visit.table.store,
        visit.table.requests,
        visit.user,
        player,
        Asking(command, key=visit.text("key")),
    )
    return done(then=visit.then)


def _meant(visit: Visit, state: State) -> tuple[Command, Subject]:
    if visit.text("act") == "start":
        armies = [it for it in map(str, visit.form.getlist("armies")) if it in state[ARMIES]]
        command: Command = StartBattle(
            visit.text("name") or "", [name_of(state, it) for it in armies]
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


def _command(visit: Visit, field: Field, choices: Choices) -> Command:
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
            return battles.initiative(field).replace(rolls=visit.text("rolls"))
        case "pass":
            return battles.passing(field, go)
    group = choices.group(battles.ready(field, go)) if go.phase in PHASES else []
    if not group:
        raise _moved_on()
    if go.phase == MOVEMENT:
        return _movement(visit, field, group)
    rolls = (
        visit.text(f"roll{n}") or visit.query.get(f"roll{n}") or None
        for n in range(sum(len(it.kit) for it in group))
    )
    typed = [None if it is None else whole_number(it, "A die") for it in rolls]
    while typed and typed[-1] is None:
        typed.pop()
    targets = _units(field, [choices.target])
    return battles.attack(
        field, group, targets, choices.conditions(go.phase), typed, choices.weapon or None
    )


def _movement(visit: Visit, field: Field, group: list[Unit]) -> Command:
    inches = visit.text("tapped") or visit.query.get("tapped") or visit.text("inches")
    if inches is None:
        raise NotUnderstoodError("How many inches?", "Tap a number.")
    rammed, dodging = ([*map(str, visit.form.getlist(it))] for it in ("rammed", "dodging"))
    # A man who dodges was in the way, though that was not ticked too.
    if not (targets := _units(field, [*dict.fromkeys(rammed + dodging)])):
        return battles.move(field, group, inches)
    return battles.collision(field, group[0], inches, targets, dict.fromkeys(dodging))


def _units(field: Field, ids: list[Id]) -> list[Unit]:
    if not all(it in field.units for it in ids):
        raise _moved_on()
    return [field.units[it] for it in ids]


def _moved_on() -> StaleError:
    return StaleError(
        "The battle has moved on since this was shown.", "Look at whose go it is now."
    )


ROUTES = [route("POST /battle", act, PEOPLE)]
