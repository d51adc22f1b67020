"""`settle` at a terminal: the day's last conversions, then a preview."""

from functools import partial
from typing import NamedTuple

from attrs import evolve

from cli import terminal
from cli.guides.asking import offer, would_record
from cli.guides.company import characters_present, unmistakably
from cli.invocation import Invocation
from cli.replies import receipt_sections
from cli.session import Session
from commands.receipts import Receipt
from commands.universe.loan_terms import money_step, still_due
from commands.universe.scoring import Convert, left_to_convert
from ledger.answers import Section
from ledger.errors import NotUnderstoodError
from ledger.names import name_of
from ledger.postings import GOODS, MONEY, Id
from ledger.state import State
from ledger.universe.debt import open_loans
from ledger.universe.people import CHARACTERS
from ledger.wording import amount


class Purse(NamedTuple):
    """What a character could convert."""

    character: str
    question: str
    spare: int  # The most that still leaves enough for what is due tonight.

    def conversion(self, said: str) -> Convert:
        if said not in ("a", "all"):
            return Convert(self.character, said)
        if not self.spare:
            raise NotUnderstoodError("All of it is due tonight.", "Type an amount, or press Enter.")
        return Convert(self.character, amount(self.spare))


def settle(session: Session, call: Invocation) -> None:
    if would_record(session, call):
        _offer_conversions(session, call)
    previewed: list[Section] = []

    def confirm(preview: Receipt) -> bool:
        previewed[:] = preview.details
        terminal.show(receipt_sections(evolve(preview, balances=()), lead="About to record"))
        return terminal.confirm(f"Settle day {preview.day}?", default=True)

    receipt = session.record(call, confirm)
    news = tuple(section for section in receipt.details if section not in previewed)
    session.reply(evolve(receipt, details=news), call)


def _offer_conversions(session: Session, call: Invocation) -> None:
    characters = session.look(
        lambda state: [it for it in characters_present(state) if _purse(it, state)]
    )
    if characters:
        terminal.show(["Conversions: an amount, a for all, Enter for none, q to skip the rest."])
    for character in characters:
        # Looked at afresh, since a player's characters share one cap.
        purse = session.look(partial(_purse, character))
        if purse and not offer(session, call, purse.question, purse.conversion):
            return


def _purse(id: Id, state: State) -> Purse | None:
    if (character := state[CHARACTERS].get(id)) is None:
        return None
    money, left = state.balance(GOODS, id, MONEY), left_to_convert(state, character.player)
    if min(money, left) < money_step(state):
        return None
    due = sum(still_due(state, loan) for loan in open_loans(state) if loan.debtor == id)
    spare = max(min(money - due, left), 0)
    spare -= spare % money_step(state)
    question = (
        f"{name_of(state, id)} ({name_of(state, character.player)}) has {amount(money)}"
        f"{f', with {amount(due)} due tonight' if due else ''}. Convert (a = {amount(spare)}):"
    )
    return Purse(unmistakably(state, id), question, spare)
