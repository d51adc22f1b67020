"""A server that drops, hangs or refuses is reported as what it is."""

import socket
import threading
import uuid
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest

from tests.stores import postgres_url
from tests.support import brickledger


class Relay:
    """Stands between the program and the test's own server, and fails when it hears a word."""

    def __init__(self, url, word, *, delivers=True, then="returns"):
        self._word, self._delivers, self._then = word, delivers, then
        self._server = urlsplit(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        here = f"@127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = (
            url.replace(f"@{self._server.netloc.rpartition('@')[2]}", here) + "&sslmode=disable"
        )
        self._is_down = self._has_inserted = False
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        for each in (self._listener, *self._sockets):
            self._cut(each)

    def _cut(self, end):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self._is_down:
                    self._cut(client)
                    continue
                server = socket.create_connection(
                    (self._server.hostname, self._server.port or 5432)
                )
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._has_inserted |= b"INSERT INTO" in data
                if self._has_inserted and self._word and self._word in data:
                    self._word, self._is_down = None, self._then == "stays away"
                    if self._then == "hangs":
                        return
                    self._cut(source)
                    if self._delivers:
                        sink.sendall(data)
                    break
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def location():
    return postgres_url()


def pay_through(game, word, **how):
    with closing(Relay(game.location, word, **how)) as relay:
        return brickledger("-C", relay.url, "pay", "Zed", "Bo", 5)


@pytest.mark.parametrize(
    ("word", "delivers"), [(b"COMMIT", True), (b"COMMIT", False), (b"INSERT INTO", True)]
)
def test_a_connection_lost_while_recording_records_once(game, word, delivers):
    result = pay_through(game, word, delivers=delivers)
    assert (result.status, "Zed: 195 money" in result.out, game.entries) == (0, True, 12)


def test_the_outcome_is_unknown_only_if_it_is(game):
    result = pay_through(game, b"INSERT INTO", then="stays away")
    assert (result.status, result.err.startswith("Not recorded"), game.entries) == (3, True, 11)
    result = pay_through(game, b"COMMIT", then="stays away")
    assert (result.status, result.err.startswith("Outcome unknown")) == (3, True)


def test_a_campaign_whose_commit_never_arrived_can_be_made_again(location):
    with closing(Relay(location, b"COMMIT", delivers=False)) as relay:
        assert brickledger("-C", relay.url, "init").status == 3
    assert brickledger("-C", location, "init").status == 0


def test_a_server_that_hangs_is_given_up_on(game, monkeypatch):
    monkeypatch.setattr("ledger.store.postgres.SERVER_SILENCE_SECONDS", 1)
    result = pay_through(game, b"INSERT INTO", then="hangs")
    assert (result.status, "has not answered" in result.err, game.entries) == (3, True, 11)


def test_a_second_user_is_told_the_grant_that_is_needed(game):
    import psycopg

    user, server = f"house_{uuid.uuid4().hex}", urlsplit(game.location)
    theirs = game.location.replace(server.netloc, f"{user}:pw@{server.netloc.rpartition('@')[2]}")
    with psycopg.connect(game.location.partition("?")[0], autocommit=True) as owner:
        owner.execute(f"CREATE USER {user} PASSWORD 'pw'")
        try:
            result = brickledger("-C", theirs, "pay", "Zed", "Bo", 5)
            assert (result.status, "password" in result.err) == (3, False)
            owner.execute(result.err[result.err.index("GRANT") :])
            assert brickledger("-C", theirs, "pay", "Zed", "Bo", 5).status == 0
        finally:
            owner.execute(f"DROP OWNED BY {user}; DROP USER {user}")
