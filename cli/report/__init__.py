"""Pages to look at and to print."""

MENU: dict[str, dict[str, str]] = {}
