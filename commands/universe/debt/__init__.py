"""Loans of money and of goods."""

HEADING = "Lend and repay"
TOPIC = "loans"
HOUSE_RULES = ".terms:RULES"
OPENING = {"50 interest": ".nights:add_interest"}
SETTLEMENT = {"50 loans": ".nights:collect"}
DEBTS = ".balances:loans_between"
DUES = ".terms:due_on_loans"
BEQUESTS = [".bequests:loans", ".bequests:borrowings"]
