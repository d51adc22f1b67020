"""Loans, as they stand and as they went."""
