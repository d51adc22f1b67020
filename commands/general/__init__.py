"""The commands that every game has: starting a campaign, renaming, and disputes."""

from ledger.base.forms import Heading

HEADING = Heading.ARGUMENTS
RENAMINGS = {"rename": "old"}
