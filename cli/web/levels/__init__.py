"""Block Runners levels, drawn for a page."""
