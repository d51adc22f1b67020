"""The installed program's own files."""

import zlib
from pathlib import Path

_ROOT = Path(__file__).parent.parent
# A wheel has them under another name, since `fixtures` is another project's package.
_INSTALLED = _ROOT / "brickledger_fixtures"
FIXTURES = _INSTALLED if _INSTALLED.is_dir() else _ROOT / "fixtures"
SQL_MANUAL = (_INSTALLED if _INSTALLED.is_dir() else _ROOT / "docs") / "sql.md"


def code_version(package: str, pattern: str) -> str:
    """Fingerprint a package's source, so that a cache made by other code is never trusted."""
    checksum = 0
    for file in sorted((_ROOT / package).rglob(pattern)):
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"
