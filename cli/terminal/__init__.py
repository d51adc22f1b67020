"""The command line: arguments, help, the prompt, guided steps and completion."""

from ledger.base.forms import Heading

HEADING = Heading.START
