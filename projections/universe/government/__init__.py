"""Reports on taxes and votes."""

HEADING = "Tax and vote"
SHEET_PARTS = ".reports:on_a_sheet"
