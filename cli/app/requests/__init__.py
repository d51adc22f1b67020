"""Players' requests: what waits beside the log until those concerned have agreed."""
