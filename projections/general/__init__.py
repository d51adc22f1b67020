"""Reports on the log itself, whatever the game."""

from ledger.base.forms import Heading

HEADING = Heading.ARGUMENTS
