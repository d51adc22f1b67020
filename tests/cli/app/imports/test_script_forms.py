"""Scripts as phones and word processors save them, and the splitter on any text at all."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.app.syntax.scripts import read_script, split_words
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import quoted

CLEAN = '# Tuesday\nadjust Zed --points -5 --reason "Zoë\'s #1 — fine"\nplayer age Mia 11\n'
CURLY = CLEAN.replace('"Z', "\u201cZ").replace('e"', "e\u201d")
FORMS = {
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "old Mac line ends": CURLY.replace("\n", "\r").encode(),
    "curly quotes": CURLY.encode("utf-8-sig"),
    "one curly quote": CLEAN.replace('e"', "e\u201d"),
    "German quotes": CLEAN.replace('"Z', "\u201eZ").replace('e"', "e\u201c"),
    "long dashes": CLEAN.replace("--p", "\u2014p")
    .replace("--r", "\u2013r")
    .replace("-5", "\u22125"),
    "capitals": CLEAN.replace("adjust", "Adjust").replace("player age", "Brickledger Player Age"),
    "odd spaces": CLEAN.replace(" Zed ", "\u00a0Zed\t").replace("\nplayer", "\n\u200b player"),
}
TRICKY = st.text(st.sampled_from("ab \t\"#\\'-\u201c\u201d\u201e\u2014\u00a0") | st.characters())
WORDS = [
    "pay",
    "fix",
    "adjust",
    "Zed",
    "5",
    "--note",
    "--day",
    "\u2014",
    '"',
    "--",
    "-",
    "=",
    "#",
    "",
]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_records_what_the_clean_one_does(family, save, form):
    said = family.say(f"run {save(FORMS[form])}")
    assert all(it in said for it in ("loses 5 points", "Zoë's #1 — fine", "Mia is now 11"))


def test_a_line_that_is_only_tried_is_not_shown_as_an_entry(game, save):
    script = save("pay Zed Bo 1 --dry-run\npay Zed Bo 2")
    tried, done, _ = game.say(f"run {script}").splitlines()
    assert tried.startswith("Dry run") and done.startswith("12: Zed paid Bo 2")


def test_a_long_dash_in_a_note_stays_as_it_is():
    [line] = read_script("pay Zed Bo 5 \u2014note \u2014ok")
    assert line.options.note == "\u2014ok"


@given(st.lists(TRICKY))
def test_any_words_can_be_quoted_and_split_again(words):
    assert split_words(" ".join(map(quoted, ["pay", *words]))) == ["pay", *words]


@given(TRICKY)
def test_splitting_loses_only_spaces_quotes_and_a_comment(text):
    def kept(letters):
        return "".join(
            it for it in letters if not it.isspace() and it not in '"\u201c\u201d\u201e\u201f'
        )

    with suppress(NotUnderstoodError):
        found, whole = kept("".join(split_words(text))), kept(text)
        assert whole == found or whole.startswith(found + "#")


@given(st.lists(st.sampled_from(WORDS) | TRICKY, max_size=8))
def test_any_line_is_read_or_refused_by_its_number(words):
    try:
        list(read_script(" ".join(words)))
    except NotUnderstoodError as error:
        assert error.cause.startswith("Line ")
