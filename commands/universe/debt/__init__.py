"""Loans of money and of goods."""

HEADING = "Lend and repay"
TOPIC = "loans"
HOUSE_RULES = ".terms:RULES"
OPENING = {"50 interest": ".nights:add_interest"}
SETTLEMENT = {"50 loans": ".nights:collect"}
