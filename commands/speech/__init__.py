"""Read a plain sentence as a command, by the sayings that each form declares."""
