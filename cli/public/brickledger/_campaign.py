"""`Campaign`: from Python, all that the command line does."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack

from attrs import evolve

from cli.app.general.reports import ask
from cli.app.syntax.scripts import read_script, run_lines
from cli.app.wiring import LOCAL
from commands.corrections.amendment import Correction
from commands.engine.command import Act, Options, StateReport
from commands.engine.receipts import Receipt
from commands.general.campaign import GAMES, Init
from commands.recorder import record, start_campaign
from commands.speech.say import Say
from ledger.backup.alerts import alerts
from ledger.backup.archive import restore
from ledger.base.answers import Answer, Table
from ledger.base.files import DISK
from ledger.base.forms import Number
from ledger.base.services import Services
from ledger.state.moments import Moment
from ledger.store.locations import open_store

if TYPE_CHECKING:
    from projections.database.views import ViewReport


class Recording(TypedDict, total=False):
    """The options of every recording command."""

    anyway: str | None
    dry_run: bool
    note: str | None
    by: str | None
    key: str | None
    day: int | str | None
    before: int | None
    reroll: bool


class Campaign:
    """An open campaign. Close it when done, or use it in a `with` block."""

    def __init__(self, location: str | Path | None = None, *, _services: Services = LOCAL) -> None:
        """Open the campaign at a location, or else the one that the command line would."""
        self._store = open_store(location, _services)
        self._logged: set[str] = set()
        self._warned([])

    @classmethod
    def create(
        cls,
        location: str | Path,
        *,
        name: str | None = None,
        rules: Mapping[str, Number] | None = None,
        rulebook: str | Path | None = None,
        game: str = GAMES[0],
    ) -> Self:
        """Start a campaign, as `init` does."""
        settings = [f"{key}={value}" for key, value in (rules or {}).items()]
        init = Init(
            name=name or Init().name,
            rule=settings,
            rulebook=str(rulebook) if rulebook else None,
            game=game,
        )
        start_campaign(location, init, files=DISK)
        return cls(location)

    @classmethod
    def demo(cls, location: str | Path) -> Self:
        """Play the sample campaign into a new one."""
        from cli.app.jobs.run import play_demo

        play_demo(location)
        return cls(location)

    @classmethod
    def restore(cls, file: str | Path, location: str | Path, *, salvage: bool = False) -> Self:
        """Make a new campaign from an events export or a backup."""
        restore(file, location, salvage=salvage)
        return cls(location)

    @staticmethod
    def write_template(kind: str, file: str | Path, *, force: bool = False) -> None:
        """Write a spreadsheet to fill in for `import_file`."""
        from cli.app.jobs.transfer import write_template

        write_template(kind, file, force=force)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def seal(self) -> str:
        """The newest entry's number and hash, as `settle` prints them."""
        return str(self._store.log.seal())

    @property
    def warnings(self) -> list[str]:
        """What is wrong with the campaign's keeping, such as lost entries or a backup's missing disk."""
        return [str(it) for it in alerts(self._store, looks_far=True)]

    def record(self, command: Act | Say | Correction, **options: Unpack[Recording]) -> Receipt:
        """Record one entry: any command or correction."""
        return self._warned([record(self._store, command, Options(**options))])[0]

    def run(self, script: str, **options: Unpack[Recording]) -> list[Receipt]:
        """Record lines of commands, as `run` does: all of them, or none."""
        defaults = Options(**options)
        lines = list(read_script(script, defaults))
        return self._warned(run_lines(self._store, lines, defaults))

    def ask(
        self,
        report: "ViewReport | StateReport",
        *,
        day: int | str | None = None,
        known_at: int | None = None,
    ) -> Answer:
        """Answer any report."""
        return ask(self._store, report, Moment(day=day, known_at=known_at))[0]

    def sql(
        self, query: str, *, day: int | str | None = None, known_at: int | None = None
    ) -> Table:
        """Run one read-only query on the views."""
        from projections.general.sql import Sql

        return self.ask(Sql(query), day=day, known_at=known_at).tables[0]

    def import_file(
        self,
        kind: str,
        file: str | Path,
        *,
        sheet: str | None = None,
        decimal: str | None = None,
        dates: str | None = None,
        encoding: str | None = None,
        owner: str | None = None,
        gone: str | None = None,
        surname_first: bool = False,
        here: str | None = None,
        **options: Unpack[Recording],
    ) -> list[Receipt]:
        """Record the rows of a spreadsheet, as `import` does: all of them, or none.

        Its notes on the file as a whole are among the last receipt's `warnings`.
        """
        from cli.app.imports.importer import import_file
        from cli.app.imports.sheets.sheet import ReadingOptions

        reading = ReadingOptions(sheet, decimal, dates, encoding, owner, gone, surname_first, here)
        return self._warned(
            import_file(self._store, kind, file, Options(**options), reading).as_receipts()
        )

    def export(
        self,
        to: str,
        path: str | Path,
        *,
        force: bool = False,
        day: int | str | None = None,
        known_at: int | None = None,
    ) -> None:
        """Write the campaign as events, duckdb, parquet, csv or a journal."""
        from projections.exports.export import export

        export(self._store, to, path, force=force, moment=Moment(day=day, known_at=known_at))

    def report(
        self, folder: str | Path, *, day: int | str | None = None, known_at: int | None = None
    ) -> Path:
        """Write the pages to look at and to print, and give the path of the front one."""
        from cli.web.site.site import write_report

        return write_report(self._store, folder, Moment(day=day, known_at=known_at))

    def print_level(
        self,
        name: str,
        file: str | Path,
        *,
        scale: float | None = None,
        fewest_blocks: bool = False,
        force: bool = False,
    ) -> None:
        """Write a Block Runners level as pages to print, with cells of `scale` millimetres."""
        from cli.app.syntax.menu import WEB_MENU, from_data

        fields = {
            "name": name,
            "file": str(file),
            "scale": scale,
            "fewest_blocks": fewest_blocks,
            "force": force,
        }
        job: Any = from_data({"command": "level print", "fields": fields}, WEB_MENU)
        job.write(self._store)

    def verify(self, seal: str | None = None) -> None:
        """Check the campaign, as `verify` does. A failed check raises `RefusedError`."""
        from cli.app.jobs.upkeep import verify

        verify(self._store, seal)

    def rebuild(self, *, snapshots: bool = False) -> None:
        """Make the SQL views again from the log, and the snapshots too if asked."""
        from cli.app.jobs.upkeep import rebuild

        rebuild(self._store, snapshots=snapshots)

    def backup(self, folder: str | Path | None = None) -> Path:
        """Do as `backup` does, and give the file of the second backup, or else of this computer's copy."""
        from cli.app.jobs.backups import back_up_now

        return back_up_now(self._store, folder)[-1].file

    def recover(self, file: str | Path | None = None) -> Answer:
        """Put back the entries that the log has lost, as `recover` does, and say what was done."""
        from cli.app.jobs.recovery import recover

        return recover(self._store, file)

    def _warned(self, receipts: list[Receipt]) -> list[Receipt]:
        """Add the store's warnings to the last receipt, and log each once."""
        found = [str(it) for it in alerts(self._store)]
        for it in sorted({*found} - self._logged):
            _log_warning(it)
        self._logged = {*found}
        return [
            *receipts[:-1],
            *(evolve(it, warnings=(*it.warnings, *found)) for it in receipts[-1:]),
        ]


def _log_warning(note: str) -> None:
    """Tell a program that has set up logging. Any other hears nothing."""
    import logging

    if (logger := logging.getLogger("brickledger")).hasHandlers():
        logger.warning(note)
