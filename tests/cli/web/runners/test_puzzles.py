"""What the puzzle pages' scripts are told: boards, ghosts, sketches, and nothing that is secret."""

import re
from itertools import count, permutations, product, starmap

import pytest

from cli.app.runners.moves import ghost_at, grip_of
from commands.runners.levels.likeness import difference, is_alike
from commands.runners.levels.shelf import starter_levels
from commands.runners.rules.board import Placement
from commands.runners.rules.referee import position_of
from ledger.runners.attempts import current_attempt
from ledger.runners.boards import STANDARD_BLOCKS, TURNS
from ledger.runners.levels import Level
from tests.cli.web.serving import text_of

WALL = {"rows": ["....", "..#.", "S.#E", "####"], "block": ["dot"]}
_keys = count()


class Seat:
    """One player's board, as its script uses it."""

    def __init__(self, device, player):
        self.device, self.player = device, player
        self.scene = device.get("/puzzles/board", params={"player": player}).json()

    def send(self, do, key=None, path="move", **fields):
        query = {"player": self.player, "after": self.scene["entry"], "key": key or next(_keys)}
        gesture = {"do": do, "attempt": self.scene["attempt"], **fields}
        return self.device.post(f"/puzzles/{path}", params=query, json={"gesture": gesture})

    def move(self, do, **fields):
        self.scene = self.send(do, **fields).json()
        return self.scene

    def hold(self, block, x, y, turn=0):
        return self.send("hold", path="hold", block=block, x=x, y=y, turn=turn).json()


@pytest.fixture
def ids(game):
    """Each player's id, by name."""
    return dict(game.rows("SELECT name, id FROM base.names WHERE sort = 'player'"))


def test_moves_are_ordinary_entries_and_walks_follow_their_paths(game, devices, ids):
    game.play('puzzle start Mia "Ceiling Walk"')
    seat = Seat(devices.mia, ids["Mia"])
    for key in ("one", "one", "two"):  # The first is a double tap.
        seat.move("step", way="right", key=key)
    assert seat.scene["runner"] == [2, 4]
    # The arrow at D5 turns gravity, and the character falls to the ceiling.
    path = [[2, 4, None], [3, 4, "up"], [3, 3, None], [3, 2, None], [3, 1, None]]
    assert seat.move("step", way="right")["moves"] == [{"do": "walk", "path": path}]
    refused = seat.move("step", way="up")
    assert (refused["refusal"]["words"], refused["moves"]) == ("I can only walk sideways.", [])
    assert (
        game.rows("SELECT command, asked_by FROM entries WHERE entry > 15")
        == [("puzzle step Mia right", "Mia")] * 3
    )

    # The wall hangs two from the ceiling, so the one block must be a step up to it.
    assert seat.move("hint")["moves"] == [{"do": "hint", "block": "dot", "turn": 0, "spot": [4, 1]}]
    again = Seat(devices.mia, ids["Mia"]).scene
    assert (again["hints"], again["moves"][-1]) == (1, seat.scene["moves"][0])

    game.play('puzzle start Mia "First Steps"')
    stale = seat.move("step", way="right")
    assert "has changed" in stale["refusal"]["words"]
    assert (stale["level"], stale["runner"]) == ("First Steps", [0, 2])


def test_a_ghost_says_where_a_block_goes_and_why_not(game, devices, ids):
    game.play('puzzle start Mia "Mind the Gap"')
    seat = Seat(devices.mia, ids["Mia"])
    for (x, y), words, obstacle in [
        ((3, 0), "It would fall!", None),
        ((0, 2), "Not on me!", [0, 2]),
        ((1, 3), "Something is in the way.", [1, 3]),
    ]:
        ghost = seat.hold("dot", x, y)
        assert (ghost["refusal"]["words"], ghost["obstacle"]) == (words, obstacle)
    assert seat.hold("plank", 3, 2)["cells"] == [[2, 2], [3, 2], [4, 2]]
    # Its middle on G3 would cover the end, so the plank is held by its right cell.
    ghost = seat.hold("plank", 6, 2)
    assert (ghost["corner"], ghost["refusal"]) == ("E3", None)
    assert seat.hold("plank", 3, 4, turn=90)["refusal"]["words"] == "It sticks out!"
    assert game.entries == 15
    scene = seat.move("place", block="plank", corner=ghost["corner"])
    assert scene["placed"] == [{"block": 1, "cells": [[4, 2], [5, 2], [6, 2]]}]
    assert [it["is_left"] for it in scene["blocks"]] == [True, False]
    for bad in ({"x": -1}, {"y": 5}, {"turn": 45}, {"block": "sofa"}, {"x": "left"}):
        assert seat.send("hold", path="hold", **{"block": "dot", **bad}).status_code == 400


def test_a_finger_can_make_every_legal_placement_and_gets_a_ghost_anywhere(game, ids):
    game.play('puzzle start Mia "About Turn" --fewest-blocks')

    def check(state):
        attempt = current_attempt(state, ids["Mia"])
        board, runner = position_of(state, attempt)
        for way in starmap(Placement, product(STANDARD_BLOCKS[3::3], board.symbols, TURNS)):
            if not board.fault_in_placing(way.cells, runner):
                ghost = ghost_at(state, attempt, way.block, way.turn, grip_of(way.cells))
                assert (ghost.placement, ghost.breach) == (way, None)
            ghost = ghost_at(state, attempt, way.block, way.turn, way.corner)
            assert way.corner in ghost.placement.cells or min(way.corner) == 0

    game.campaign._store.look(check)


def test_each_device_plays_only_for_its_own_and_the_gamemaster_for_anyone(game, devices, ids):
    game.play('puzzle start Dad "First Steps"\nrules set approval all')
    for path in ("", "/play", "/board", "/design"):
        assert devices.mia.get(f"/puzzles{path}?player={ids['Dad']}").status_code == 403
    form = {"command": "puzzle quit", "f.player": "Dad"}
    assert devices.mia.post("/puzzles/do", data=form).status_code == 403
    assert Seat(devices.gamemaster, ids["Dad"]).move("step", way="right")["runner"] == [1, 2]
    with devices.gamemaster.admit("Mia", "Dad") as shared:
        scene = Seat(shared, ids["Dad"]).move("step", way="right")
    assert (scene["is_waiting"], scene["runner"]) == (True, [1, 2])


def test_no_rival_or_screen_can_tell_where_a_block_is_until_the_contest_ends(game, devices, ids):
    gamemaster, mia, dad, _ = devices
    screen = gamemaster.admit(role="screen")
    game.play('contest start Cup "First Steps" Mia Dad\nrules set approval all')
    contest = re.search(r'id="contest-([\d:]+)"', screen.get("/").text)[1]

    def seen():
        paths = ["/play", "/table", "/puzzles", "/puzzles/play", "/api/requests"]
        pages = [screen.get("/").text, *(mia.get(it).text for it in paths)]
        return [re.sub(r'(content|data-version)="[^"]*"', "", it) for it in pages]

    views = []
    for corner in ("E3", "C3"):
        assert Seat(dad, ids["Dad"]).move("place", block="dot", corner=corner)["is_waiting"]
        waiting = seen()
        gamemaster.answer("accept", gamemaster.get("/api/requests").json()[-1])
        views.append((waiting, seen()))
        game.play("undo" if corner == "E3" else "puzzle step Dad right x5")
    assert views[0] == views[1]
    assert "0 steps, 1 block" in views[0][1][0]
    assert "Solved with 1 block!" in screen.get("/").text
    replays = f"/puzzles/replays?contest={contest}"
    assert {it.get(replays).status_code for it in (mia, screen)} == {403}

    game.play("contest end\npuzzle start Mia Islands")
    assert "Dad won!" in screen.get("/").text
    moves = screen.get(replays).json()["moves"][ids["Dad"]]
    assert moves[1] == {"do": "place", "cells": [[2, 2]]}
    assert (len(moves), moves[-1]["ending"]) == (7, "reached the end")
    game.play("mine Zed 1 brick")
    assert "Dad won!" not in screen.get("/").text
    game.play('level copy "First Steps" Twin\ncontest start Rematch Twin Mia Sam')
    assert screen.get(replays).status_code == 403


def test_a_sketch_is_solved_and_tried_with_nothing_recorded(game, devices):
    def post(path, sketch=WALL, **body):
        return devices.mia.post(f"/puzzles/design/{path}", json={"sketch": sketch, **body}).json()

    assert post("check") == {"verdict": "solvable", "blocks": 1}
    assert post("check", {**WALL, "block": []})["verdict"] == "unsolvable"
    assert "two parts" in post("check", {**WALL, "block": ["odd=#.#"]})["refusal"]["words"]
    assert "no end" in post("check", {"rows": ["S.", "##"]})["refusal"]["words"]
    right = {"do": "step", "way": "right"}
    blocked = post("move", played="right", gesture=right)
    assert (blocked["refusal"]["words"], blocked["played"]) == ("I can't get past!", "right")
    scene = post("move", gesture={"do": "place", "block": "dot", "x": 1, "y": 2})
    for _ in range(3):
        scene = post("move", played=scene["played"], gesture=right)
    assert (scene["status"], scene["used"], len(scene["moves"])) == ("solved", 1, 1)
    assert game.entries == 14


def test_a_levels_pages_and_files_keep_its_name_as_text(game, devices):
    mia, name = devices.mia, "<b>Mia's & co?"
    game.play(f'level draw "{name}" ..../S.#E/#### --block dot --block dot --maker Mia')
    level = {"level": "15:1"}
    for path in ("", "/level", "/design", "/sheet"):
        page = mia.get(f"/puzzles{path}", params=level)
        assert page.status_code == 200
        assert "&lt;b&gt;Mia" in page.text
        assert "<b>Mia" not in page.text
    assert '"block": ["dot", "dot"]' in mia.get("/puzzles/design", params=level).text
    assert "S.#E" in mia.get("/puzzles/file", params=level).text
    assert "Retire" in mia.get("/puzzles/level", params=level).text
    assert "Retire" not in devices.dad.get("/puzzles/level", params=level).text
    assert mia.get("/puzzles/level?level=99:1").status_code == 404


def test_a_level_that_a_player_asks_for_is_theirs_and_displaces_no_starter_unasked(game, devices):
    mia = devices.mia
    game.play("rules set approval none")
    for line in ("level draw Flat S.E/###", "level copy Islands Isles"):
        assert ", by Mia" in mia.ask(line)["outcome"]
    mia.ask("level draw Other S.E/### --maker Dad", 403)
    request = mia.ask("level draw Staircase S#E/###")
    assert request["waiting_for"] == ["gamemaster"]
    assert request["terms"][-1] == "It cannot be solved with its blocks."


def test_a_contests_banner_leads_into_it_and_its_end_is_told_on_the_board(game, devices):
    def banner():
        return re.search(
            r'id="contests".*?>\s*<(\w+)', devices.mia.get("/puzzles").text, re.DOTALL
        )[1]

    game.play('contest start Cup "First Steps" Mia Dad')
    assert banner() == "a"
    # A free choice of blocks does not count in a race, so there is nothing to go back to.
    game.play('puzzle start Mia "First Steps" --fewest-blocks')
    assert banner() == "form"
    game.play('puzzle check Dad "First Steps" dot C3, right x5\ncontest end')
    assert "Dad won!" in devices.dad.get("/puzzles/play").text


def test_the_command_bar_draws_the_board_of_a_refused_move(game, devices):
    game.play('puzzle start Mia "First Steps"')
    reply = devices.gamemaster.post("/do", data={"line": "puzzle place Mia dot C2"})
    assert " 2  . . x # . .\n 3  @ . . # . E" in reply.text


def test_a_contest_calls_its_players_from_their_cards_and_only_the_gamemaster_ends_it(
    game, devices
):
    asked = {"command": "contest start", "f.name": "Cup", "f.level": "First Steps"}
    assert "Tap at least one name" in devices.gamemaster.post("/puzzles/host", data=asked).text
    devices.gamemaster.post("/puzzles/host", data={**asked, "f.players": ["Mia", "Dad"]})
    game.play('puzzle check Dad "First Steps" dot C3, right x5')
    called = ["Contest!" in it.get("/play").text for it in (devices.mia, devices.dad, devices.sam)]
    assert called == [True, False, False]
    assert "Mia is still playing." in devices.gamemaster.get("/puzzles").text
    assert "End the contest" not in devices.mia.get("/puzzles").text


HOP = 'level draw Hop "...../..#../S.#.E/#####" --block dot --maker Dad'


def test_a_near_copy_gives_no_solution_and_the_gamemaster_sees_what_it_is_like(game, devices):
    game.play(HOP)
    request = devices.mia.ask('level draw Mine "#....../...#.../.S.#.E./.#####." --block dot')
    assert "It is like Hop, by Dad, with 0 cells changed." in request["terms"]
    assert 'aria-label="A board of 7 by 4 cells' in devices.gamemaster.get("/").text
    devices.gamemaster.answer("accept", request)
    game.play('level draw Mirrored "....#/..#../E.#.S/#####" --block dot --maker Mia')
    game.play('level draw Own "S......./#......./##.....E/########" --block dot --maker Mia')
    for name, status in (("Mine", 403), ("Mirrored", 403), ("Own", 200)):
        devices.mia.report(f"level solve {name}", status)
    devices.dad.report("level solve Hop")


def test_a_maker_is_told_of_a_solution_but_not_its_moves_and_the_level_shows_its_ranking(
    game, devices
):
    game.play('level draw Walk "S.E/###" --maker Dad\npuzzle check Mia Walk "right, right"')
    game.play("puzzle start Mia Walk")
    card = text_of(devices.dad.get("/play").text)
    assert "Mia solved your level Walk, with 0 blocks!" in card
    assert "reached the end" not in card
    level = game.value("SELECT id FROM base.names WHERE name = 'Walk'")
    assert "Ranking 1 Mia , with 0 blocks" in text_of(
        devices.dad.get(f"/puzzles/level?level={level}").text
    )


def test_rivals_who_share_a_device_see_nothing_of_each_others_boards(game, devices, ids):
    game.play(
        'level draw Gap ".../S.E/#.#/###" --block dot\ncontest start Cup Gap Mia Dad --fewest-blocks'
    )
    with devices.gamemaster.admit("Mia", "Dad") as shared:
        page = text_of(shared.get("/puzzles/play", params={"player": ids["Mia"]}).text)
        assert ("Dad, look away!" in page, "The fewest blocks wins" in page) == (True, True)
        seat = Seat(shared, ids["Mia"])
        seat.move("place", block="dot", x=1, y=2, turn=0)
        while seat.scene["status"] == "playing":
            assert seat.move("step", way="right")["refusal"] is None
        assert seat.scene["placed"]
        again = Seat(shared, ids["Mia"]).scene
        assert (again["status"], again["placed"], again["moves"]) == ("solved", [], [])
        shared.report("puzzle show Mia", 403)
        told = [
            str(it.post("/api/reports", json={"line": "puzzle replay Mia"}).json())
            for it in (shared, devices.mia)
        ]
        assert ["dot" in it for it in told] == [False, True]


def test_the_television_keeps_its_news_through_a_long_contest(game, devices):
    game.play('pay Zed Bo 1\ncontest start Cup "Mind the Gap" Mia Dad')
    game.play("puzzle step Mia right\npuzzle step Mia left\n" * 20)
    assert "Zed paid Bo 1" in text_of(devices.gamemaster.get("/table").text)


def test_a_level_that_the_gamemaster_generates_is_no_players(devices):
    pages = (
        it.get("/puzzles").text.partition('id="surprise"')[2]
        for it in (devices.gamemaster, devices.mia)
    )
    assert ['name="f.maker"' in it for it in pages] == [False, True]


def test_no_two_starters_are_alike_and_a_moved_start_hides_no_copy():
    levels = [it.design for it in starter_levels().values()]
    assert not any(starmap(is_alike, permutations(levels, 2)))
    hop, moved = (
        Level((".......", "....#..", row, "#######"), ()) for row in (".S..#.E", "S...#.E")
    )
    assert difference(moved, hop) == 2
