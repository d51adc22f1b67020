"""Work on a campaign as a whole."""

from ledger.base.forms import Heading

HEADING = Heading.UPKEEP
