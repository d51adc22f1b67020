"""Questions that walk a gamemaster through a step. Each records only ordinary entries."""
