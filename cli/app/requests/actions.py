"""Ask, accept, decline, amend and withdraw. Each is one transaction, and is safe to repeat."""

import hashlib
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from attrs import evolve

from cli.app.general.users import User
from cli.app.requests.decisions import (
    Trial,
    advanced,
    closed,
    must_be_own_dice,
    put_to_everyone,
    reconsidered,
    trial_after,
    trial_of,
)
from cli.app.requests.lapses import DAY_SETTLED, caught_up, is_behind
from cli.app.requests.petitions import (
    Petition,
    act_asked,
    files_of,
    must_have_room,
    request_for,
    tried,
)
from cli.app.requests.request import (
    DECLINED,
    RECORDED,
    REFUSED,
    WAITING,
    WITHDRAWN,
    Request,
    RequestAnswer,
    voice_of,
)
from cli.app.requests.stream import RequestStream, Round, request_key
from cli.app.syntax.menu import from_data
from commands.engine.clerk import Clerk
from commands.engine.command import Act, Options
from commands.engine.consent import Consent, asked_command, speakers
from commands.engine.dice import Dice
from commands.recorder import transact
from commands.transaction import Transaction, content_of
from ledger.base.errors import (
    BreachError,
    ForbiddenError,
    MissingError,
    NotUnderstoodError,
    RefusedError,
    StaleError,
)
from ledger.base.forms import Form, checked_text, packed
from ledger.log.entries import Entry, decode
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.store import Store

T = TypeVar("T")

_QUEUED = "It needs an earlier request, and waits behind that."
_LOOK_BACK = 2_000  # Entries, when the server starts.


class Requests:
    """The requests of one campaign."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.stream = RequestStream(store.log)
        self._level_with = 0  # Those that wait have been held against each entry up to this.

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
        head = self._store.log.length()
        if not (waiting := [it for it in self.stream.latest() if it.status == WAITING]):
            return
        entries = self._unseen(waiting, head)
        if self._store.look(lambda state: any(is_behind(state, it, entries) for it in waiting)):
            self._in_turn(lambda turn: None)
        else:
            self._level_with = head

    def quote(self, user: User, asking: Petition) -> Request:
        """Give the request that this would be, without making it."""
        # It shows no dice, and with the same each time a form being filled in is one search.
        dice = Dice(random.Random(0))
        return transact(
            self._store, lambda it: self._new(it, user, asking, 0)[0], dry_run=True, dice=dice
        )

    def ask(self, user: User, asking: Petition) -> Request:
        content = content_of(asking.form, Options(key=asking.key, note=asking.note))
        content += "".join(hashlib.sha256(it.encode()).hexdigest() for it in asking.files.values())

        def work(turn: Round) -> Request:
            asker = user.acting_as(turn.transaction.state, asking.player)
            if asking.key and (earlier := self.stream.keyed(asker, asking.key)):
                if earlier.keyed != content:
                    where = f"request {earlier.id}" if earlier.id else f"entry {earlier.entry}"
                    raise NotUnderstoodError(
                        f"That key was used for something else, in {where}.",
                        "Give this a key of its own.",
                    )
                return earlier
            request, trial = self._new(turn.transaction, user, asking, turn.next_id)
            if asking.key:
                request = evolve(request, key=request_key(asker, asking.key), keyed=content)
            if not request.after:
                request = advanced(turn.transaction, request, trial)
            must_have_room(turn, request)
            return turn.put(request)

        return self._in_turn(work)

    def accept(self, answer: RequestAnswer) -> Request:
        def change(transaction: Transaction, request: Request) -> Request:
            voice = voice_of(transaction.state, request, answer)
            agreed = evolve(
                request,
                agreed=_joined(request.agreed, voice.own),
                stood_in_for=_joined(request.stood_in_for, voice.for_others),
                declined=tuple(it for it in request.declined if it not in voice.own),
            )
            if agreed == request:
                return request
            _must_be_as_seen(request, answer)
            return reconsidered(transaction, agreed)

        return self._answer(answer, (RECORDED, REFUSED), change)

    def decline(self, answer: RequestAnswer) -> Request:
        def change(transaction: Transaction, request: Request) -> Request:
            state, subjects = transaction.state, request.terms.subjects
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
            return reconsidered(transaction, outvotable)

        return self._answer(answer, (DECLINED,), change)

    def amend(
        self, answer: RequestAnswer, form: Form, files: Mapping[str, str] | None = None
    ) -> Request:
        """Put other terms to everyone. Whoever amends them agrees to them."""

        def change(transaction: Transaction, request: Request) -> Request:
            state = transaction.state
            speaker = voice_of(state, request, answer).speaker
            act = act_asked(state, form, request.asker, None if speaker == GAMEMASTER else speaker)
            attached = files_of(act, {**request.files, **(files or {})})
            if (from_data(request.command), request.files) == (act, attached):
                return request
            _must_be_as_seen(request, answer)
            amended = evolve(
                request, command=packed(act), files=attached, meanings={}, after=(), warnings=()
            )
            trial = trial_of(transaction, amended)
            if speaker != GAMEMASTER:
                _must_be_theirs_to_amend(transaction, request, act, trial, speaker)
            if trial.breach:
                raise trial.breach
            amended = put_to_everyone(
                amended, trial.terms, _says(state, speaker, "changed it", answer)
            )
            return advanced(
                transaction, evolve(amended, agreed=(speaker,), meanings=trial.meanings), trial
            )

        return self._answer(answer, (), change)

    def replace(
        self, answer: RequestAnswer, outcome: str, instead: Callable[[Act, Clerk], Form]
    ) -> Request:
        """End a request by recording something else in the gamemaster's name, such as a vote on it."""

        def change(transaction: Transaction, request: Request) -> Request:
            _must_be_as_seen(request, answer)
            act = asked_command(from_data(request.command))
            transaction.enter(instead(act, transaction.clerk()), brief=True)
            return closed(request, DECLINED, outcome)

        return self._answer(answer, (DECLINED,), change)

    def withdraw(self, answer: RequestAnswer) -> Request:
        if self.one(answer.user, answer.id).asker not in answer.user.players:
            raise ForbiddenError("Only whoever asked can take it back.", "Decline it instead.")

        def change(transaction: Transaction, request: Request) -> Request:
            return closed(
                request, WITHDRAWN, _says(transaction.state, request.asker, "took it back", answer)
            )

        return self._answer(answer, (WITHDRAWN,), change)

    def _new(
        self, transaction: Transaction, user: User, asking: Petition, id: int
    ) -> tuple[Request, Trial]:
        """Make a request, which queues if it needs only the asker's own waiting ones."""
        request = request_for(transaction, user, asking, id)
        try:
            return tried(transaction, request)
        except (NotUnderstoodError, BreachError):
            earlier = [
                it
                for it in self.stream.latest()
                if it.status == WAITING and it.asker == request.asker
            ]
            trial = None
            with suppress(NotUnderstoodError, RefusedError):
                if earlier:
                    trial = transact(
                        self._store, lambda it: trial_after(it, earlier, request), dry_run=True
                    )
            if trial is None or trial.breach:
                raise
        state = transaction.state
        must_be_own_dice(state, request.asker, list(trial.typed_rolls))
        queued = evolve(
            request,
            terms=trial.terms,
            after=tuple(it.id for it in earlier),
            concerned=tuple(speakers(state, trial.terms.subjects)),
            outcome=_QUEUED,
        )
        return evolve(queued, waiting_for=queued.still_to_answer(state)), trial

    def _answer(
        self,
        answer: RequestAnswer,
        leads_to: Sequence[str],
        change: Callable[[Transaction, Request], Request],
    ) -> Request:
        """Change a request that waits. One that such an answer has closed already is given as it is."""
        self.keep_up()

        def work(turn: Round) -> Request:
            request = self.one(answer.user, answer.id)
            if request.status in leads_to:
                return request
            if answer.id not in turn.waiting:
                raise RefusedError("That is no longer waiting.", request.outcome or DAY_SETTLED)
            changed = change(turn.transaction, request := turn.waiting[answer.id])
            return request if changed == request else turn.put(changed)

        return self._in_turn(work)

    def _in_turn(self, work: Callable[[Round], T]) -> T:
        def attempt(transaction: Transaction) -> tuple[T, int]:
            turn, head = self.stream.turn(transaction), transaction.seal.entry
            waiting = list(turn.waiting.values())
            entries = self._unseen(waiting, head)
            for request in (it for it in waiting if is_behind(transaction.state, it, entries)):
                if (now := caught_up(transaction, request, entries)) != request:
                    turn.put(now)
            result = work(turn)
            _release(turn)
            return result, head

        self.stream.tidy()
        result, self._level_with = transact(self._store, attempt)
        return result

    def _unseen(self, waiting: Sequence[Request], head: int) -> list[Entry]:
        oldest = min((it.asked_at for it in waiting), default=head)
        first = max(oldest, self._level_with, head - _LOOK_BACK)
        return [*map(decode, self._store.log.lines(first, head))] if first < head else []


def _release(turn: Round) -> None:
    """Decide each request whose turn has come. The oldest go first, so one pass does a whole queue."""
    for request in list(turn.waiting.values()):
        if request.after and not turn.waiting.keys() & {*request.after}:
            turn.put(
                reconsidered(
                    turn.transaction, evolve(request, after=(), outcome=""), was_queued=True
                )
            )


def _joined(people: Sequence[Id], more: Sequence[Id]) -> tuple[Id, ...]:
    return tuple(dict.fromkeys((*people, *more)))


def _says(state: State, person: Id, what: str, answer: RequestAnswer) -> str:
    who = "The gamemaster" if person == GAMEMASTER else name_of(state, person)
    why = f": {checked_text(answer.reason, 'The reason')}" if answer.reason else "."
    return f"{who} {what}{why}"


def _must_be_as_seen(request: Request, answer: RequestAnswer) -> None:
    if answer.revision not in (None, request.revision):
        raise StaleError("It has changed since you looked.", "Read it again, and then answer.")


def _must_be_theirs_to_amend(
    transaction: Transaction, was: Request, form: Form, trial: Trial, by: Id
) -> None:
    if form.words != was.command["command"] or by not in speakers(
        transaction.state, trial.terms.subjects
    ):
        raise ForbiddenError(
            "That is another request, not a change to this one.", "Decline this, and ask for that."
        )
    before = trial_of(transaction, was).typed_rolls
    changed = [it for it in trial.typed_rolls if it not in before]
    kept = {it.purpose for it in trial.typed_rolls}
    must_be_own_dice(
        transaction.state, by, changed + [it for it in before if it.purpose not in kept]
    )
