"""The prompt for use at the table."""

MENU: dict[str, dict[str, str]] = {}
