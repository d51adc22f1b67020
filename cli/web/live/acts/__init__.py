"""The buttons of a player's page, and the questions behind each."""
