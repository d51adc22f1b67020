"""Fights, as they went."""
