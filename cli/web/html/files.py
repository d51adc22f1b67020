"""Write a page that stands alone, to print."""

from collections.abc import Callable
from pathlib import Path

from ledger.base.answers import Answer
from ledger.base.errors import NotUnderstoodError
from projections.exports.drafts import drafting


def write_page(file: str, campaign: Path | None, draw: Callable[[], str], *, force: bool) -> Answer:
    if Path(file).suffix.lower() not in (".html", ".htm"):
        raise NotUnderstoodError(
            f"{file} does not end in .html.",
            "Name an .html file. A browser can print it, or save it as a PDF.",
        )
    page = draw()
    with drafting(file, campaign, force=force) as draft:
        draft.write_text(page, encoding="utf-8")
    return Answer([f"Wrote {file}. Open it in a browser, and print it."])
