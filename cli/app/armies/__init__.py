"""Building armies: drafts, and armies as spreadsheets."""
