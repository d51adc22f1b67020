"""`level export`: write a level's file."""

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from commands.clerk import Clerk
from commands.dice import Dice
from commands.runners.level_file import level_text
from commands.runners.shelf import LEVEL, credit, find_level
from ledger.answers import Answer
from ledger.forms import Role, argument, form, option
from ledger.state import State
from projections.exports.drafts import drafting


@form("level export", example='level export "First Steps" first-steps.toml')
class ExportLevel(Job):
    """Write a level as the file that `level add` reads, to change it or to give it away."""

    name: str = argument("Which level.", suggests=LEVEL)
    file: str = argument("The file to write, in TOML.", role=Role.WRITES)
    force: bool = option("Replace a file that is there already.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        text = campaign.store.look(self.text)
        with drafting(self.file, campaign.store.folder, force=self.force) as draft:
            draft.write_text(text, encoding="utf-8")
        return Answer([f"Wrote {self.file}. `level add` reads it, in this campaign or another."])

    def text(self, state: State) -> str:
        _, name, level = find_level(Clerk(state, 0, Dice()), self.name)
        return level_text(name, credit(state, level), level)
