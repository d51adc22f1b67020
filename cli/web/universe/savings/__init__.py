"""Banks on the card, and on paper."""

BUTTONS = ".buttons:BUTTONS"
HELPERS = {"accounts": ".facts:accounts", "own_bank": ".facts:own_bank"}
FACTS = {"deposits": ".facts:deposits", "slip_interest": ".facts:on_the_slip"}
