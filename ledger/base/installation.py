"""The installed program's own files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
# A wheel has them under another name, since `fixtures` is another project's package.
_INSTALLED = ROOT / "brickledger_fixtures"
FIXTURES = _INSTALLED if _INSTALLED.is_dir() else ROOT / "fixtures"
SQL_MANUAL = (_INSTALLED if _INSTALLED.is_dir() else ROOT / "docs") / "sql.md"
