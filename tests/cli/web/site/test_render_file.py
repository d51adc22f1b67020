"""One file of the report by itself, as the server asks for it."""

import pytest

from cli.web.site.site import render_file
from tests.cli.web.site.reading import on_views, write


def differing(game, files):
    """Name the written files that come out otherwise when each is made alone."""
    written = {it.name: it.read_text(encoding="utf-8").partition("\n")[2] for it in files}
    return on_views(game, lambda it: [n for n in written if render_file(it, n) != written[n]])


@pytest.mark.slow
def test_a_file_made_alone_is_the_one_that_is_written(demo, sample):
    one_of_each = {it.name.rstrip("0123456789.html"): it for it in sorted(sample.rglob("*.*"))}
    assert {"fight-", "battle-", "replay-", "history-", "entries.js"} < set(one_of_each)
    assert differing(demo, one_of_each.values()) == []


def test_a_page_of_history_leaves_out_corrections_that_stand_on_another(game, out, monkeypatch):
    monkeypatch.setattr("cli.web.site.pages.ENTRIES_A_PAGE", 5)
    game.play("lend Bo Zed 10 --before 11 --anyway early \n void 9 --reason oops --anyway test")
    pages = list(write(game, out).glob("pages/history-*"))
    assert (len(pages), differing(game, pages)) == (3, [])


def test_a_name_that_the_report_lacks_gives_nothing(game):
    names = ["", "page.html", "history", "history-0.html", "history-2.html", "history-01.html"]
    names += ["fight-3.html", "battles.html", "puzzles.html", "replay-1.html", "../search.js"]
    assert on_views(game, lambda it: {render_file(it, name) for name in names}) == {None}


@pytest.mark.parametrize("name", ["print.html", "print-rules.html"])
def test_a_page_asks_only_for_what_it_shows(demo, name):
    def queries(views):
        asked, table = [], views.table
        views.table = lambda query, *rest, **more: (
            asked.append(query) or table(query, *rest, **more)
        )
        render_file(views, name)
        return asked

    assert len(on_views(demo, queries)) <= 4  # The stamp's two, and the menu's two.


def test_a_live_page_takes_the_servers_head_and_bar(game, bare_frame):
    page = on_views(game, lambda it: render_file(it, "index.html", live={"who": "Mia"}))
    assert "<meta name=head>" in page.partition("</head>")[0]
    assert "<body>\nMia<header" in page
    assert '<a href="index.html" aria-current="page">' in page
    assert "<base" not in page
    assert "Content-Security-Policy" not in page
