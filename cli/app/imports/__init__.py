"""Read spreadsheets as commands."""
