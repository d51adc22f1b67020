"""Reports on contracts."""

SHEET_PARTS = ".reports:on_a_sheet"
