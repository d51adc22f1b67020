"""The kinds of spreadsheet that Block Universe imports."""
