"""Reports on savings."""

EXPLANATIONS = ".reports:explain"
SHEET_PARTS = ".reports:on_a_sheet"
