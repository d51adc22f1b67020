"""Choices of someone or something by name, and of loans and dice."""

from collections.abc import Callable, Sequence

from cli.web.live.acts.question import Question
from cli.web.live.controls import Choice
from commands.universe.armoury import LADDER, WEAPONS
from commands.universe.claims import claims_on
from ledger.days import RETIRED
from ledger.lookup import Lookup
from ledger.names import SUBJECTS, Subject, scope_of
from ledger.universe.entities import is_no_more
from ledger.universe.people import CHARACTERS, player_of
from ledger.wording import amount, listed


def others(asked: Question, sorts: Sequence[str] = ()) -> list[Choice]:
    """Give all that is still in play and that the field takes, but for whoever is acting."""
    return [asked.choice(it) for it in _in_play(asked, sorts or asked.field.suggests)]


def _in_play(asked: Question, sorts: Sequence[str]) -> list[Subject]:
    state = asked.state
    scopes = dict.fromkeys(map(scope_of, sorts))
    return [
        it
        for scope in scopes
        for it in Lookup(state).everything(scope)
        if it.sort in sorts
        and not (it.gone or is_no_more(state, it.id))
        and (player_of(state, it.id) or it.id) not in state[RETIRED]
        and it.id != asked.card.actor.id
    ]


def _anyone(asked: Question) -> list[Choice]:
    me = asked.card.actor
    return ([asked.choice(me)] if me.sort in asked.field.suggests else []) + others(asked)


def _opponents(asked: Question) -> list[Choice]:
    if fight := asked.card.fight:
        rivals = (it for it in fight.queue if it != asked.card.actor.id)
        return [asked.choice(asked.state[SUBJECTS][it]) for it in rivals]
    return others(asked)


def _own_pieces(asked: Question) -> list[Choice]:
    card = asked.card
    own = (card.actor, *(it.subject for it in (*card.items, *card.kept)))
    return [asked.choice(it) for it in dict.fromkeys(own) if it.sort in asked.field.suggests]


def _pledgeable(asked: Question) -> list[Choice]:
    """Give the things of others that no lender has a claim on yet."""
    own = {it.subject.id for it in (*asked.card.items, *asked.card.kept)}
    return [
        asked.choice(it)
        for it in _in_play(asked, asked.field.suggests)
        if it.id not in own and (it.sort == "plant" or not any(claims_on(asked.state, it.id)))
    ]


def _destinations(asked: Question) -> list[Choice]:
    character = asked.state[CHARACTERS].get(asked.card.actor.id)
    here = character and Lookup(asked.state).unmistakably(character.planet)
    elsewhere = [it for it in others(asked) if it.value != here]
    return elsewhere and [Choice("", "This one", icon="down"), *elsewhere]


def _mounts(asked: Question) -> list[Choice]:
    animals = others(asked, ("animal",))
    return animals and [Choice("", "Nothing", icon="person"), *animals]


def _workshops(asked: Question) -> list[Choice]:
    """A building is changed where it stands."""
    return [] if asked.first().sort == "building" else others(asked)


def _weapons(asked: Question) -> list[Choice]:
    arms = [
        asked.choice(it.subject)._replace(note=f"D{WEAPONS[it.role].die}")
        for it in asked.card.items
        if it.role in WEAPONS
    ]
    best, bare = Choice("", "My best", icon="star"), Choice("unarmed", "Bare hands", icon="hand")
    return arms and [best, *arms, bare]


PICKERS: dict[str, Callable[[Question], list[Choice]]] = {
    "anyone": _anyone,
    "opponents": _opponents,
    "own pieces": _own_pieces,
    "others' things": _pledgeable,
    "destinations": _destinations,
    "mounts": _mounts,
    "workshops": _workshops,
    "weapons": _weapons,
    "own characters": lambda asked: [
        asked.choice(it) for it in asked.card.actors if it.sort == "character"
    ],
    "lenders": lambda asked: [
        asked.choice(it.lender)._replace(note=it.words) for it in asked.card.borrowed
    ],
    "borrowers": lambda asked: [
        asked.choice(it.borrower)._replace(note=it.words) for it in asked.card.lent
    ],
    "debts": lambda asked: [
        Choice(it.loan, it.lender, f"{amount(it.balance)} owed", "repay") for it in asked.card.debts
    ],
    "claims": lambda asked: [
        Choice(it.loan, it.debtor, f"owes {amount(it.balance)}", "lend") for it in asked.card.claims
    ],
    "forfeits": lambda asked: [
        Choice(it.loan, listed(it.collateral), f"from {it.debtor}", "hand")
        for it in asked.card.claims
        if it.is_forfeit
    ],
    "d10": lambda _: [
        Choice("", "Roll for me", icon="dice"),
        *(Choice(str(n), str(n)) for n in range(1, 11)),
    ],
    "dice": lambda _: [Choice(f"D{n}", f"D{n}") for n in LADDER],
}
