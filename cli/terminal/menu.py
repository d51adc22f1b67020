"""Everything that can be typed at a terminal."""

from cli.app.menu import Menu
from cli.web import menu

COMPLETING = "_BRICKLEDGER_COMPLETE"  # Set by the shell, to its own name, when Tab is pressed.
MENU = Menu(
    {"Start": {"demo": "cli.terminal.demo:Demo", "init": "cli.terminal.init:Start"}},
    menu.MENU.headings,
    {
        "LegoVerse": {"battle guide": "cli.terminal.battle_guide:GuideBattle"},
        "Start": {
            "serve": "cli.terminal.serve:Serve",
            "table": "cli.terminal.table.tool:AtTable",
            "completion": "cli.terminal.shells:Completion",
        },
    },
)
