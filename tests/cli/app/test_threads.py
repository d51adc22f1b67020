"""Readers wait for nobody, and each sees one moment."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from brickledger.general import Rename
from brickledger.universe import Attack, Pay, Sheet, Standings
from commands.corrections.forms import Fix
from commands.engine.command import Options
from commands.recorder import commit, preview, transact
from commands.universe.goods.mines import Mine
from ledger.store.locations import open_store
from projections.database.files import with_views

MONEY = "SELECT money FROM character_sheets WHERE name = 'Bo'"
PATIENCE = 60  # Only a reader that is waiting for the held thread takes this long.


@pytest.fixture
def location(either_store):
    return either_store


@pytest.fixture
def store(game):
    with closing(open_store(game.location)) as store:
        yield store


@contextmanager
def held_in(work):
    """Start work on a thread, and keep it at its `pause()`. Give a way to run more beside it."""
    arrived, released = threading.Event(), threading.Event()

    def pause(*_):
        arrived.set()
        released.wait()

    with ThreadPoolExecutor(2) as pool:
        holder = pool.submit(work, pause)
        try:
            assert arrived.wait(PATIENCE), holder.result(0)
            yield lambda other: pool.submit(other).result(PATIENCE)
        finally:
            released.set()
        holder.result()


def reads_everything(game):
    campaign = game.campaign
    campaign.ask(Standings())
    campaign.record(Fix(10, Mine("Zed", "100 money")), dry_run=True)
    assert "Zed" in " ".join(campaign.ask(Sheet("Mia")).text)
    return game.value(MONEY)


def test_readers_do_not_wait_for_a_writer_nor_see_what_it_has_not_stored(game, store):
    def write(pause):
        transact(store, lambda transaction: pause(transaction.enter(Pay("Zed", "Bo", 5))))

    with held_in(write) as beside:
        assert beside(lambda: reads_everything(game)) == 200
    assert game.value(MONEY) == 205


@pytest.mark.parametrize("lost", ["the last entry", "everything"])
def test_a_reader_catches_up_by_itself_while_a_writer_has_stale_snapshots(game, store, lost):
    def fall_behind(file, head):
        if lost == "everything":
            file.clear()
        else:
            file.rewind(file.checkpoint_before("00000012~"))
            file.mark(store.log.seal_of(11))
        file.keep()

    def write(pause):
        with store._connection(is_kept=True) as file, file.locked():
            pause()

    game.play("pay Zed Bo 5")
    store.write(fall_behind)
    with held_in(write) as beside:
        paid = beside(lambda: game.campaign.record(Pay("Zed", "Bo", 1), dry_run=True))
        assert [it.amount for it in paid.balances] == [194, 206]


def test_a_preview_holds_up_no_entry(game, store):
    def try_a_fix(pause):
        fix = Fix(10, Mine("Zed", "100 money"))
        transact(store, lambda it: pause(it.enter(fix, Options(dry_run=True))), dry_run=True)

    with held_in(try_a_fix) as beside:
        assert beside(lambda: game.play("pay Zed Bo 5")) == 12


def test_a_slow_query_stalls_nothing_and_keeps_to_its_own_moment(game, store):
    def query(pause):
        def work(views):
            pause()
            assert (views.row(MONEY).money, views.find("Zed", "character").name) == (200, "Zed")

        with_views(store, work)

    with held_in(query) as beside:
        beside(lambda: game.play("pay Zed Bo 5"))
        assert beside(lambda: reads_everything(game)) == 205
        beside(lambda: game.play("rename Zed Zorro"))


@pytest.mark.slow
def test_reports_during_writes_never_fail(game):
    done = threading.Event()

    def rename():
        while not done.is_set():
            game.campaign.record(Rename("Zed", "Zorro"))
            game.campaign.record(Rename("Zorro", "Zed"))

    def name_on_the_sheet(_):
        text = " ".join(game.campaign.ask(Sheet("Mia")).text)
        return ("Zed" in text) != ("Zorro" in text)

    with ThreadPoolExecutor(4) as pool:
        writer = pool.submit(rename)
        try:
            assert all(pool.map(name_on_the_sheet, range(9)))
        finally:
            done.set()
        writer.result()


def test_a_commit_keeps_the_dice_of_its_preview(game, store):
    for attacker, defender in [("Zed", "Bo"), ("Bo", "Zed")] * 2:
        shown = preview(store, Attack(attacker, defender))
        assert len(shown.receipt.rolls) == 3
        assert commit(store, shown).rolls == shown.receipt.rolls
