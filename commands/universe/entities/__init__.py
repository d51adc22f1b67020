"""Companies, banks and clubs, and shares in them."""

from ledger.base.forms import Heading

HEADING = Heading.SET_UP
