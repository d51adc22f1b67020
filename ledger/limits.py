"""The bound on everything a user can type or send, each set far above real play."""

MAX_AMOUNT = 10**12
MAX_NAME_LENGTH = 250
MAX_TEXT_LENGTH = 20_000
MAX_SCRIPT_LINES = 200_000
MAX_FILE_BYTES = 50_000_000
SQL_SECONDS = 10
SQL_MEMORY = "1GB"
SQL_ROWS = 1_000_000
LOCK_WAIT_SECONDS = 120
