"""`level print`: a level to play on paper."""

from pathlib import Path

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from commands.clerk import Clerk
from commands.dice import Dice
from commands.runners.referee import any_block
from commands.runners.shelf import LEVEL, credit, find_level
from ledger.answers import Answer
from ledger.errors import NotUnderstoodError
from ledger.forms import Role, argument, form, option
from ledger.runners.levels import Level
from ledger.state import State
from ledger.store.store import Store
from ledger.wording import number
from projections.exports.drafts import drafting

_TEMPLATES = {".html": "sheet.html", ".htm": "sheet.html", ".svg": "sheet.svg"}


@form("level print", example='level print "First Steps" first-steps.html')
class PrintLevel(Job):
    """Make a page to print: the level, the character and the blocks to cut out.

    All are at one scale, and the page fits both A4 and Letter.
    """

    name: str = argument("Which level.", suggests=LEVEL)
    file: str = argument(
        "The page to write: .html to print from a browser, or .svg.", role=Role.WRITES
    )
    fewest_blocks: bool = option("Add the standard blocks to the level's own.", default=False)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        return Answer([self.write(campaign.store)])

    def write(self, store: Store) -> str:
        from cli.web.levels.sheet import lay_out, render  # Help should not pay for loading jinja2.

        template = _TEMPLATES.get(Path(self.file).suffix.lower())
        if template is None:
            raise NotUnderstoodError(
                f"{self.file} does not end in .html or .svg.",
                "Name an .html file. A browser can print it, or save it as a PDF.",
            )
        name, maker, level = store.look(self._level)
        sheet = lay_out(level.grid, any_block(level) if self.fewest_blocks else level.blocks)
        with drafting(self.file, store.folder, force=self.force) as draft:
            draft.write_text(render(template, name, maker, sheet), encoding="utf-8")
        return f"Wrote {self.file}: {name}, on one A4 or Letter page, at {number(sheet.cell)} mm a cell."

    def _level(self, state: State) -> tuple[str, str | None, Level]:
        _, name, level = find_level(Clerk(state, 0, Dice()), self.name)
        return name, credit(state, level), level
