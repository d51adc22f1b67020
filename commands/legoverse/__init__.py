"""The rules of LegoVerse."""

MENU: dict[str, dict[str, str]] = {}
