"""The measurements. Their campaigns leave no copy in the user's own data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["BRICKLEDGER_DATA"] = tempfile.mkdtemp(prefix="brickledger-")
atexit.register(shutil.rmtree, os.environ["BRICKLEDGER_DATA"], ignore_errors=True)
