"""Taxes and votes."""

HEADING = "Tax and vote"
CHARGES = {"20 taxes": ".levies:charges"}
SETTLEMENT = {"10 vote": ".votes:close_tonight"}
DEPARTURES = ".levies:ended_by_closing"
VOCABULARY = {"ballot": ".votes:choices_in_words"}
