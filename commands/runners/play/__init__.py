"""Attempts, hints, verdicts and contests."""
