"""Attacks and fights."""

HEADING = "Fight"
TOPIC = "fights"
HOUSE_RULES = ".attacks:RULES"
SETTLEMENT = {"90 fights": ".fights:end_fights"}
CORRECTION_WARNINGS = ".fights:reopened_fights"
