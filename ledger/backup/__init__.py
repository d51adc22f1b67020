"""Copies of the log: keeping them, noticing that they are needed, and getting entries back."""
