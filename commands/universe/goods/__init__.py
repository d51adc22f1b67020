"""Mining, making, trading and counting goods."""

from ledger.base.forms import Heading

HEADING = Heading.PLAY
