"""Where links lead on a served page, and what a player's device is not told."""

import html
import json
import re

from cli.web.site.site import render_file
from tests.cli.web.site.reading import LEVEL, on_views


def links(page):
    found = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', page)
    return {(words, html.unescape(address)) for address, words in found}


def test_a_served_page_links_to_entries_and_workings(game, bare_frame):
    game.play("""
        convert Zed 50 --note "see entries 8 and 9, not entry 99"
        lend Bo Zed 100
        repay L1 13
        void 9 --anyway test
    """)
    names = ("index.html", "debts.html", "history-1.html", "search.html")
    index, debts, history, search = on_views(
        game,
        lambda views: [
            render_file(views, it, live={"who": "Mia", "query": "day=1"}) for it in names
        ],
    )
    assert ("80", "/why?book=points&of=Mia") in links(index)
    assert {("13", "/why?book=debt&of=L1&item=paid"), ("day 1", "/entries/13")} < links(debts)
    assert {("entry 15", "/entries/15"), ("12", "/entries/12")} < links(history)
    assert (
        'see entries <a href="/entries/8">8</a> and <a href="/entries/9">9</a>, not entry 99'
        in history
    )
    assert 'src="entries.js?day=1"' in search
    assert 'src="figures.js?day=1"' in search
    assert '<input type="hidden" name="day" value="1">' in history


def test_a_rivals_move_is_in_no_page_and_about_nobody(family, tmp_path):
    (tmp_path / "wall.toml").write_text(LEVEL.format(name="Wall"))
    family.play(f"""
        level add "{tmp_path / "wall.toml"}"
        contest start Cup Wall Mia Dad
        puzzle place Dad dot A1 --anyway glued
        fix 9 puzzle place Dad dot C3
        puzzle step Mia right
    """)

    def as_mia(views):
        views.keep_secrets_from([views.player("Mia").id])
        names = ("entries.js", "history-1.html", "puzzles.html", "replay-1.html", "replay-2.html")
        return [render_file(views, it) or "" for it in names]

    script, *pages = on_views(family, as_mia)
    assert not re.search(
        r"\b(A1|C3|glued)\b", script + re.sub("<svg.*?</svg>", "", "".join(pages), flags=re.S)
    )
    data = json.loads(script.partition(" = ")[2].rstrip(";\n"))
    about = {entry for _, entries in data["subjects"] for entry in entries}
    assert about & {9, 10, 11} == {11}
