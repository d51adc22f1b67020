"""The solver, and the generator of levels that leans on it."""
