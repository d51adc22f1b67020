"""A campaign to test with, driven in the gamemaster's own notation."""

import contextlib
import io
from decimal import Decimal
from typing import NamedTuple

from brickledger import Campaign
from cli.app.syntax.scripts import split_words
from cli.app.wiring import LOCAL
from cli.terminal.program import main
from commands.general.campaign import Init
from commands.recorder import start_campaign

# Entries 2 to 6.
FAMILY = """
    planet add Terra
    player add Mia --age 10
    player add Dad --age 41
    character add Zed --player Mia
    character add Bo --player Dad
"""


class Result(NamedTuple):
    status: int
    out: str
    err: str


def brickledger(*words, services=LOCAL):
    """Run the program in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words], services)
    return Result(status, out.getvalue(), err.getvalue())


def plain(value):
    """Let a test write 36.66 for Decimal("36.66"). Both are exact to 15 digits."""
    return float(value) if isinstance(value, Decimal) else value


class Game:
    def __init__(self, location, campaign=None, services=LOCAL):
        if campaign is None:
            start_campaign(location, Init(game="all"))
        self.location, self.services = location, services
        self.campaign = campaign or Campaign(location, _services=services)

    @property
    def entries(self):
        return int(self.campaign.seal.split("-")[0])

    def play(self, script):
        """Record lines that must succeed, and give the last one's entry number."""
        return self.campaign.run(script)[-1].entry

    def call(self, line):
        return brickledger("-C", self.location, *split_words(line), services=self.services)

    def say(self, line):
        """Run a command that must succeed, and give what it printed."""
        result = self.call(line)
        assert result.status == 0, result.err
        return result.out

    def refuses(self, line, saying="", status=1):
        """Check that a command fails with this status and message, and records nothing."""
        seal = self.campaign.seal
        result = self.call(line)
        assert (result.status, self.campaign.seal) == (status, seal), result
        assert saying in result.err
        return result.err

    def rejects(self, line, saying=""):
        """Check that a command is not understood."""
        return self.refuses(line, saying, status=2)

    def rows(self, query, **moment):
        return [tuple(map(plain, row)) for row in self.campaign.sql(query, **moment).rows]

    def value(self, query, **moment):
        [(value,)] = self.rows(query, **moment)
        return value

    def owns(self, owner):
        return dict(self.rows(f"SELECT item, quantity FROM ownership WHERE owner = '{owner}'"))

    def money(self, *owners):
        held = dict(self.rows("SELECT owner, quantity FROM ownership WHERE item = 'money'"))
        return [held.get(it, 0) for it in owners]


PUPILS = """Ada Ben Cara Dev Eli Fay Gus Hana Ian Jo Kai Lea Max Nia Oli Pia Quin Rae Sol Tia Uma Vic Wyn
    Xan Yara Zoe Abe Bea Col Dot""".split()  # noqa: SIM905


def register_of(folder, names):
    """Write a register as a school's system does."""
    rows = [
        f'{7000 + n},"Surname{n}, {it}",2017-05-{n + 1:02},{n} Long Road'
        for n, it in enumerate(names)
    ]
    (file := folder / "register.csv").write_text("\n".join(["UPN,Name,DOB,Address", *rows]))
    return file
