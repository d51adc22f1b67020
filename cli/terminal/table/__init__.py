"""The prompt for use at the table."""
