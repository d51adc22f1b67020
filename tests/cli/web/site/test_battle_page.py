"""The report's page of one battle."""

from contextlib import closing

from cli.web.site.site import render_file
from ledger.store.locations import open_store
from projections.database.files import with_views
from tests.cli.terminal.table.test_guided_turn import EIGHT_AGAINST_TEN, SQUADS


def test_it_shows_the_scenery_and_every_die_of_a_volley(empty):
    started = empty.play(EIGHT_AGAINST_TEN.format(**SQUADS))
    empty.play(
        "battle building Barn --sp 20\nbattle turn --rolls 8,3\nbattle volley Scouts Barn --rolls 7,2,9"
    )
    with closing(open_store(empty.location)) as store:
        page = with_views(store, lambda views: render_file(views, f"battle-{started}.html"))
    scenery = page.partition("Scenery")[2].partition("</article>")[0]
    assert "Barn" in scenery
    assert ">14</a>" in scenery
    assert page.count("<small>D10</small>") == 3
