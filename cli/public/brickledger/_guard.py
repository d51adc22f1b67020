"""Importing this checks that no file of the user's hides a package that Brickledger needs."""

from importlib.util import find_spec
from pathlib import Path

_HERE = Path(__file__).resolve().parent

for _name in ("cli", "commands", "ledger", "projections"):
    _spec = find_spec(_name)
    _found = Path(_spec.origin).resolve() if _spec and _spec.origin else None
    # Ours are beside this package once installed, and three folders up in the source.
    if _found and _found not in (it / _name / "__init__.py" for it in _HERE.parents[:3]):
        raise ImportError(
            f"{_found} hides Brickledger's own package `{_name}`. Give it another name.",
            name=_name,
            path=str(_found),
        )
