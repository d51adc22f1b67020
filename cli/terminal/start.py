"""Where the program's process begins."""

import atexit
import gc

from ledger.memory import YOUNG


def start() -> int:
    # Modules and classes last as long as the process. Looking for garbage among them, as they
    # load and again at the exit, would take a fifth of a short command's time.
    gc.set_threshold(YOUNG)
    atexit.register(gc.freeze)
    from cli.terminal.main import main

    return main()
