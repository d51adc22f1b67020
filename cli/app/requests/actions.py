"""Ask, accept, decline, amend and withdraw. Each is one transaction, and is safe to repeat."""

import hashlib
import random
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
from cli.app.requests.request import (
    DECLINED,
    LAPSED,
    RECORDED,
    REFUSED,
    WAITING,
    WITHDRAWN,
    Request,
)
from cli.app.requests.stream import RequestStream, Turn, request_key
from commands.batch import Batch, content_of
from commands.command import Act
from commands.consent import Consent, asked_command, speakers
from commands.dice import Dice
from commands.options import Options
from commands.recording import transact
from commands.saying import Say, reworded
from ledger.days import day_numbered, today
from ledger.errors import (
    ForbiddenError,
    LimitError,
    MissingError,
    NotUnderstoodError,
    RefusedError,
    StaleError,
)
from ledger.forms import Form, Role, checked_text, form_fields
from ledger.limits import MAX_WAITING_REQUESTS
from ledger.names import name_of
from ledger.places import BEGINNING, place_of
from ledger.postings import GAMEMASTER, Id
from ledger.state import State
from ledger.store.store import Store

T = TypeVar("T")

_LAPSED = "The day was settled before everyone agreed."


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

    def keep_up(self) -> None:
        """Bring those that wait level with the log, whoever has settled a day or replaced an executive."""
        waiting = [it for it in self.stream.latest() if it.status == WAITING]
        if waiting and self._store.look(
            lambda state: [it for it in waiting if _is_behind(state, it)]
        ):
            self._in_turn(lambda turn: None)

    def quote(self, user: User, asking: Asking) -> Request:
        """Give the request that this would be, without making it."""
        # It shows no dice, and with the same each time a form being filled in is one search.
        dice = Dice(random.Random(0))
        return transact(
            self._store, lambda it: _new(it, user, asking, 0)[0], dry_run=True, dice=dice
        )

    def ask(self, user: User, asking: Asking) -> Request:
        content = content_of(asking.form, Options(key=asking.key, note=asking.note))
        content += "".join(hashlib.sha256(it.encode()).hexdigest() for it in asking.files.values())

        def work(turn: Turn) -> Request:
            asker = user.acting_as(turn.batch.state, asking.player)
            if asking.key and (earlier := self.stream.keyed(asker, asking.key)):
                if earlier.keyed != content:
                    where = f"request {earlier.id}" if earlier.id else f"entry {earlier.entry}"
                    raise NotUnderstoodError(
                        f"That key was used for something else, in {where}.",
                        "Give this a key of its own.",
                    )
                return earlier
            request, trial = _new(turn.batch, user, asking, turn.next_id)
            if asking.key:
                request = evolve(request, key=request_key(asker, asking.key), keyed=content)
            request = advanced(turn.batch, request, trial)
            _must_have_room(turn, request)
            return turn.put(request)

        return self._in_turn(work)

    def accept(self, answer: Answering) -> Request:
        def change(batch: Batch, request: Request) -> Request:
            voice = voice_of(batch.state, request, answer)
            agreed = evolve(
                request,
                agreed=_joined(request.agreed, voice.own),
                stood_in_for=_joined(request.stood_in_for, voice.for_others),
                declined=tuple(it for it in request.declined if it not in voice.own),
            )
            if agreed == request:
                return request
            _must_be_as_seen(request, answer)
            return reconsidered(batch, agreed)

        return self._answer(answer, (RECORDED, REFUSED), change)

    def decline(self, answer: Answering) -> Request:
        def change(batch: Batch, request: Request) -> Request:
            state, subjects = batch.state, request.terms.subjects
            voice = voice_of(state, request, answer)
            declined = _joined(request.declined, voice.own or voice.for_others)
            rest = [it for it in speakers(state, subjects) if it not in declined]
            if GAMEMASTER in declined or not Consent(subjects).is_given_by(state, rest):
                return closed(request, DECLINED, _says(state, voice.speaker, "said no", answer))
            outvotable = evolve(  # The rest of a council may still carry it.
                request,
                declined=declined,
                agreed=tuple(it for it in request.agreed if it not in declined),
                stood_in_for=tuple(it for it in request.stood_in_for if it not in declined),
            )
            return reconsidered(batch, outvotable)

        return self._answer(answer, (DECLINED,), change)

    def amend(
        self, answer: Answering, form: Form, files: Mapping[str, str] | None = None
    ) -> Request:
        """Put other terms to everyone. Whoever amends them agrees to them."""

        def change(batch: Batch, request: Request) -> Request:
            state = batch.state
            speaker = voice_of(state, request, answer).speaker
            act = _act(state, form, request.asker, None if speaker == GAMEMASTER else speaker)
            attached = _files_of(act, {**request.files, **(files or {})})
            if (from_data(request.command), request.files) == (act, attached):
                return request
            _must_be_as_seen(request, answer)
            amended = evolve(request, command=to_data(act), files=attached, meanings={})
            trial = trial_of(batch, amended)
            if speaker != GAMEMASTER:
                _must_be_theirs_to_amend(batch, request, act, trial, speaker)
            if trial.breach:
                raise trial.breach
            amended = put_to_everyone(
                amended, trial.terms, _says(state, speaker, "changed it", answer)
            )
            return advanced(
                batch, evolve(amended, agreed=(speaker,), meanings=trial.meanings), trial
            )

        return self._answer(answer, (), change)

    def withdraw(self, answer: Answering) -> Request:
        if self.one(answer.user, answer.id).asker not in answer.user.players:
            raise ForbiddenError("Only whoever asked can take it back.", "Decline it instead.")

        def change(batch: Batch, request: Request) -> Request:
            return closed(
                request, WITHDRAWN, _says(batch.state, request.asker, "took it back", answer)
            )

        return self._answer(answer, (WITHDRAWN,), change)

    def _answer(
        self,
        answer: Answering,
        leads_to: Sequence[str],
        change: Callable[[Batch, Request], Request],
    ) -> Request:
        """Change a request that waits. One that such an answer has closed already is given as it is."""
        self.keep_up()

        def work(turn: Turn) -> Request:
            request = self.one(answer.user, answer.id)
            if request.status in leads_to:
                return request
            if answer.id not in turn.waiting:
                raise RefusedError("That is no longer waiting.", request.outcome or _LAPSED)
            changed = change(turn.batch, request := turn.waiting[answer.id])
            return request if changed == request else turn.put(changed)

        return self._in_turn(work)

    def _in_turn(self, work: Callable[[Turn], T]) -> T:
        def attempt(batch: Batch) -> T:
            turn = self.stream.turn(batch)
            for request in list(turn.waiting.values()):
                if _is_behind(batch.state, request):
                    turn.put(_caught_up(batch, request))
            return work(turn)

        self.stream.tidy()
        return transact(self._store, attempt)


def _new(batch: Batch, user: User, asking: Asking, id: int) -> tuple[Request, Trial]:
    asker = user.acting_as(batch.state, asking.player)
    act = _act(batch.state, asking.form, asker, asker)
    request = Request(
        id=id,
        asker=asker,
        asked_at=batch.seal.entry,
        command=to_data(act),
        files=_files_of(act, asking.files),
        note=asking.note,
        appeal=checked_text(asking.appeal or "", "The appeal").strip() or None,
        agreed=(asker,),
    )
    try:
        trial = trial_of(batch, request)
    except NotUnderstoodError as error:
        meant = asked_command(reworded(act, error, batch.state))
        trial = trial_of(batch, request := evolve(request, command=to_data(meant)))
    must_be_own_dice(batch.state, asker, list(trial.typed_rolls))
    if trial.breach:
        raise trial.breach
    return evolve(request, terms=trial.terms, meanings=trial.meanings), trial


def _act(state: State, form: Form, asker: Id, speaker: Id | None) -> Act:
    act = asked_command(form.meaning(state, speaker) if isinstance(form, Say) else form)
    return act.asked_by(name_of(state, asker))


def _files_of(act: Act, files: Mapping[str, str]) -> dict[str, str]:
    named = [getattr(act, it.name) for it in form_fields(type(act)) if it.role is Role.READS]
    return {name: text for name, text in files.items() if name in named}


def _joined(people: Sequence[Id], more: Sequence[Id]) -> tuple[Id, ...]:
    return tuple(dict.fromkeys((*people, *more)))


def _says(state: State, person: Id, what: str, answer: Answering) -> str:
    who = "The gamemaster" if person == GAMEMASTER else name_of(state, person)
    why = f": {checked_text(answer.reason, 'The reason')}" if answer.reason else "."
    return f"{who} {what}{why}"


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


def _is_behind(state: State, request: Request) -> bool:
    return _has_lapsed(state, request) or request.still_to_answer(state) != request.waiting_for


def _has_lapsed(state: State, request: Request) -> bool:
    day = today(state)
    settled = (day_numbered(state, day.number - 1) or day).settled if day.is_open else day.settled
    return place_of(request.asked_at) < (settled or BEGINNING)


def _caught_up(batch: Batch, request: Request) -> Request:
    if _has_lapsed(batch.state, request):
        return closed(request, LAPSED, _LAPSED)
    return reconsidered(batch, put_to_everyone(request, request.terms, "Someone else now decides."))
