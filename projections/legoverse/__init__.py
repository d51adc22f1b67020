"""Views and reports on LegoVerse."""
