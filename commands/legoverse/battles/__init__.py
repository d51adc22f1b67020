"""A battle, from its start through each turn to its end."""
