"""Players, their characters and animals, their health, and the score."""

HEADING = "Health, travel and animals"
TOPIC = "health"
DIFFERENCES = ".score:changed_scores"
