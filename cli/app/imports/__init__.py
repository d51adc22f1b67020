"""Record the rows of a spreadsheet as commands."""

from typing import TYPE_CHECKING

from ledger.base.manifests import HookTable

if TYPE_CHECKING:
    from cli.app.imports.steps import SheetKind

KINDS: "HookTable[type[SheetKind]]" = HookTable("cli.app", "SHEETS")
