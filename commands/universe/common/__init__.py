"""The rules that several chapters lean on: who may act, who owns what, and gear."""

HOUSE_RULES = ".house_rules:RULES"
NOTATIONS = {"GOODS": ".notation:count_goods"}
LOSSES = ".claims:lenders_losses"
CORRECTION_WARNINGS = ".claims:corrected_losses"
