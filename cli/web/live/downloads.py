"""Run a job whose file is a download. Only its name is the user's: it is written in a scratch folder."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job
from ledger.codec import Data
from ledger.errors import BrickledgerError
from ledger.forms import Field, Form, Role, form_fields

_EXPORTS = {"events": ".jsonl", "duckdb": ".duckdb", "journal": ".journal"}


def download_field(kind: type[Form]) -> Field | None:
    return next((it for it in form_fields(kind) if it.role is Role.WRITES), None)


def usual_name(kind: type[Form], values: Data) -> str:
    return {
        "export": f"campaign{_EXPORTS.get(values.get('to', ''), '')}",
        "level export": f"{values.get('name')}.toml",
        "template": f"{values.get('kind')}.xlsx",
        "army export": f"{values.get('army')}.xlsx",
        "army print": f"{values.get('army')}.html",
        "level print": f"{values.get('name')}.html",
        "level booklet": "booklet.html",
    }.get(kind.words, "pages")


def download(campaign: HasStore, call: Invocation, field: Field) -> Response:
    wanted = getattr(call.form, field.name) or usual_name(type(call.form), call.form.data())
    name = re.sub(r"[^\w .-]", "-", re.split(r"[/\\]", wanted)[-1]).strip(" .")[-100:] or "download"

    def write(file: Path) -> None:
        job = call.form.replace(**{field.name: str(file)})
        assert isinstance(job, Job)
        job.perform(campaign, call, lambda done, total: None)

    return attachment(name, write)


def attachment(name: str, write: Callable[[Path], None]) -> Response:
    scratch = Path(tempfile.mkdtemp(prefix="brickledger-"))
    try:
        write(file := scratch / f"made{Path(name).suffix}")
        if file.is_dir():
            file, name = Path(shutil.make_archive(str(scratch / "all"), "zip", file)), f"{name}.zip"
    except BaseException as error:
        shutil.rmtree(scratch, ignore_errors=True)
        if isinstance(error, BrickledgerError):
            error.cause = error.cause.replace(str(file), name)
        raise
    tidy_up = BackgroundTask(shutil.rmtree, scratch, ignore_errors=True)
    return FileResponse(
        file, filename=name, media_type="application/octet-stream", background=tidy_up
    )
