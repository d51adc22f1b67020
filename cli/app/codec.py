"""Turn any command, correction or report into plain data, and check such data back into a form."""

from cli.app.menu import MENU, Menu
from cli.app.misuse import no_such_command
from ledger.forms import Form, packed, unpacked

__all__ = ["from_data", "to_data"]

to_data = packed


def from_data(data: object, menu: Menu = MENU) -> Form:
    """Read `{"command": "pay", "fields": {...}}`. Whatever is wrong with it is not understood."""
    words, fields = unpacked(data)
    if words not in menu.paths:
        raise no_such_command(words.split(), menu)
    return menu[words].from_data(fields)
