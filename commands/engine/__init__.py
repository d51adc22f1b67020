"""What every command is decided with: the clerk, dice, house rules and receipts."""

HOUSE_RULES = ".house_rules:OWN"
VOCABULARY = {"rule": ".house_rules:spoken_rules"}
