"""Contracts: one mechanism for wages, rent, premiums and allowances."""

HEADING = "Work, rent and insure"
CHARGES = {"10 contracts": ".terms:charges"}
SETTLEMENT = {"30 contracts": ".terms:count_the_day"}
DEPARTURES = ".terms:ended_by_departure"
EMPLOYERS = ".terms:employers"
HOLDS = ".terms:things_let"
TENANCIES = ".terms:things_rented"
