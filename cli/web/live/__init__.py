"""The live table: a server for the gamemaster, the players and the television."""
