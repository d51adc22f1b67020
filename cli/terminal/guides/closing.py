"""`settle` at a terminal: the day's last conversions, then a preview."""

from functools import partial

from attrs import evolve

from cli.app.days import ConversionOffer, conversion_offer, conversion_offers
from cli.app.invocation import Invocation
from cli.app.replies import receipt_sections
from cli.terminal import console
from cli.terminal.guides.asking import offer, would_record
from cli.terminal.session import Session
from commands.receipts import Receipt
from commands.universe.scoring import Convert
from ledger.answers import Section
from ledger.errors import NotUnderstoodError
from ledger.wording import amount


def settle(session: Session, call: Invocation) -> None:
    if would_record(session, call):
        _offer_conversions(session, call)
    previewed: list[Section] = []

    def confirm(preview: Receipt) -> bool:
        previewed[:] = preview.details
        console.show(receipt_sections(evolve(preview, balances=()), lead="About to record"))
        return console.confirm(f"Settle day {preview.day}?", default=True)

    receipt = session.record(call, confirm)
    news = tuple(section for section in receipt.details if section not in previewed)
    session.reply(evolve(receipt, details=news), call)


def _offer_conversions(session: Session, call: Invocation) -> None:
    if offers := session.look(conversion_offers):
        console.show(["Conversions: an amount, a for all, Enter for none, q to skip the rest."])
    for first in offers:
        # Looked at afresh, since a player's characters share one cap.
        it = session.look(partial(conversion_offer, first.id))
        if it and not offer(session, call, _question(it), partial(_conversion, it)):
            return


def _question(it: ConversionOffer) -> str:
    due = f", with {amount(it.due)} due tonight" if it.due else ""
    return f"{it.name} ({it.player}) has {amount(it.money)}{due}. Convert (a = {amount(it.spare)}):"


def _conversion(it: ConversionOffer, said: str) -> Convert:
    if said not in ("a", "all"):
        return Convert(it.who, said)
    if not it.spare:
        raise NotUnderstoodError("All of it is due tonight.", "Type an amount, or press Enter.")
    return Convert(it.who, amount(it.spare))
