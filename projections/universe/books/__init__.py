"""The books: each owner's accounts, the whole economy, and what is worth talking about."""

from ledger.base.forms import Heading

HEADING = Heading.STANDING
