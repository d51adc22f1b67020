"""Reports on Block Runners."""

MENU: dict[str, dict[str, str]] = {}
