"""Read TOML as people really type it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

_CURLY_DOUBLE = re.compile("[\u201c-\u201f\xab\xbb]")
# Within a word, it is an apostrophe.
_CURLY_SINGLE = re.compile(r"(?<!\w)[\u2018-\u201b]|[\u2018-\u201b](?!\w)")


def straightened(text: str) -> str:
    return _CURLY_DOUBLE.sub('"', text)


def read_toml(text: str) -> dict[str, Any]:
    """Quotes are straightened only if need be, since a name may hold curly ones."""
    for attempt in (text, straightened(text)):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(attempt)
    return tomllib.loads(_CURLY_SINGLE.sub("'", straightened(text)))
