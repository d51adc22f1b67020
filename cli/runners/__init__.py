"""Block Runners on paper."""

MENU: dict[str, dict[str, str]] = {}
