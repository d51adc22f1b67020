"""The gamemaster's desk, which with no campaign starts one, and the pages that only lead on."""

from datetime import datetime
from itertools import pairwise

from starlette.responses import Response

from cli.app.general.newsroom import UNDONE
from cli.app.general.recent import Recent, disputes_of, recent_entries
from cli.app.requests.request import REFUSED, WAITING
from cli.web.desk.backups import keeping, known_copies
from cli.web.player.requests import Shown, shown
from cli.web.server.admission import stranded, waiting_to_join, way_to_join
from cli.web.server.computer import offers_a_shortcut, other_campaigns
from cli.web.server.pages import Facts, bare_page, done, page
from cli.web.server.routes import GAMEMASTER, Visit, route
from commands.corrections.forms import Undo
from commands.engine.chapters import course, fresh_chapters, next_chapter, played_chapters
from commands.engine.command import Options
from commands.engine.house_rules import RULES
from commands.engine.pauses import pause_warning
from commands.general.campaign import Init
from ledger.backup.backups import age
from ledger.base.files import Files
from ledger.base.manifests import games
from ledger.general.corrections import GROUNDS
from ledger.general.days import Day, today
from ledger.state.lookup import playing
from ledger.state.names import name_of
from ledger.state.records import State

_RECENT = 8
_LOOK_BACK = 60
_ONE_BY_ONE = 5


def desk(visit: Visit) -> Response:
    if not visit.table.has_campaign:
        return bare_page(
            visit,
            "start",
            rules=RULES,
            course=course(),
            games=games(),
            restores="restore" in visit.query,
            damage=visit.table.damage,
            copies=known_copies(visit),
            age=age,
            other_campaigns=other_campaigns(visit),
        )
    log, requests = visit.table.store.log, visit.table.requests.stream.latest()
    recent = recent_entries(log, log.length(), _LOOK_BACK)
    keepers = visit.table.devices.secret_keepers()
    users = [it.user for it in visit.table.devices.all() if it.user]

    def gather(state: State) -> Facts:
        waiting = [shown(state, it) for it in requests if it.status == WAITING]
        players = playing(state)
        return {
            **_weeks(state),
            "waiting": waiting,
            "piles": _piles(waiting),
            "forgetful": [it for it in players if keepers.get(it.id)],
            "players": players,
            "refused": [shown(state, it) for it in requests[-3:] if it.status == REFUSED],
            "joining": waiting_to_join(visit, state),
            "recent": [
                (*it, it.entry.asked_by and name_of(state, it.entry.asked_by))
                for it in recent[:_RECENT]
            ],
            "disputes": [it for it in disputes_of(state) if not it.ruling],
            "forgotten": _forgotten_settle(recent, today(state)),
            "undoing": _own_last(state, recent),
        }

    return page(
        visit,
        "desk",
        gather,
        own=visit.device,
        has_devices=any(it.role == "player" for it in users),
        is_stranded=bool(stranded(visit)),
        offers_a_shortcut=offers_a_shortcut(visit),
        **way_to_join(visit),
        **keeping(visit),
    )


def start(visit: Visit) -> Response:
    """A rule that was left as it stood is the rulebook's to set."""
    typed = {key: visit.text(f"rule.{key}") or rule.default for key, rule in RULES.items()}
    rules = [f"{key}={value}" for key, value in typed.items() if value != RULES[key].default]
    rulebook = visit.text("rulebook") or visit.text("preset")
    game = visit.text("game") or Init().game
    name = visit.text("name") or (Init().name if game == Init().game else games().get(game, game))
    init = Init(name=name, rule=rules, rulebook=rulebook, game=game)
    visit.table.start(init, Options(key=visit.text("key")), Files(visit.files))
    return done(then="/setup/player")


def course_page(visit: Visit) -> Response:
    return page(visit, "course", lambda state: {"played": played_chapters(state), **_weeks(state)})


def _weeks(state: State) -> Facts:
    return {"course": course(), "fresh": fresh_chapters(state), "coming": next_chapter(state)}


def _piles(waiting: list[Shown]) -> dict[str, list[Shown]]:
    """Sort many requests by what they ask. An appeal is always read by itself."""
    piles: dict[str, list[Shown]] = {}
    for it in waiting if len(waiting) > _ONE_BY_ONE else ():
        is_ready = it.needs_gamemaster and not it.waiting_for
        title = it.request.command["command"].capitalize() if is_ready else "Waiting for others"
        piles.setdefault("Appeals" if it.request.terms.appealed else title, []).append(it)
    return piles


def _own_last(state: State, recent: list[Recent]) -> list[int]:
    """Give the gamemaster's newest entry that stands, with the corrections that it rests on."""
    for entry, it in recent:
        is_an_undo = it.command.words == Undo.words or it.command.data.get("reason") == UNDONE
        if entry.number > 1 and not (entry.asked_by or it.voided or is_an_undo):
            void = {each.entry.number for each in recent if each.statement.voided}
            grounds = state[GROUNDS].get(str(entry.number)) or ()
            return [entry.number, *(each for each in grounds if each > 1 and each not in void)]
    return []


def _forgotten_settle(recent: list[Recent], day: Day) -> tuple[int, str] | None:
    """Find the first entry after a long pause in the open day, and what to say of it."""
    for (entry, statement), (earlier, before) in pairwise(recent):
        pause = datetime.fromisoformat(entry.recorded_at) - datetime.fromisoformat(
            earlier.recorded_at
        )
        is_today = day.is_open and statement.day == before.day == day.number
        if (
            is_today
            and statement.place
            and (words := pause_warning(pause, day.number, entry.number))
        ):
            return entry.number, words
    return None


ROUTES = [
    route("POST /start", start, GAMEMASTER),
    route("GET /course", course_page, GAMEMASTER),
    route("GET /files", lambda visit: page(visit, "files"), GAMEMASTER),
    route("GET /more", lambda visit: page(visit, "more"), GAMEMASTER),
]
