"""Banks and savings."""

HEADING = "Save"
SETTLEMENT = {"60 savings": ".accounts:add_interest"}
DEBTS = ".accounts:deposits_between"
BEQUESTS = ".accounts:bequests"
MISPAYMENTS = ".accounts:meant_for_an_account"
