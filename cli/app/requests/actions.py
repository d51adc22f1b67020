"""Ask, accept, decline, amend and withdraw. Each is one transaction, and is safe to repeat."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from attrs import evolve

from cli.app.codec import from_data, to_data
from cli.app.people import User
from cli.app.requests.answering import Answering, voice_of
from cli.app.requests.deciding import (
    Trial,
    advanced,
    closed,
    must_be_own_dice,
    put_to_everyone,
    reconsidered,
    trial_of,
)
from cli.app.requests.request import DECLINED, LAPSED, RECORDED, WAITING, WITHDRAWN, Request, Terms
from cli.app.requests.stream import RequestStream, Turn
from commands.batch import Batch, content_of
from commands.consent import Consent, asked_command, speakers
from commands.options import Options
from commands.recording import transact
from ledger.days import day_numbered, today
from ledger.errors import (
    ForbiddenError,
    LimitError,
    MissingError,
    NotUnderstoodError,
    RefusedError,
    StaleError,
)
from ledger.forms import Form, checked_text
from ledger.limits import MAX_WAITING_REQUESTS
from ledger.names import name_of
from ledger.places import BEGINNING, place_of
from ledger.postings import GAMEMASTER, Id
from ledger.state import State
from ledger.store.store import Store

T = TypeVar("T")


class Asking(NamedTuple):
    """What a player asks for."""

    form: Form
    player: str | None = None  # Who, if several share the device.
    key: str | None = None
    note: str | None = None
    appeal: str | None = None
    files: Mapping[str, str] = {}


class Requests:
    """The requests of one campaign."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.stream = RequestStream(store.log)

    def seen_by(self, user: User) -> list[Request]:
        return [it for it in self.stream.latest() if it.is_seen_by(user)]

    def one(self, user: User, id: int) -> Request:
        request = self.stream.get(id)
        if request is None:
            raise MissingError(f"There is no request {id}.", "List the requests to find it.")
        if not request.is_seen_by(user):
            raise ForbiddenError(f"Request {id} is between other players.", "Answer only your own.")
        return request

    def lapse(self) -> None:
        """Close those that a settlement has overtaken, whoever settled."""
        waiting = [it for it in self.stream.latest() if it.status == WAITING]
        if waiting and self._store.look(lambda state: _overtaken(state, waiting)):
            self._in_turn(lambda turn: None)

    def quote(self, user: User, asking: Asking) -> Terms:
        """Give the terms that a request would have, without making it."""
        return transact(self._store, lambda it: _new(it, user, asking, 0)[1].terms, dry_run=True)

    def ask(self, user: User, asking: Asking) -> Request:
        asked_command(asking.form)
        content = content_of(asking.form, Options(key=asking.key, note=asking.note))

        def work(turn: Turn) -> Request:
            asker = user.acting_as(turn.batch.state, asking.player)
            if asking.key and (earlier := self.stream.keyed(asker, asking.key)):
                if earlier[1] != content:
                    raise NotUnderstoodError(
                        f"That key was used for something else, in request {earlier[0]}.",
                        "Give this a key of its own.",
                    )
                return self.one(user, earlier[0])
            request = advanced(turn.batch, *_new(turn.batch, user, asking, turn.next_id))
            _must_have_room(turn, request)
            if asking.key:
                turn.put_key(request, asking.key, content)
            return turn.put(request)

        return self._in_turn(work)

    def accept(self, answer: Answering) -> Request:
        def change(batch: Batch, request: Request) -> Request:
            voice, stands_in_for = voice_of(batch.state, request, answer)
            if voice in request.agreed and not stands_in_for:
                return request
            _must_be_as_seen(request, answer)
            agreed = evolve(
                request,
                agreed=tuple(dict.fromkeys((*request.agreed, *([voice] if voice else [])))),
                stood_in_for=(*request.stood_in_for, *stands_in_for),
            )
            return reconsidered(batch, agreed)

        return self._answer(answer, RECORDED, change)

    def decline(self, answer: Answering) -> Request:
        def change(batch: Batch, request: Request) -> Request:
            state = batch.state
            voice, stands_in_for = voice_of(state, request, answer)
            declined = (*request.declined, *(stands_in_for or [voice or GAMEMASTER]))
            rest = [it for it in speakers(state, request.terms.subjects) if it not in declined]
            if voice != GAMEMASTER and Consent(request.terms.subjects).is_given_by(state, rest):
                agreed = tuple(
                    it for it in request.agreed if it in rest
                )  # A council may outvote them.
                return reconsidered(batch, evolve(request, declined=declined, agreed=agreed))
            who = _title(state, voice or GAMEMASTER)
            why = f": {checked_text(answer.reason, 'The reason')}" if answer.reason else "."
            return closed(request, DECLINED, f"{who} said no{why}")

        return self._answer(answer, DECLINED, change)

    def amend(self, answer: Answering, form: Form) -> Request:
        """Put other terms to everyone. Whoever amends them agrees to them."""

        def change(batch: Batch, request: Request) -> Request:
            state = batch.state
            voice = voice_of(state, request, answer)[0] or GAMEMASTER
            amended = evolve(request, command=to_data(asked_command(form)))
            if to_data(from_data(request.command)) == amended.command:
                return request
            _must_be_as_seen(request, answer)
            trial = trial_of(batch, amended)
            if voice != GAMEMASTER:
                _must_be_theirs_to_amend(batch, request, form, trial, voice)
            if trial.breach:
                raise trial.breach
            amended = put_to_everyone(amended, trial.terms, f"{_title(state, voice)} changed it.")
            return advanced(batch, evolve(amended, agreed=(voice,)), trial)

        return self._answer(answer, None, change)

    def withdraw(self, answer: Answering) -> Request:
        if self.one(answer.user, answer.id).asker not in answer.user.players:
            raise ForbiddenError("Only whoever asked can take it back.", "Decline it instead.")

        def change(batch: Batch, request: Request) -> Request:
            return closed(
                request, WITHDRAWN, f"{name_of(batch.state, request.asker)} took it back."
            )

        return self._answer(answer, WITHDRAWN, change)

    def _answer(
        self, answer: Answering, aim: str | None, change: Callable[[Batch, Request], Request]
    ) -> Request:
        """Change a request that waits. One that has come to `aim` already is given as it is."""
        self.lapse()

        def work(turn: Turn) -> Request:
            request = self.one(answer.user, answer.id)
            if request.status == aim:
                return request
            if answer.id not in turn.waiting:
                status = LAPSED if request.status == WAITING else request.status
                raise RefusedError(
                    f"That is no longer waiting: it was {status}.", request.outcome or "Ask again."
                )
            changed = change(turn.batch, request := turn.waiting[answer.id])
            return request if changed == request else turn.put(changed)

        return self._in_turn(work)

    def _in_turn(self, work: Callable[[Turn], T]) -> T:
        def attempt(batch: Batch) -> T:
            turn = self.stream.turn(batch)
            for request in _overtaken(batch.state, list(turn.waiting.values())):
                turn.put(closed(request, LAPSED, "The day was settled before everyone agreed."))
            return work(turn)

        return transact(self._store, attempt)


def _new(batch: Batch, user: User, asking: Asking, id: int) -> tuple[Request, Trial]:
    asker = user.acting_as(batch.state, asking.player)
    request = Request(
        id=id,
        asker=asker,
        asked_at=batch.seal.entry,
        command=to_data(asked_command(asking.form)),
        files=dict(asking.files),
        note=asking.note,
        appeal=checked_text(asking.appeal or "", "The appeal").strip() or None,
        agreed=(asker,),
    )
    trial = trial_of(batch, request)
    must_be_own_dice(batch.state, asker, list(trial.typed_rolls))
    if trial.breach:
        raise trial.breach
    return evolve(request, terms=trial.terms), trial


def _title(state: State, person: Id) -> str:
    return "The gamemaster" if person == GAMEMASTER else name_of(state, person)


def _must_be_as_seen(request: Request, answer: Answering) -> None:
    if answer.revision not in (None, request.revision):
        raise StaleError("It has changed since you looked.", "Read it again, and then answer.")


def _must_be_theirs_to_amend(batch: Batch, was: Request, form: Form, trial: Trial, by: Id) -> None:
    if form.words != was.command["command"] or by not in speakers(
        batch.state, trial.terms.subjects
    ):
        raise ForbiddenError(
            "That is another request, not a change to this one.", "Decline this, and ask for that."
        )
    before = trial_of(batch, was).typed_rolls
    changed = [it for it in trial.typed_rolls if it not in before]
    kept = {it.purpose for it in trial.typed_rolls}
    must_be_own_dice(batch.state, by, changed + [it for it in before if it.purpose not in kept])


def _must_have_room(turn: Turn, request: Request) -> None:
    theirs = sum(it.asker == request.asker for it in turn.waiting.values())
    if request.status == WAITING and theirs >= MAX_WAITING_REQUESTS:
        raise LimitError(
            f"{name_of(turn.batch.state, request.asker)} has {theirs} requests waiting already.",
            "Wait for an answer, or take one back.",
        )


def _overtaken(state: State, waiting: Sequence[Request]) -> list[Request]:
    day = today(state)
    settled = (day_numbered(state, day.number - 1) or day).settled if day.is_open else day.settled
    return [it for it in waiting if place_of(it.asked_at) < (settled or BEGINNING)]
