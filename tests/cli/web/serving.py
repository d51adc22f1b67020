"""A real server on loopback, and the devices that talk to it."""

import html
import json
import re
import threading
from contextlib import contextmanager

import httpx

from cli.app.wiring import LOCAL
from cli.web.server.addresses import LOOPBACK, Network, addresses, listen
from cli.web.server.host import Server
from cli.web.server.table import LiveTable
from tests.stores import start

# Not localhost, which browsers trust more than they will trust a laptop at home.
HOME = "bricks.test"


class Client(httpx.Client):
    """One device, using the API."""

    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=url, headers=headers, timeout=60, trust_env=False, verify=False)
        self.url, self.token, self.id = url, token, None

    def send_json(self, path, status=200, **body):
        response = self.post(f"/api/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    def record(self, line, status=200, **body):
        return self.send_json("entries", status, line=line, **body)

    def report(self, line, status=200, **body):
        return self.send_json("reports", status, line=line, **body)

    def ask(self, line, status=200, **body):
        return self.send_json("requests", status, line=line, **body)

    def answer(self, action, request, status=200, **body):
        return self.send_json(f"requests/{request['id']}/{action}", status, **body)

    def look_at(self, request):
        return self.get(f"/api/requests/{request['id']}").json()

    def admit(self, *players, role="player"):
        made = self.send_json("devices", role=role, players=list(players))
        device = Client(self.url, made["token"])
        device.id = made["id"]
        return device

    @contextmanager
    def changes(self):
        """Give the data of each event in turn."""
        with self.stream("GET", "/api/changes") as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))


@contextmanager
def serving(location, services=LOCAL, own=(), given=HOME):
    """Serve in this process, which is quicker to start, and give the gamemaster.

    Its local network is loopback, where it has the addresses in the list `own`.
    """
    listener, faults = listen(0, lan=False), []
    where = addresses(listener.getsockname()[1], lan=False, given=given)
    table = LiveTable(location, where, faults.append, services)
    server, token = Server(table, Network(LOOPBACK, lambda: [*own])), table.devices.server_token()
    thread = threading.Thread(target=server.serve_on, args=[listener, lambda: None])
    thread.start()
    try:
        with Client(where.local, token) as gamemaster:
            yield gamemaster
    finally:
        server.stop()
        thread.join()
        server.table.close()
    assert faults == []


@contextmanager
def serving_apart(location, port=0, **options):
    """Serve as a user does, and give the process and the gamemaster."""
    words = ("serve", "--json", "--no-open", "--port", port, "--address", HOME)
    with start(location, *words, **options) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            said = json.loads(line)
            with Client(said["url"], said["token"]) as gamemaster:
                yield process, gamemaster
        finally:
            process.kill()


def text_of(markup):
    """Give what a page, or a part of one, says."""
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<.*?>", " ", markup)).split())
