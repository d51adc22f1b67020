"""Decide a request afresh: what it would mean now, who must still agree, and what it records."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from attrs import evolve

from cli.app.requests.request import DECLINED, RECORDED, REFUSED, Proposal, Request
from cli.app.syntax.menu import from_data
from commands.engine.command import Act, Options
from commands.engine.consent import Consent, asked_command, consent_for, speakers, speaks_for
from commands.transaction import Agreement, Transaction
from ledger.base.codec import Data
from ledger.base.errors import BreachError, ForbiddenError, NotUnderstoodError, RefusedError
from ledger.base.files import Files
from ledger.log.entries import Roll
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.names import name_of
from ledger.state.records import State

_TRIAL = Options(dry_run=True)


class Trial(NamedTuple):
    """What a request would come to. It holds none of the ledger's dice, so it is no free roll."""

    terms: Proposal
    meanings: Data
    typed_rolls: tuple[Roll, ...]
    breach: BreachError | None  # Unless it is appealed.
    warnings: tuple[str, ...] = ()


def trial_of(transaction: Transaction, request: Request) -> Trial:
    memo = dict(request.meanings)
    with deciding(transaction, request, (), memo) as command:
        clerk = transaction.clerk()
        subjects, breach = consent_for(command, request.asker, clerk).subjects, None
        try:
            receipt = transaction.enter(command, _TRIAL, brief=True)
        except BreachError as error:
            receipt = transaction.enter(command, _TRIAL.replace(anyway="appealed"), brief=True)
            breach = error
        if not receipt.dry_run:
            raise RefusedError(receipt.summary, "There is nothing to ask for.")
        is_rolled = any(it.source == "ledger" for it in receipt.rolls)
        words = command.offer(transaction.state, clerk) or [
            command.line() if is_rolled else receipt.summary
        ]
        terms = Proposal(
            tuple(words),
            subjects,
            drawing=tuple(command.drawing(transaction.state, clerk)),
            occasion=command.occasion(transaction.state, clerk),
        )
    typed = tuple(it for it in receipt.rolls if it.source == "table")
    # The clerk's other answers, such as a hint, are for the moment of recording.
    meanings = {key: it for key, it in memo.items() if ":" in key or key in ("loan", "battle")}
    if breach and request.appeal:
        appealed = {it.rule: it.cause for it in breach.breaches}
        terms = evolve(
            terms, subjects=tuple(dict.fromkeys((*subjects, GAMEMASTER))), appealed=appealed
        )
        return Trial(terms, meanings, typed, None, receipt.warnings)
    return Trial(terms, meanings, typed, breach, receipt.warnings)


def must_be_own_dice(state: State, player: Id, rolls: list[Roll]) -> None:
    for roll in rolls:
        if not (roll.roller and speaks_for(state, player, roll.roller)):
            raise ForbiddenError(
                f"The {roll.purpose} roll is not {name_of(state, player)}'s to type.",
                "Leave it out, and the ledger rolls it.",
            )


def put_to_everyone(request: Request, terms: Proposal, why: str) -> Request:
    return evolve(
        request,
        terms=terms,
        revision=request.revision + 1,
        agreed=(),
        stood_in_for=(),
        declined=(),
        outcome=why,
    )


def reconsidered(
    transaction: Transaction, request: Request, *, was_queued: bool = False
) -> Request:
    """Take a request further after someone's agreement, which was to the terms that it has."""
    if request.after:
        return evolve(request, waiting_for=request.still_to_answer(transaction.state))
    try:
        trial = trial_of(transaction, request)
    except (NotUnderstoodError, RefusedError) as error:
        return closed(request, REFUSED, error.cause)
    if was_queued and trial.breach:  # What it waited for has not come.
        return closed(request, REFUSED, trial.breach.cause)
    # An appeal is about a rule, whose figures may move meanwhile, and it may no longer be needed.
    is_same = trial.terms.words == request.terms.words and (
        {*trial.terms.subjects} <= {*request.terms.subjects}
        and trial.terms.appealed.keys() <= request.terms.appealed.keys()
    )
    if not is_same and not trial.breach:
        request = put_to_everyone(request, trial.terms, "Things have changed since this was asked.")
    return advanced(transaction, request, trial)


def advanced(transaction: Transaction, request: Request, trial: Trial) -> Request:
    """Record a request if all have agreed, and otherwise say who has yet to."""
    state = transaction.state
    concerned = dict.fromkeys((*request.concerned, *speakers(state, request.terms.subjects)))
    request = evolve(request, concerned=tuple(concerned))
    if waiting := request.still_to_answer(state):
        return evolve(request, waiting_for=waiting)
    if not Consent(request.terms.subjects).is_given_by(
        state, (*request.agreed, *request.stood_in_for)
    ):
        return closed(request, DECLINED, "Too few agreed.")
    if trial.breach:
        return closed(request, REFUSED, trial.breach.cause)
    others = (*request.agreed, *([GAMEMASTER] if request.stood_in_for else []))
    agreed_by = tuple(it for it in dict.fromkeys(others) if it != request.asker)
    anyway = request.appeal if trial.terms.appealed else None
    options = Options(by=name_of(state, request.asker), note=request.note, anyway=anyway)
    with deciding(transaction, request, agreed_by, dict(request.meanings)) as command:
        receipt = request.key and transaction.as_one(request.key, request.keyed)
        receipt = receipt or transaction.enter(command, options, brief=True)
    return evolve(closed(request, RECORDED, receipt.summary), entry=receipt.entry)


def trial_after(transaction: Transaction, earlier: Sequence[Request], request: Request) -> Trial:
    """Try a request as if others had been recorded. The transaction must be one to throw away."""
    for it in earlier:
        with (
            suppress(NotUnderstoodError, RefusedError),
            deciding(transaction, it, (), dict(it.meanings)) as act,
        ):
            transaction.enter(act, Options(anyway=it.appeal), brief=True)
    return trial_of(transaction, request)


def closed(request: Request, status: str, outcome: str) -> Request:
    return evolve(
        request, status=status, outcome=outcome, waiting_for=(), files={}, meanings={}, after=()
    )


@contextmanager
def deciding(
    transaction: Transaction, request: Request, agreed_by: tuple[Id, ...], memo: Data
) -> Iterator[Act]:
    files = Files({name: text.encode() for name, text in request.files.items()})
    transaction.agreement = Agreement(request.asker, agreed_by, memo, files)
    try:
        yield asked_command(from_data(request.command))
    finally:
        transaction.agreement = None
