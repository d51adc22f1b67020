"""What a player asks for, and the request that it becomes."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from cli.app.general.users import User
from cli.app.requests.decisions import (
    Trial,
    must_be_own_dice,
    trial_of,
)
from cli.app.requests.request import (
    WAITING,
    Request,
)
from cli.app.requests.stream import Round
from cli.app.syntax.menu import from_data
from commands.engine.command import Act
from commands.engine.consent import asked_command
from commands.speech.say import Say, reworded
from commands.transaction import Transaction
from ledger.base.errors import (
    LimitError,
    NotUnderstoodError,
)
from ledger.base.forms import Form, Role, checked_text, form_fields, packed
from ledger.base.limits import MAX_WAITING_REQUESTS
from ledger.log.postings import Id
from ledger.state.names import name_of
from ledger.state.records import State


class Petition(NamedTuple):
    """What a player asks for."""

    form: Form
    player: str | None = None  # Who, if several share the device.
    key: str | None = None
    note: str | None = None
    appeal: str | None = None
    files: Mapping[str, str] = {}


def request_for(transaction: Transaction, user: User, asking: Petition, id: int) -> Request:
    asker = user.acting_as(transaction.state, asking.player)
    act = act_asked(transaction.state, asking.form, asker, asker)
    return Request(
        id=id,
        asker=asker,
        asked_at=transaction.seal.entry,
        command=packed(act),
        files=files_of(act, asking.files),
        note=asking.note,
        appeal=checked_text(asking.appeal or "", "The appeal").strip() or None,
        agreed=(asker,),
    )


def tried(transaction: Transaction, request: Request) -> tuple[Request, Trial]:
    try:
        trial = trial_of(transaction, request)
    except NotUnderstoodError as error:
        meant = asked_command(reworded(from_data(request.command), error, transaction.state))
        trial = trial_of(transaction, request := evolve(request, command=packed(meant)))
    must_be_own_dice(transaction.state, request.asker, list(trial.typed_rolls))
    if trial.breach:
        raise trial.breach
    return evolve(
        request, terms=trial.terms, meanings=trial.meanings, warnings=trial.warnings
    ), trial


def act_asked(state: State, form: Form, asker: Id, speaker: Id | None) -> Act:
    act = asked_command(form.meaning(state, speaker) if isinstance(form, Say) else form)
    return act.asked_by(name_of(state, asker))


def files_of(act: Act, files: Mapping[str, str]) -> dict[str, str]:
    named = [getattr(act, it.name) for it in form_fields(type(act)) if it.role is Role.READS]
    return {name: text for name, text in files.items() if name in named}


def must_have_room(turn: Round, request: Request) -> None:
    theirs = sum(it.asker == request.asker for it in turn.waiting.values())
    if request.status == WAITING and theirs >= MAX_WAITING_REQUESTS:
        raise LimitError(
            f"{name_of(turn.transaction.state, request.asker)} has {theirs} requests waiting already.",
            "Wait for an answer, or take one back.",
        )
