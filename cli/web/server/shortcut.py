"""The desktop shortcut, which serves the last campaign with no terminal."""

import io
import sys
from contextlib import redirect_stdout
from pathlib import Path

from cli.web.server.habits import changing_habits
from ledger.base.errors import StoreError
from ledger.base.installation import FIXTURES
from ledger.store.disk import WINDOWS

_ICON = {"win32": "brick.ico", "darwin": "brick.icns"}.get(sys.platform, "brick.png")


def make_shortcut() -> str:
    """Make it, or make it again, and say so."""
    with redirect_stdout(io.StringIO()):  # On Windows it prints as it loads.
        import pyshortcuts

    python = Path(sys.executable)
    try:
        made = pyshortcuts.make_shortcut(
            "-P -m brickledger serve --last",
            name="Brickledger",
            description="Open the table",
            icon=str(FIXTURES / "icons" / _ICON),
            terminal=False,
            # It quotes a path with a space in it only on Windows.
            executable=str(python.with_name("pythonw.exe")) if WINDOWS else f'"{python}"',
        )
    except Exception as error:  # Windows raises COM errors.
        raise StoreError(
            f"Cannot make the shortcut: {error}", "`brickledger serve --last` does the same."
        ) from error
    with changing_habits() as it:
        it.was_offered_a_shortcut = True
    return f"Brickledger is on the desktop, in {made.desktop_dir}. It opens the last campaign."
