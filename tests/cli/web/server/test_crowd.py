"""With many pages open, each is woken at once only for what concerns it."""

import asyncio
import json

from cli.web.server.changes import CROWD, Changes, Stream, Version


def woken(pages, concerned):
    """Give which of some players' cards hear of a change without waiting for a heartbeat."""

    async def listen():
        changes, hearing = Changes(), {}
        for n in range(pages):
            changes.open(stream := Stream(n, [f"{n}:0"], str(Version()), is_patient=True))
            events = changes.events(stream, lambda: True)
            await anext(events)
            hearing[n] = asyncio.create_task(anext(events))
        await asyncio.sleep(0)
        changes.publish(Version("2-a"), concerned)
        for _ in range(10):
            await asyncio.sleep(0)
        return {
            n
            for n, it in hearing.items()
            if it.done() and json.loads(it.result()[5:])["seal"] == "2-a"
        }

    return asyncio.run(listen())


def test_a_familys_pages_all_hear_at_once():
    assert woken(CROWD, {"1:0"}) == {*range(CROWD)}


def test_in_a_club_only_those_whom_it_concerns_do():
    assert woken(30, {"1:0", "7:0"}) == {1, 7}


def test_what_concerns_everyone_wakes_everyone():
    assert woken(30, None) == {*range(30)}
