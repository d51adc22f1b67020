"""Levels: their files, the shelf, and adding to it."""
