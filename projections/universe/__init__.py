"""Views and reports on Abe's Block Universe, a folder for each chapter."""

from ledger.base.forms import Heading

HEADING = Heading.ARGUMENTS
EXPLANATIONS = ".workings:explain"
