"""Lets `python -m brickledger` stand for the program."""

import sys

from cli.main import main

sys.exit(main())
