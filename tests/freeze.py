"""Freeze a campaign with every kind of command and event in the current storage format.

Run `python -m tests.freeze` when FORMAT is raised, and again whenever that format grows before its release.
"""

import json
import shutil
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import attrs

from brickledger import Campaign
from cli.app.general.users import user_of
from cli.app.requests.actions import Requests
from cli.app.requests.petitions import Petition
from cli.app.requests.request import RequestAnswer
from cli.app.syntax.menu import TERMINAL_MENU
from commands.engine.command import Command
from commands.general.campaign import Init
from commands.universe.debt.loans import Lend
from ledger.base.forms import form_fields
from ledger.base.installation import FIXTURES
from ledger.log.entries import FORMAT
from ledger.log.events import event_names, event_type
from ledger.store.disk import LOG_FILE
from ledger.store.locations import open_store
from tests.scenes import CHAPTERS

FORMATS = FIXTURES / "formats"
RELEASED = 2  # The newest format that a release has stored.


def stored_names():
    """Give each stored event and command, with its version and fields."""
    commands = [kind for kind in TERMINAL_MENU.forms() if issubclass(kind, Command)]
    return sorted(
        [
            f"event {name} v{it.stored_version()}: {_fields(it)}"
            for name, it in ((it, event_type(it)) for it in event_names())
        ]
        + [
            f"command {it.words} v{it.stored_version()}: {' '.join(b.name for b in form_fields(it))}"
            for it in commands
        ]
    )


def stored_defaults():
    """Give what each field of a command is taken to be when the log leaves it out."""
    commands = [kind for kind in (Init, *TERMINAL_MENU.forms()) if issubclass(kind, Command)]
    return sorted(
        f"{it.words} v{it.stored_version()}: {field.name} = {field.default!r}"
        for it in commands
        for field in form_fields(it)
        if not field.required
    )


def _fields(kind):
    return " ".join(
        f"{field.name}({_fields(field.type)})" if attrs.has(field.type) else field.name
        for field in attrs.fields(kind)
        if field.name != "postings"
    )


def figures(campaign, view, columns):
    """Give some columns of a view as text, in a fixed order."""
    quoted = ", ".join(f'"{column}"' for column in columns)
    return sorted(
        json.dumps(row, default=str) for row in campaign.sql(f"SELECT {quoted} FROM {view}").rows
    )


def _play_requests(folder):
    """Leave one request recorded, and one waiting."""
    with closing(open_store(folder)) as store:
        requests = Requests(store)
        mia, dad = (
            store.look(partial(user_of, role="player", names=[it])) for it in ("Mia", "Dad")
        )
        first, _ = (requests.ask(mia, Petition(Lend("Zed", "Bo", it))) for it in (1, 2))
        assert requests.accept(RequestAnswer(dad, first.id)).entry


def freeze():
    assert FORMAT > RELEASED, "That format has been released. Raise FORMAT first."
    frozen = FORMATS / str(FORMAT)
    frozen.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        with Campaign.demo(folder) as campaign:
            campaign.run((FORMATS / "everything-else.txt").read_text(), by="Mum")
            campaign.run("\n".join(["day open", *CHAPTERS]), by="Mum")
            _play_requests(folder)
            query = """SELECT table_name, list(column_name ORDER BY column_index) FROM duckdb_columns
                       WHERE schema_name = 'main' AND table_name NOT IN ('events', 'event_log') GROUP BY 1 ORDER BY 1"""
            views = {
                view: {"columns": columns, "rows": figures(campaign, view, columns)}
                for view, columns in campaign.sql(query).rows
            }
            (frozen / "figures.json").write_text(
                json.dumps({"seal": campaign.seal, "views": views}, indent=0) + "\n"
            )
        shutil.copy(Path(folder, LOG_FILE), frozen)
    (frozen / "defaults.txt").write_text("\n".join(stored_defaults()) + "\n")
    (frozen / "names.txt").write_text("\n".join(stored_names()) + "\n")


if __name__ == "__main__":
    freeze()
