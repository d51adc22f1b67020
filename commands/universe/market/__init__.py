"""Shops and auctions."""

HEADING = "Buy and sell"
TOPIC = "shops"
SETTLEMENT = {"15 auctions": ".auctions:close_all"}
HOLDS = ".lots:lots_held"
BEQUESTS = ".shops:shut_by_an_heir"
DEPARTURES = [".shops:shut_with_its_owner", ".auctions:called_off"]
PURCHASES = ".shops:as_a_purchase"
