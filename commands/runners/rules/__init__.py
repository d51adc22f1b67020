"""The board, and the referee of moves on it."""
