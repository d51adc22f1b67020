"""The rules of Block Runners."""

MENU: dict[str, dict[str, str]] = {}
