"""Voids, fixes and late entries: one mechanism for every command."""

from ledger.base.forms import Heading

HEADING = Heading.MISTAKES
