"""Lets `python -m brickledger` stand for the program."""

import sys

from cli.terminal.start import start

sys.exit(start())
