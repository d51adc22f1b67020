import pytest

from ledger.base.errors import NotUnderstoodError
from ledger.base.files import DISK, decode, read_text

TEXT = "Zoë, Renée and Þórður\nO\u2019Neil paid €5 — or £4 — for \u201cAção\u201d, 2½ studs\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding), "it") == TEXT


def test_files_that_were_joined_lose_their_marks():
    raw = TEXT.encode("utf-8-sig") + TEXT.encode("utf-8-sig") + b"\x1a"
    assert decode(raw, "it") == TEXT * 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Маша", "cp1251"),
        ("さくら", "shift_jis"),
        ("Renée", "mac-roman"),
        ("Müller", "cp850"),
        ("Michał", "cp1250"),
        ("Zoë", "cp1252"),
        ("Νίκος", "cp1253"),
    ],
)
def test_another_encoding_is_refused_until_it_is_named(text, encoding):
    raw = f"name\n{text}\n".encode(encoding)
    with pytest.raises(NotUnderstoodError, match=r"(?s)Line 2 .*--encoding"):
        decode(raw, "it")
    assert decode(raw, "it", encoding) == f"name\n{text}\n"


@pytest.mark.parametrize(
    ("raw", "encoding", "saying"),
    [
        (bytes(range(1, 128)), None, "not a text file"),
        ("abc".encode("utf-16")[:-1], None, "cut short"),
        (b"abc", "klingon", "no encoding"),
        (b"abc", "hex", "no encoding"),
    ],
)
def test_what_is_not_text_is_refused(raw, encoding, saying):
    with pytest.raises(NotUnderstoodError, match=saying):
        decode(raw, "it", encoding)


def test_a_missing_or_huge_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(NotUnderstoodError, match="Cannot read"):
        read_text(DISK, tmp_path / "file")
    monkeypatch.setattr("ledger.base.files.MAX_FILE_BYTES", 3)
    (tmp_path / "file").write_text("four")
    with pytest.raises(NotUnderstoodError, match="Split it"):
        read_text(DISK, tmp_path / "file")
