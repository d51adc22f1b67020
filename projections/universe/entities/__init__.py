"""Entities and their shareholders."""
