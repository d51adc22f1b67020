"""Pages to look at and to print."""

MENU: dict[str, dict[str, str]] = {"See how things stand": {"report": "cli.report.tool:Report"}}
