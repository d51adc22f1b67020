"""The commands, reports and jobs by their words, under the headings that help shows them in."""

from commands.menu import MENU as COMMANDS
from ledger.forms import Form, load
from projections.menu import MENU as REPORTS

Headings = dict[str, dict[str, str]]


class Menu:
    """Names each form as `module:Class`, so that only those in use are imported."""

    def __init__(self, *parts: Headings) -> None:
        self.headings: Headings = {}
        for part in parts:
            for heading, paths in part.items():
                self.headings.setdefault(heading, {}).update(paths)
        self.paths = {words: path for it in self.headings.values() for words, path in it.items()}

    def __getitem__(self, words: str) -> type[Form]:
        form: type[Form] = load(self.paths[words])
        return form

    def forms(self) -> list[type[Form]]:
        return [self[words] for words in self.paths]

    def words_after(self, prefix: str) -> list[str]:
        """Give the words that may follow some, as `add` and `age` follow `player`."""
        lead = f"{prefix} " if prefix else ""
        following = (it.removeprefix(lead).split()[0] for it in self.paths if it.startswith(lead))
        return list(dict.fromkeys(following))


MENU = Menu(
    {"Start": {"run": "cli.app.jobs.run:Run"}},
    COMMANDS,
    REPORTS,
    {
        "LegoVerse": {"army export": "cli.app.jobs.armies:ExportArmy"},
        "Block Runners": {"level export": "cli.app.jobs.levels:ExportLevel"},
        "Move a campaign in and out": {
            "template": "cli.app.jobs.templates:Template",
            "import": "cli.app.jobs.importing:Import",
            "export": "cli.app.jobs.exporting:Export",
            "restore": "cli.app.jobs.backups:Restore",
        },
        "Look after the campaign": {
            "verify": "cli.app.jobs.upkeep:Verify",
            "rebuild": "cli.app.jobs.upkeep:Rebuild",
            "backup": "cli.app.jobs.backups:BackUp",
            "backups": "cli.app.jobs.backups:ListBackups",
            "backups delete": "cli.app.jobs.backups:DeleteBackup",
            "recover": "cli.app.jobs.recovery:Recover",
        },
    },
)
