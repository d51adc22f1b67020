"""The commands and reports of Block Runners."""

from brickledger._names import names_for

__all__, __getattr__ = names_for(__name__, "runners")
