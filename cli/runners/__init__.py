"""Block Runners on paper."""

MENU: dict[str, dict[str, str]] = {
    "Block Runners": {"level print": "cli.runners.printing:PrintLevel"},
}
