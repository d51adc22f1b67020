"""The state that the log folds to, and the names in it."""
