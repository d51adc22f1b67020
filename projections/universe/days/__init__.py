"""How the campaign stands, and how each day ended."""
