"""Bring a campaign in, and take it out."""

MENU: dict[str, dict[str, str]] = {}
