"""The builder's pages: all armies, one army, the form behind each of its buttons, and its files."""

from itertools import groupby
from typing import NamedTuple

from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.app.armies.drafts import NEW, ArmyDraft, Drafts, author_for
from cli.app.invocation import Invocation
from cli.app.jobs.armies import ExportArmy
from cli.app.requests.request import WAITING
from cli.web.live.answers import offers_to, shown
from cli.web.live.armies.forms import FORMS
from cli.web.live.downloads import download, download_field
from cli.web.live.pages import Facts, page
from cli.web.live.routes import PEOPLE, Visit, route
from cli.web.roster import roster_page
from commands.legoverse.catalogue import listings
from commands.legoverse.copying import CopyArmy
from commands.legoverse.costs import doubts, points_word
from commands.legoverse.editing import Edit
from commands.legoverse.limits import limits_in_words
from commands.legoverse.notation import split_number
from commands.legoverse.totals import Alike, alike, over_limits, total
from ledger.errors import MissingError
from ledger.legoverse.armies import ARMIES, Unit, army_cost, oldest_first, roster
from ledger.legoverse.catalogue import SECTIONS
from ledger.legoverse.limits import limits_of
from ledger.legoverse.veterans import points_to_spend
from ledger.names import SUBJECTS, name_of
from ledger.postings import Id
from ledger.state import State
from ledger.universe.people import PLAYERS


class Listed(NamedTuple):
    which: str
    name: str
    owner: Id
    total: str
    draft: ArmyDraft


class Group(NamedTuple):
    """A squad, or all that is in none."""

    squad: str | None
    cost: int
    lines: list[Alike]


def drafts_of(visit: Visit) -> Drafts:
    return Drafts(visit.table.store, visit.table.requests, visit.user)


def draft_in(visit: Visit, state: State) -> ArmyDraft:
    return ArmyDraft(drafts_of(visit), state, visit.path["which"])


def list_page(visit: Visit) -> Response:
    drafts, requests = drafts_of(visit), visit.table.requests.seen_by(visit.user)

    def gather(state: State) -> Facts:
        owners = [it for it in oldest_first(state[PLAYERS]) if author_for(visit.user, it)]
        begun = (ArmyDraft(drafts, state, NEW + it) for it in owners)
        armies = [Listed(it.which, it.name, it.owner, "New", it) for it in begun if it.is_unsent]
        for id in oldest_first(state[ARMIES]):
            draft = ArmyDraft(drafts, state, id)
            armies.append(Listed(id, draft.name, draft.owner, total(state, id), draft))
        copies = (it for it in requests if it.command["command"] == CopyArmy.words)
        return {
            "armies": armies,
            "names": {it.owner: name_of(state, it.owner) for it in armies},
            "owners": [state[SUBJECTS][it] for it in owners],
            "copies": [shown(state, it) for it in copies if it.status == WAITING],
        }

    return page(visit, "armies/list", gather)


def army_page(visit: Visit) -> Response:
    if raised := visit.table.store.look(lambda state: draft_in(visit, state).raised_as):
        return RedirectResponse(f"/armies/{raised}", 303)

    def gather(state: State) -> Facts:
        draft = draft_in(visit, state)
        after, army = draft.edit.state, draft.edit.army
        units = roster(after, army)
        return {
            **_shared(visit, draft),
            **standing(draft.edit),
            "owner": name_of(state, draft.owner),
            "limits": limits_in_words(limits_of(after, army)),
            "groups": _groups(after, units),
            "to_spend": {it.id: points_to_spend(after, it.id) for it in units if it.veteran},
            "told": list(draft.edit.told())[1:],
            "asked": draft.request and shown(state, draft.request),
            "is_outdated": _is_outdated(after, units),
        }

    return page(visit, "armies/army", gather, doubts=doubts, points_word=points_word)


def form_page(visit: Visit) -> Response:
    if (form := FORMS.get(visit.path["form"])) is None:
        raise MissingError("There is no such button.", "Go back to the army.")

    def gather(state: State) -> Facts:
        draft = draft_in(visit, state)
        if visit.path["form"] != "copy":
            draft.must_be_theirs()
        return {**_shared(visit, draft), "form": form.shown(visit, draft.edit)}

    return page(visit, "armies/form", gather, slug=visit.path["form"])


def print_page(visit: Visit) -> Response:
    back = f"/armies/{visit.path['which']}"
    return HTMLResponse(roster_page(visit.table.store, _recorded_name(visit), back))


def spreadsheet(visit: Visit) -> Response:
    name, field = _recorded_name(visit), download_field(ExportArmy)
    assert field is not None
    return download(visit.table, Invocation(ExportArmy(name, f"{name}.xlsx")), field)


def standing(edit: Edit) -> Facts:
    """Give what the running total shows."""
    return {
        "cost": army_cost(edit.state, edit.army),
        "budget": limits_of(edit.state, edit.army).budget,
        "over": over_limits(edit.state, edit.army),
    }


def _shared(visit: Visit, draft: ArmyDraft) -> Facts:
    offers = offers_to(visit, draft.state, visit.table.requests.seen_by(visit.user))
    return {"draft": draft, "army": draft.name, "here": f"/armies/{draft.which}", "offers": offers}


def _recorded_name(visit: Visit) -> str:
    return visit.table.store.look(lambda state: draft_in(visit, state).name)


def _groups(state: State, units: list[Unit]) -> list[Group]:
    """Squads come first, and in each the men of one name stand together, whenever they joined."""
    numbered = {it.id: split_number(name_of(state, it.id)) for it in units}
    squads = [*dict.fromkeys(it.squad for it in units if it.squad), None]
    stems = list(dict.fromkeys(stem for stem, _ in numbered.values()))

    def place(unit: Unit) -> tuple[int, int, int]:
        stem, number = numbered[unit.id]
        return squads.index(unit.squad), stems.index(stem), number or 0

    members = [
        (key, list(it)) for key, it in groupby(sorted(units, key=place), lambda it: it.squad)
    ]
    return [
        Group(squad, sum(it.cost for it in men), list(alike(state, men))) for squad, men in members
    ]


def _is_outdated(state: State, units: list[Unit]) -> bool:
    current = {it for section in SECTIONS for it in listings(state, section).values()}
    return any(it not in current for unit in units for it in unit.kit)


ROUTES = [
    route("GET /armies", list_page, PEOPLE),
    route("GET /armies/{which}", army_page, PEOPLE),
    route("GET /armies/{which}/print", print_page, PEOPLE, is_slow=True),
    route("GET /armies/{which}/spreadsheet", spreadsheet, PEOPLE, is_slow=True),
    route("GET /armies/{which}/{form}", form_page, PEOPLE),
]
