"""Turn facts into HTML."""
