"""Block Runners by touch: what a page needs to draw a board, and what a finger's move comes to."""
