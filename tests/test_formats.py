"""A campaign stored by any release opens whole in this one."""

import json
import shutil
from contextlib import closing

import pytest

from brickledger import Campaign
from cli.app.general.users import THE_GAMEMASTER
from cli.app.requests.actions import Requests
from cli.app.requests.request import RequestAnswer
from commands.universe.goods.trades import Pay
from ledger.base.errors import StoreError
from ledger.general.people import AgeRecorded
from ledger.log import events
from ledger.log.entries import FORMAT
from ledger.store.locations import open_store
from tests.freeze import FORMATS, figures, stored_defaults, stored_names
from tests.support import Game


@pytest.fixture
def frozen(tmp_path):
    def thaw(format):
        folder = shutil.copytree(FORMATS / str(format), tmp_path / "campaign")
        return Game(folder, Campaign(folder)), json.loads((folder / "figures.json").read_text())

    return thaw


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_frozen_campaign_has_the_same_figures_and_seal(frozen, format):
    game, kept = frozen(format)
    assert game.campaign.seal == kept["seal"]
    game.campaign.verify(kept["seal"])
    for view, it in kept["views"].items():
        assert figures(game.campaign, view, it["columns"]) == it["rows"], view


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_every_frozen_command_can_be_decided_again_and_none_moves(frozen, format):
    game, _ = frozen(format)
    [receipt] = game.campaign.run("note hello --before 2")
    assert (receipt.recorded, receipt.restated, receipt.handovers) == (True, (), ())


def test_stored_names_and_fields_change_only_with_the_format():
    assert stored_names() == (FORMATS / str(FORMAT) / "names.txt").read_text().splitlines()


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_default_never_changes_since_a_stored_command_leaves_it_out(format):
    pinned, now = (
        (FORMATS / str(format) / "defaults.txt").read_text().splitlines(),
        stored_defaults(),
    )
    versions = {it.partition(":")[0] for it in now}  # An upcast may give a command new defaults.
    assert {it for it in pinned if it.partition(":")[0] in versions} <= set(now)
    assert format < FORMAT or pinned == now


def test_the_newest_frozen_campaign_holds_every_event_and_command(frozen):
    game, _ = frozen(FORMAT)
    held = game.rows(
        "SELECT 'event ' || type FROM event_log UNION SELECT 'command ' || words FROM raw.statements"
    )
    assert {name.rpartition(":")[0].rpartition(" v")[0] for name in stored_names()} - {
        it for (it,) in held
    } == set()


def test_a_request_that_was_waiting_can_still_be_accepted(frozen):
    game, _ = frozen(2)
    with closing(open_store(game.location)) as store:
        requests = Requests(store)
        recorded, waiting = requests.stream.latest()
        accepted = requests.accept(RequestAnswer(THE_GAMEMASTER, waiting.id))
    assert accepted.entry == recorded.entry + 1


def test_an_older_event_is_upcast_and_a_newer_one_refused(monkeypatch):
    def renamed(data):
        return {"player": data["who"], "months": data["months"]}

    def in_years(data):
        return {"player": data["player"], "age": data["months"] // 12}

    def load(version, data, type="age_recorded"):
        return events.load_event({"type": type, "version": version, "data": data, "postings": []})

    monkeypatch.setattr(AgeRecorded, "upcasts", (renamed, in_years))
    assert load(1, {"who": "3:1", "months": 130}) == AgeRecorded("3:1", 10)
    assert load(2, {"player": "3:1", "months": 132}) == AgeRecorded("3:1", 11)
    assert events.store_event(AgeRecorded("3:1", 11))["version"] == 3
    for newer in ((4, {}), (1, {}, "teleported")):
        with pytest.raises(StoreError, match="newer Brickledger"):
            load(*newer)


def test_an_older_command_is_upcast_when_it_is_decided_again(game, monkeypatch):
    game.play("pay Zed Bo 5")
    seen = []
    monkeypatch.setattr(Pay, "upcasts", (lambda data: seen.append(data) or data,))
    game.play("note hello --before 12\npay Zed Bo 6\nnote again --before 14")
    assert seen == [{"giver": "Zed", "receiver": "Bo", "amount": "5"}]
