"""The buttons of a player's card, and the questions behind each."""

BUTTONS = ".pictured:OTHERS"
