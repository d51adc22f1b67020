"""What players' pages share, whatever the game."""

ROUTES = ".requests:ROUTES"
