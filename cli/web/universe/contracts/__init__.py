"""Contracts and bills on the card, and on paper."""

BUTTONS = ".buttons:BUTTONS"
HELPERS = {"tonight": ".facts:tonight", "own_contracts": ".facts:own_contracts"}
FACTS = {
    "deals": ".facts:deals",
    "arrears": ".facts:unpaid_bills",
    "slip_bills": ".facts:on_the_slip",
}
