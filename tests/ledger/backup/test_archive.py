import json

import pytest

from brickledger import Campaign
from tests.support import Game, brickledger


@pytest.fixture
def exported(game, tmp_path):
    """Thirteen entries, with a key and a correction among them, and a closing line."""
    game.play('pay Zed Bo 5 --key rent --note "café ☕"\nfix 10 mine Zed 150 money')
    game.say(f"export --to events {tmp_path}/log.jsonl")
    return tmp_path / "log.jsonl"


def test_the_export_is_json_lines_with_an_entry_a_line_and_a_closing_line(game, exported):
    *entries, closing = map(json.loads, exported.read_text().splitlines())
    assert [entry["number"] for entry in entries] == list(range(1, 14))
    assert closing == {"entries": 13, "last_hash": entries[-1]["hash"]}
    assert game.campaign.seal == f"13-{closing['last_hash'][:24]}"


def test_export_restore_and_export_again_is_byte_for_byte_the_same(game, exported, tmp_path):
    assert game.campaign.seal in brickledger("restore", exported, tmp_path / "new").out
    with Campaign(tmp_path / "new") as campaign:
        restored = Game(tmp_path / "new", campaign)
        restored.say(f"export --to events {tmp_path}/again.jsonl")
        assert (tmp_path / "again.jsonl").read_bytes() == exported.read_bytes()
        assert "Already recorded" in restored.say('pay Zed Bo 5 --key rent --note "café ☕"')
        assert "Zed: 144 money" in restored.say("pay Zed Bo 1")


DAMAGE = {
    "no closing line": (lambda lines: lines[:-1], 13),
    "last entries lost": (lambda lines: lines[:9], 9),
    "cut within a line": (lambda lines: [*lines[:9], lines[9][:100]], 9),
    "cut within the closing line": (lambda lines: [*lines[:-1], lines[-1][:30]], 13),
    "last entry removed": (lambda lines: lines[:-2] + lines[-1:], 12),
    "an entry removed": (lambda lines: lines[:4] + lines[5:], 4),
    "an entry twice": (lambda lines: lines[:5] + lines[4:], 5),
    "entries swapped": (lambda lines: [*lines[:4], lines[5], lines[4], *lines[6:]], 4),
    "a name changed": (lambda lines: [line.replace(b"Dad", b"Dan") for line in lines], 3),
    "another closing line": (lambda lines: [*lines[:-1], lines[-1].replace(b":13,", b":12,")], 12),
    "words after the end": (lambda lines: [*lines, b"{}\n"], 13),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_and_can_be_salvaged(exported, tmp_path, damage):
    change, sound = DAMAGE[damage]
    exported.write_bytes(b"".join(change(exported.read_bytes().splitlines(keepends=True))))
    refused = brickledger("restore", exported, tmp_path / "new")
    assert refused.status == 1
    assert f"--salvage to take entries 1 to {sound}." in refused.err
    assert not (tmp_path / "new").exists()
    salvaged = brickledger("restore", exported, tmp_path / "new", "--salvage")
    assert f"Restored {sound} entries" in salvaged.out


def test_windows_line_ends_and_a_byte_order_mark_are_no_alteration(game, exported, tmp_path):
    exported.write_text(exported.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert game.campaign.seal in brickledger("restore", exported, tmp_path / "new").out


def test_restore_refuses_a_target_that_holds_a_campaign(game, exported):
    game.play("pay Zed Bo 1")
    game.rejects(f"restore {exported} {game.location}", "already a campaign")


@pytest.mark.parametrize("content", [b"", b"player,age\n", b"\xff\xfe\0", None])
def test_restore_refuses_what_is_not_an_export(tmp_path, content):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    assert brickledger("restore", tmp_path / "file", tmp_path / "new", "--salvage").status == 2
    assert not (tmp_path / "new").exists()


def test_known_at_exports_the_log_as_it_stood(game, tmp_path):
    seal = game.campaign.seal
    game.play("pay Zed Bo 5")
    game.say(f"export --to events {tmp_path}/then.jsonl --known-at 11")
    assert seal in brickledger("restore", tmp_path / "then.jsonl", tmp_path / "new").out
    game.rejects(f"export --to events {tmp_path}/x --known-at 13", "no entry 13")
    game.rejects(f"export --to events {tmp_path}/x --day 1", "--known-at")
