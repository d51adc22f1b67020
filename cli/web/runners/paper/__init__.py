"""Levels to print and cut out."""
