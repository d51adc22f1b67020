"""Write what follows from the declarations: the command reference, and the public modules' types.

Run `python -m tests.reference` after adding or changing a command.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "cli/public"))

from brickledger._names import paths_of  # noqa: E402
from cli.app.syntax.grammar import summary_of, usage_of  # noqa: E402
from cli.app.syntax.menu import TERMINAL_MENU  # noqa: E402
from ledger.base.forms import form_fields  # noqa: E402
from ledger.base.manifests import games  # noqa: E402

MARK = "<!-- `python -m tests.reference` writes all that follows. -->\n"
MODULES = {"general": None, **{it: it for it in games()}}


def reference():
    public = {
        path: f"`{module}.{name}`"
        for module, game in MODULES.items()
        for name, path in paths_of(game).items()
    }
    for heading, commands in TERMINAL_MENU.headings.items():
        yield f"\n## {heading}\n\n| Command | What it does | Options | Python |\n|---|---|---|---|\n"
        for words in commands:
            kind = TERMINAL_MENU[words]
            options = " ".join(
                f"`{it.flag}`" for it in form_fields(kind) if it.flag and not it.required
            )
            usage = f"`{' '.join((words, *usage_of(kind)))}`"
            cells = (
                usage,
                summary_of(kind).rstrip("."),
                options,
                public.get(TERMINAL_MENU.paths[words], ""),
            )
            yield "| " + " | ".join(it.replace("|", "\\|") for it in cells) + " |\n"


def stub(game):
    yield "# `python -m tests.reference` writes this.\n"
    for path in sorted(paths_of(game).values()):
        module, name = path.split(":")
        yield f"from {module} import {name} as {name}\n"


def files():
    page = ROOT / "docs/commands.md"
    yield page, page.read_text("utf-8").partition(MARK)[0] + MARK + "".join(reference())
    for module, game in MODULES.items():
        yield ROOT / f"cli/public/brickledger/{module}/__init__.pyi", "".join(stub(game))


if __name__ == "__main__":
    for file, text in list(files()):
        file.write_text(text, "utf-8", newline="\n")
