"""A report replaces its own files, and no others."""

import errno
import shutil
from pathlib import Path

import pytest

from cli.web.site.folder import publish
from ledger.base.errors import NotUnderstoodError

FIRST = {"index.html": "first", "old.html": "old", "data.js": "1"}
SECOND = {"index.html": "second", "data.js": "2"}


def contents(folder):
    files = (it for it in folder.rglob("*") if it.is_file())
    return {it.relative_to(folder).as_posix(): it.read_text() for it in files}


def test_writing_again_is_the_same_as_writing_afresh(out, tmp_path):
    publish(out, FIRST)
    publish(out, SECOND)
    publish(tmp_path / "fresh", SECOND)
    assert contents(out) == contents(tmp_path / "fresh")
    assert set(contents(out)) == {"index.html", "pages/data.js"}


def test_other_files_and_copies_of_pages_are_kept(out):
    publish(out, FIRST)
    (out / "notes.txt").write_text("mine")
    (out / "pages/mine.html").write_text("mine too")
    shutil.copy(out / "pages/old.html", out / "pages/kept.html")
    publish(out, SECOND)
    assert {"notes.txt", "pages/mine.html", "pages/kept.html"} < set(contents(out))


@pytest.mark.parametrize("name", ["index.html", "pages/old.html", "pages"])
def test_a_file_in_the_way_stops_it_before_anything_is_written(out, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text("mine")
    with pytest.raises(NotUnderstoodError, match="is in the way"):
        publish(out, FIRST)
    assert contents(out) == {name: "mine"}


@pytest.mark.posix
def test_a_link_in_the_way_is_not_followed(out, tmp_path):
    out.mkdir()
    (out / "index.html").symlink_to(tmp_path / "elsewhere.html")
    with pytest.raises(NotUnderstoodError, match="is in the way"):
        publish(out, FIRST)
    assert not (tmp_path / "elsewhere.html").exists()


def test_a_full_disk_leaves_the_old_report_whole(out, monkeypatch):
    publish(out, FIRST)
    before, write_bytes = contents(out), Path.write_bytes

    def fill_up(file, data):
        if file.name == "data.js":
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(file, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(NotUnderstoodError, match="No space left"):
        publish(out, SECOND)
    assert contents(out) == before


def test_a_bad_request_makes_no_folder(empty, out):
    empty.rejects('report ""', "FOLDER cannot be empty")
    empty.rejects(f'report "{out}" --day 3', "There is no day 3")
    empty.rejects(f'report "{out}" --known-at 9', "There is no entry 9")
    assert not out.exists()
