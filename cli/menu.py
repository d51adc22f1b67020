"""Everything that can be typed, under the headings of `--help`."""

from functools import cache

from cli import moving, report, runners, table
from commands.menu import MENU as COMMANDS
from ledger.forms import Form, load
from projections.menu import MENU as REPORTS

_FIRST = {
    "Start": {
        "demo": "cli.tools.demo:Demo",
        "init": "cli.tools.init:Start",
        "run": "cli.tools.run:Run",
    },
}
_LAST = {
    "Look after the campaign": {
        "verify": "cli.tools.upkeep:Verify",
        "rebuild": "cli.tools.upkeep:Rebuild",
    },
}


def _merged(*menus: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    merged: dict[str, dict[str, str]] = {}
    for menu in menus:
        for heading, paths in menu.items():
            merged.setdefault(heading, {}).update(paths)
    return merged


MENU = _merged(_FIRST, table.MENU, COMMANDS, REPORTS, runners.MENU, report.MENU, moving.MENU, _LAST)
PATHS = {words: path for paths in MENU.values() for words, path in paths.items()}


@cache
def form_for(words: str) -> type[Form]:
    form: type[Form] = load(PATHS[words])
    return form


def words_after(prefix: str) -> list[str]:
    """Give the words that may follow some, as `add` and `age` follow `player`."""
    lead = f"{prefix} " if prefix else ""
    following = (words.removeprefix(lead).split()[0] for words in PATHS if words.startswith(lead))
    return list(dict.fromkeys(following))
