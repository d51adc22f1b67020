"""Where the program's process begins."""

import atexit
import gc
import signal
import sys


def start() -> int:
    # Modules and classes last as long as the process. Looking for garbage among them, as they
    # load and again at the exit, would take a fifth of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # So that the store is backed up and closed.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    from cli.terminal.program import main

    return main()
