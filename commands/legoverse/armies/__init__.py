"""The catalogue, and the armies that are built from it."""
