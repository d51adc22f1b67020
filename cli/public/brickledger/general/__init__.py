"""Corrections, disputes, house rules, and the reports on the whole log."""

from brickledger._names import names_for

__all__, __getattr__ = names_for(__name__, None)
