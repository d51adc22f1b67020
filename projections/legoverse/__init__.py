"""Reports on LegoVerse."""

MENU: dict[str, dict[str, str]] = {}
