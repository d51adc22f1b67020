"""Write a report, and read its pages as a person would."""

import html
import re
from html.parser import HTMLParser

from cli.app.scripts import split_words
from tests.support import brickledger

HOSTILE = "<img src=x onerror=alert(1)>'</script></svg>{{7*7}}&amp;[b]/../x"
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


def source(folder, name):
    file = folder / ("index.html" if name == "index" else f"pages/{name}.html")
    return file.read_text(encoding="utf-8")


def words(folder, name):
    """Give a page's text below its menu, with single spaces."""
    page = source(folder, name)
    inline = re.sub(r"</?(a|b|bdi)\b[^>]*>", "", page[page.index("<main>") :])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def tags(file):
    """Give each tag of a page, with its attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(file.read_text(encoding="utf-8"))
    return found
