"""The army builder's pages, what its buttons do to a draft, and a roster to print."""

import secrets
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.app.general.job import HasStore, Job, Progress
from cli.app.legoverse.drafts import NEW, ArmyDraft, Drafts, author_for
from cli.app.legoverse.export import ExportArmy
from cli.app.requests.request import WAITING
from cli.app.syntax.menu import Invocation
from cli.web.desk.commands import download, download_field
from cli.web.html.files import write_page
from cli.web.html.renderer import render
from cli.web.legoverse import army_forms, veteran_forms
from cli.web.player.requests import offers_to, shown
from cli.web.server.controls import form_in
from cli.web.server.errors import worded
from cli.web.server.pages import Facts, done, page
from cli.web.server.routes import PEOPLE, Visit, route
from commands.engine.command import Command
from commands.legoverse.armies.catalogue import listings
from commands.legoverse.armies.copies import CopyArmy
from commands.legoverse.armies.costs import doubts, points_word, split_number
from commands.legoverse.armies.edits import ArmyEdit
from commands.legoverse.armies.enlistment import ARMY
from commands.legoverse.armies.limits import Alike, alike, limits_in_words, over_limits, total
from ledger.base.answers import Answer
from ledger.base.errors import MissingError, NotUnderstoodError, RefusedError
from ledger.base.forms import Role, argument, form, option
from ledger.general.people import PLAYERS
from ledger.legoverse.armies import ARMIES, SECTIONS, Unit, army_cost, oldest_first, roster
from ledger.legoverse.battles import limits_of, points_to_spend
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, name_of
from ledger.state.records import State
from ledger.store.store import Store


@form("army print", example="army print Reds reds.html")
class PrintRoster(Job):
    """Make an army's roster to print, with its weapons' figures and points to cross off."""

    writes = "{army}.html"

    army: str = argument("The army.", suggests=ARMY)
    file: str = argument("The .html page to write, to print from a browser.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        store = campaign.store
        return write_page(
            self.file, store.folder, lambda: roster_page(store, self.army), force=self.force
        )


def roster_page(store: Store, army: str, back: str | None = None) -> str:
    """Give a page that stands alone. One that is served has a way `back`, and a button to print."""
    # Help should not pay for loading jinja2 and DuckDB.
    from cli.web.site.site import Site
    from projections.database.files import with_views
    from projections.database.views import Views

    def draw(views: Views) -> str:
        name, site = views.find(army, "army").name, Site(views)
        row = next(it for it in site["armies"] if it.army == name)
        return site.page("paper/roster.html", army=row, back=back)

    return with_views(store, draw)


FORMS = army_forms.FORMS | veteran_forms.FORMS


class ListedArmy(NamedTuple):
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
        armies = [
            ListedArmy(it.which, it.name, it.owner, "New", it) for it in begun if it.is_unsent
        ]
        for id in oldest_first(state[ARMIES]):
            draft = ArmyDraft(drafts, state, id)
            armies.append(ListedArmy(id, draft.name, draft.owner, total(state, id), draft))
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
            "may_move": bool(veteran_forms.other_armies(after, army)),
            "remarks": dict.fromkeys(draft.edit.remarks),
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


def standing(edit: ArmyEdit) -> Facts:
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


def start(visit: Visit) -> Response:
    which = drafts_of(visit).start(visit.text("player") or "", visit.text("name") or "")
    return done(then=f"/armies/{which}")


def change(visit: Visit) -> Response:
    key = (visit.text("key") or secrets.token_hex(8))[:100]
    drafts_of(visit).add(visit.path["which"], key, lambda edit: _commands(visit, edit))
    return done(then=visit.then)


def quote(visit: Visit) -> Response:
    """Give the total as it would be with a form as it stands, and whatever would be wrong."""

    def look(state: State) -> Response:
        draft = draft_in(visit, state)
        draft.must_be_theirs()
        facts, old = standing(draft.edit), draft.edit.doubts()
        was = facts["cost"]
        try:
            draft.tried(_commands(visit, draft.edit))
        except (NotUnderstoodError, RefusedError) as error:
            words = worded(error, for_gamemaster=False)
            note = " ".join((words.cause, *words.advice[-1:]))
        else:
            facts = standing(draft.edit)
            # A phone has room for one remark, and the total speaks for the budget.
            new = [it for it in draft.edit.doubts() if it not in old]
            over = over_limits(draft.edit.state, draft.edit.army, but="over-budget")
            note = next(iter(new + over), "")
        return HTMLResponse(render("live/armies/quote.html", **facts, was=was, note=note))

    return visit.table.store.look(look)


def undo(visit: Visit) -> Response:
    drafts_of(visit).take_out(visit.path["which"], visit.text("tap") or "")
    return done()


def discard(visit: Visit) -> Response:
    drafts_of(visit).discard(visit.path["which"])
    return done(then=visit.then)


def send(visit: Visit) -> Response:
    drafts_of(visit).send(visit.path["which"])
    return done()


def copy(visit: Visit) -> Response:
    def read(state: State) -> tuple[str, CopyArmy]:
        command = form_in(visit.form, {"army": draft_in(visit, state).name})
        if not isinstance(command, CopyArmy) or command.player is None:
            raise NotUnderstoodError("Whose is the copy?", "Answer that first.")
        return Lookup(state).find(command.player, ["player"]).id, command

    drafts_of(visit).submit(*visit.table.store.look(read), visit.text("key"))
    return done(then="/armies")


def _commands(visit: Visit, edit: ArmyEdit) -> Iterable[Command]:
    """One of the builder's forms says what it means. Any other button is one command."""
    form = FORMS.get(visit.text("form") or "")
    if form and form.meant:
        return list(form.meant(visit, edit))
    command = form_in(visit.form, {"army": name_of(edit.state, edit.army)})
    if not isinstance(command, Command) or "army" not in command.data():
        raise NotUnderstoodError("That is no change to an army.", "Use the army's own buttons.")
    return [command]


ROUTES = [
    route("GET /armies", list_page, PEOPLE),
    route("GET /armies/{which}", army_page, PEOPLE),
    route("GET /armies/{which}/print", print_page, PEOPLE, is_slow=True),
    route("GET /armies/{which}/spreadsheet", spreadsheet, PEOPLE, is_slow=True),
    route("GET /armies/{which}/{form}", form_page, PEOPLE),
    route("POST /armies", start, PEOPLE),
    *(
        route(f"POST /armies/{{which}}/{it.__name__}", it, PEOPLE)
        for it in (change, quote, undo, discard, send, copy)
    ),
]
