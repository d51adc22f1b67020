"""Lets `python -m brickledger` stand for the program."""

import sys

from cli.terminal.main import main

sys.exit(main())
