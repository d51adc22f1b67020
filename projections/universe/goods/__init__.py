"""Who has what, and how it came to them."""
