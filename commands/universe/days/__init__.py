"""Opening a day, who is there, and settlement."""

from ledger.base.forms import Heading

HEADING = Heading.DAY
