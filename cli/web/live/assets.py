"""The live pages' scripts and styles. They hold nothing of any campaign."""

import zlib
from functools import cache
from pathlib import Path

from starlette.responses import Response

from cli.web.live.routes import ANYONE, Visit, route
from ledger.errors import MissingError

_FOLDER = Path(__file__).parent.parent / "assets"
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@cache
def _files() -> dict[str, bytes]:
    files = (_FOLDER / "screen.css", *sorted((_FOLDER / "live").iterdir()))
    return {it.name: it.read_bytes() for it in files if it.suffix in _TYPES}


@cache
def folder() -> str:
    """Give their address, which changes when any of them does, so browsers may keep them."""
    return f"/assets/{zlib.crc32(b''.join(_files().values())):08x}"


def get_asset(visit: Visit) -> Response:
    name = visit.path["name"]
    if name not in _files():
        raise MissingError("There is no such file.", "Load the page again.")
    keep = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(_files()[name], media_type=_TYPES[Path(name).suffix], headers=keep)


ROUTES = [route("GET /assets/{version}/{name}", get_asset, ANYONE)]
