"""Reports on the market."""

SHEET_PARTS = ".reports:on_a_sheet"
