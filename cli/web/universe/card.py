"""A player's pages: their card with its buttons, and the form behind each button."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.responses import Response

from cli.app.general.recent import disputes_of
from cli.app.requests.petitions import Petition
from cli.app.requests.request import RECORDED, WAITING, Request
from cli.app.universe.cards import Card
from cli.web.html.wording import for_a_child
from cli.web.player.games import DOORS, OWN_PAGES
from cli.web.player.requests import offers_to
from cli.web.server.admission import described
from cli.web.server.controls import form_in, listed_values, values_in
from cli.web.server.errors import worded
from cli.web.server.pages import Facts, asking_first, done, line_in, page, read, reply
from cli.web.server.routes import PEOPLE, Visit, route
from cli.web.universe.buttons.button import Button, icon_for
from cli.web.universe.buttons.picker import Picker, act_called, other_acts, plain_acts
from cli.web.universe.buttons.pictured import EVERYDAY
from cli.web.universe.history import history
from cli.web.universe.outlook import how_to_pass
from cli.web.universe.scoreboard import Scoreboard
from commands.engine.chapters import in_sight
from commands.speech.say import Say
from ledger.base.codec import Data
from ledger.base.errors import ForbiddenError, MissingError, NotUnderstoodError, RefusedError
from ledger.base.files import decode
from ledger.base.forms import Form
from ledger.general.people import CHARACTERS_OF, living_characters
from ledger.log.postings import Id, entry_of
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, name_of, split_prefix
from ledger.state.records import State

_AGAIN = 3
# Doing one of these again would take a new name, new dice or another thing.
_ONE_OFF = (
    "name",
    "roll",
    "rolls",
    "claim",
    "file",
    "thing",
    "animal",
    "what",
    "to",
    "fighters",
    "collateral",
)
_LINKING = {"lender": "from ", "b": "with ", "gets": "for ", "weapon": "with ", "riding": "on "}


class Again(NamedTuple):
    act: Button
    what: str
    address: str


def card_page(visit: Visit) -> Response:
    requests = visit.table.requests.seen_by(visit.user)
    stories = {it: visit.table.newsroom.of(it) for it in visit.user.players}
    mark = visit.table.newsroom.scores_at

    def gather(state: State) -> Facts:
        card, table = _card(visit, state, is_brief=True), visit.kept(Scoreboard).at(mark, state)
        ranks = [it.rank for it in table if it.rank]
        own = _own(card, requests)
        chapters = in_sight(state)
        every = (door for it in DOORS for door in it(state, card.player.id))
        doors = sorted(it for it in every if it.chapter in chapters)
        wanted = visit.device and visit.device.wanted
        return {
            **_shared(visit, card, requests),
            "players": [state[SUBJECTS][it] for it in visit.user.playing(state)],
            "standing": next((it for it in table if it.player == card.player.id), None),
            "is_level": len(ranks) > 1 and max(ranks) == 1,
            "to_pass": how_to_pass(state, state, table, card.player.id).get(card.player.name),
            "turn": card.fight and name_of(state, card.fight.queue[0]),
            "games": doors,
            "chapters": chapters,
            "history": history(state, card.player.id, stories[card.player.id], own),
            "dead": [name_of(state, it) for it in _lately_dead(card)],
            "has_estate": bool(card.estates),
            "disputes": list(islice(disputes_of(state, card.player.id), _AGAIN)),
            "again": list(islice(_again(card, own), _AGAIN)),
            "games_first": not card.is_playing or any(it.comes_first for it in doors),
            "wanted": wanted and described(state, wanted),
            **{
                name: [
                    (it, bool(it.can(card)))
                    for it in acts
                    if it.is_among(chapters) and it.suits(card)
                ]
                for name, acts in {
                    "everyday": EVERYDAY,
                    "others": other_acts(),
                    "plain": [it for it in plain_acts() if not _has_a_page(it)],
                }.items()
            },
        }

    return page(visit, "player", gather, icon_for=icon_for, device=visit.device)


def _lately_dead(card: Card) -> list[Id]:
    """Give those whose death still needs something of her: an heir, or a new character."""
    state, player = card.state, card.player.id
    everyone = sorted(state[CHARACTERS_OF.of(player)], key=entry_of)
    return card.estates if living_characters(state, player) else card.estates or everyone[-1:]


def _has_a_page(act: Button) -> bool:
    return any(f"{act.words} ".startswith(f"{it} ") for it in OWN_PAGES)


def player_page(
    visit: Visit, template: str, gather: Callable[[Card], Facts] = lambda card: {}
) -> Response:
    """Draw a page that a card leads to. It has the card, her latest news, and any offer that waits."""
    requests = visit.table.requests.seen_by(visit.user)
    stories = {it: visit.table.newsroom.of(it) for it in visit.user.players}

    def facts(state: State) -> Facts:
        card = _card(visit, state, is_brief=True)
        told = history(state, card.player.id, stories[card.player.id], _own(card, requests))
        return _shared(visit, card, requests) | {"history": told} | gather(card)

    return page(visit, template, facts, icon_for=icon_for)


def _own(card: Card, requests: list[Request]) -> list[Request]:
    return [it for it in reversed(requests) if card.player.id in (it.asker, *it.concerned)]


def say_page(visit: Visit) -> Response:
    return player_page(visit, "say")


def act_page(visit: Visit) -> Response:
    act = act_called(visit.path["act"])
    if act is None:
        raise MissingError("There is no such button.", "Go back to your card.")
    requests = visit.table.requests.seen_by(visit.user)

    def gather(state: State) -> Facts:
        card, values = _card(visit, state), values_in(visit.query, act.kind)
        earlier = [it.command["fields"] for it in reversed(requests) if _is_use_of(act, it, card)]
        picker = Picker(card, act, values, earlier)
        first = picker.control(act.first) if act.first else None
        if act.first and first and first.values:
            values[act.first] = first.values[0]
        is_first_step = act.first is not None and act.first not in values
        keys = [] if is_first_step else [it for it in act.asks if it != act.first]
        fixed = _own_value(act, card) | {**act.given}
        fixed |= {act.first: values[act.first]} if act.first in values else {}
        controls = list(filter(None, map(picker.control, keys)))
        lacking = (
            act.asks[it.name.removeprefix("f.")].if_none
            for it in (first, *controls)
            if it and not it.choices
        )
        return {
            **_shared(visit, card, requests),
            "lacking": next(filter(None, lacking), None),
            "first": first,
            "is_first_step": is_first_step,
            "fixed": fixed,
            "controls": controls,
        }

    return page(visit, "act", gather, act=act)


def ask(visit: Visit) -> Response:
    visit.override = "appeal"
    asking = _asking(visit)
    if question := asking_first(visit, asking.form):
        return question
    visit.table.requests.ask(visit.user, asking)
    return done(then=visit.then)


def quote(visit: Visit) -> Response:
    """Say what a form would mean as it stands. One that is only half filled in means nothing yet."""
    try:
        request = visit.table.requests.quote(visit.user, _asking(visit))
        act, fields = act_called(visit.text("act") or ""), request.command["fields"]
        return reply(
            [*request.terms.words, *filter(None, [request.outcome])],
            warnings=[*filter(None, map(for_a_child, request.warnings))],
            instead=act and visit.table.store.look(lambda state: act.instead(state, fields)),
        )
    except NotUnderstoodError:
        return reply()
    except RefusedError as error:
        return reply(error=worded(error, for_gamemaster=False)._replace(advice=[]))


def _asking(visit: Visit) -> Petition:
    _must_be_filled_in(visit)
    files = {name: decode(raw, name) for name, raw in visit.files.items()}
    return Petition(
        _said(visit) if "line" in visit.form else form_in(visit.form),
        visit.text("player"),
        visit.text("key"),
        visit.text("o.note"),
        visit.text("appeal"),
        files,
    )


def _said(visit: Visit) -> Form:
    """A player's own words are a sentence. An answer to a question may make them a whole command."""
    line = line_in(visit)
    return read(line).form if visit.text("unfinished") else Say(line)


def _must_be_filled_in(visit: Visit) -> None:
    """Ask again in the page's own words, since a child has not seen the names of the fields."""
    if act := act_called(visit.text("act") or ""):
        values, needed = values_in(visit.form, act.kind), visit.form.getlist("needed")
        for key, ask in act.asks.items():
            if key in needed and key not in values:
                raise NotUnderstoodError(ask.question, "Answer that first.")


def _card(visit: Visit, state: State, *, is_brief: bool = False) -> Card:
    own, wanted = visit.user.playing(state), visit.query.get("player")
    if not own:
        raise ForbiddenError(
            "Nobody plays on this device.", "The gamemaster can add a player to it."
        )
    return Card(
        state, wanted if wanted in own else own[0], visit.query.get("as"), is_brief=is_brief
    )


def _shared(visit: Visit, card: Card, requests: list[Request]) -> Facts:
    """Give what every page of a player's has. An offer to anyone on the device is shown at once."""
    offers = offers_to(visit, card.state, requests)
    return {"card": card, "me": urlencode(_me(card)), "offers": offers}


def _me(card: Card) -> dict[str, str]:
    return {"player": card.player.id, "as": card.actor.id}


def _own_value(act: Button, card: Card) -> Data:
    if (own := act.own_field()) is None:
        return {}
    key, sorts = own
    subject = card.actor if card.actor.sort in sorts else card.player
    return {
        key: Lookup(card.state).unmistakably(subject.id)
        if len(sorts) > 1 or subject is card.actor
        else subject.name
    }


def _is_use_of(act: Button, request: Request, card: Card) -> bool:
    fields = request.command["fields"]
    return (
        request.asker == card.player.id
        and request.command["command"] == act.words
        and act.fits(fields)
        and all(fields.get(key) == it for key, it in {**_own_value(act, card), **act.given}.items())
    )


def _again(card: Card, requests: list[Request]) -> Iterator[Again]:
    seen = set()
    for request in requests[:40]:
        act = next((it for it in (*EVERYDAY, *other_acts()) if _is_use_of(it, request, card)), None)
        if act is None or request.status not in (RECORDED, WAITING) or not act.can(card):
            continue
        fields = {key: it for key, it in request.command["fields"].items() if key in act.asks}
        query = [(f"f.{key}", each) for key, it in fields.items() for each in listed_values(it)]
        address = f"/play/{act.slug}?{urlencode([*_me(card).items(), *query])}"
        is_whole = {*request.command["fields"]} <= {*fields, *_own_value(act, card)}
        if fields and is_whole and address not in seen and not {*fields} & {*_ONE_OFF}:
            seen.add(address)
            yield Again(act, _in_brief(fields), address)


def _in_brief(fields: Data) -> str:
    """Give what follows an act's label, as in "Borrow from Bo 10"."""
    return " ".join(
        f"{_LINKING.get(key, '')}{split_prefix(str(it))[1]}"
        for key, it in fields.items()
        if not isinstance(it, bool)
    )


ROUTES = [
    route("GET /play", card_page, PEOPLE),
    route("GET /play/say", say_page, PEOPLE),
    route("GET /play/{act}", act_page, PEOPLE, patience=0.1),
    route("POST /ask", ask, PEOPLE),
    route("POST /quote", quote, PEOPLE, patience=0.3),
]
