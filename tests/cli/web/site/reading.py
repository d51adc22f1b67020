"""Write a report, and read its pages as a person would."""

import html
import re
from contextlib import closing
from html.parser import HTMLParser

from cli.app.syntax.scripts import split_words
from cli.web.site.site import render_file
from ledger.store.locations import open_store
from projections.database.files import with_views
from tests.support import brickledger

HOSTILE = "<img src=x onerror=alert(1)>'</script></svg>{{7*7}}&amp;[b]/../x"
PHONE = {"width": 320, "height": 740}
LONG = "W" * 250
NOA, DAN = "נועה", "דני לוי"
TWELVE = (
    *("Christina", "Christopher", "Mia", "Mila", "Mum", "Dad"),
    *("Ivy", "Sam", "Grandma Jo", "Maximilian", "Bo", "אביגיל"),
)
LEVEL = '''
name = "{name}"
grid = """
.....
...#.
S..#E
#####
"""
[blocks]
dot = "#"
'''


def write(game, folder, options=""):
    result = brickledger("-C", game.location, "report", folder, *split_words(options))
    assert result.status == 0, result.err
    return folder


def on_views(game, work):
    with closing(open_store(game.location)) as store:
        return with_views(store, work)


def source(folder, name):
    file = folder / ("index.html" if name == "index" else f"pages/{name}.html")
    return file.read_text(encoding="utf-8")


def words(folder, name):
    """Give a page's text below its menu, with single spaces."""
    return words_of(source(folder, name))


def words_of(page):
    inline = re.sub(r"</?(a|b|bdi)\b[^>]*>", "", page[page.index("<main>") :])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def read(game, *names):
    """Give the text of some pages, which is quicker than writing them all."""
    return on_views(game, lambda views: [words_of(render_file(views, it)) for it in names])


def tags(file):
    """Give each tag of a page, with its attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(file.read_text(encoding="utf-8"))
    return found
