"""Block Runners' use cases."""

WORDS = {"direction": ".moves:STEPS"}
LISTS = {"level": ".levels:starter_names", "block": ".levels:block_names"}
ACTIVITIES = ".contests:activity"
TIDINGS = ".makers:tidings"
