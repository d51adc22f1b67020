"""Players and characters: their sheets, health and score."""
