"""Bills, whichever chapter makes them."""

HEADING = "Work, rent and insure"
TOPIC = "contracts"
SETTLEMENT = {"20 bills": ".nights:make_bills", "40 collections": ".nights:collect"}
DEBTS = ".arrears:bills_between"
BEQUESTS = ".arrears:bequests"
DUES = ".arrears:due_in_bills"
CONVERSION_CHECKS = ".arrears:before_converting"
MISPAYMENTS = ".arrears:meant_for_bills"
