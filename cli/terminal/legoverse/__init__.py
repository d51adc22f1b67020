"""LegoVerse at a terminal."""

HEADING = "LegoVerse"
GUIDES = {"battle turn": ".guide:next_turn"}
