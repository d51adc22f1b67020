"""Pages to look at and to print."""
