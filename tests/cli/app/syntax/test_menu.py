"""Every form goes to data and back, and errors are data too."""

import json

import pytest

from cli.app.syntax.grammar import read_words
from cli.app.syntax.menu import TERMINAL_MENU, from_data
from cli.app.syntax.scripts import split_words
from commands.corrections.forms import Fix
from commands.universe.goods.things import Build
from commands.universe.goods.trades import Pay
from ledger.base.errors import BreachError, NotUnderstoodError
from ledger.base.forms import form_fields, packed

PAY = {"giver": "Zed", "receiver": "Bo", "amount": 5}


def through_json(form):
    return from_data(json.loads(json.dumps(packed(form))), TERMINAL_MENU)


@pytest.mark.parametrize("words", TERMINAL_MENU.paths)
def test_every_form_goes_to_data_and_back(words):
    example = read_words(split_words(TERMINAL_MENU[words].example), TERMINAL_MENU).form
    assert through_json(example) == example

    def value(field):
        one = field.choices[-1] if field.choices else {bool: True, int: 7}.get(field.kind, 'Z "8"')
        return [one, one] if field.many else one

    instead = {"command": None} if words == "fix" else {}  # Its --set takes the place of that.
    full = example.replace(
        **instead, **{it.name: value(it) for it in form_fields(TERMINAL_MENU[words])}
    )
    assert set(full.data()) >= {it.name for it in form_fields(TERMINAL_MENU[words])}
    assert through_json(full) == full


def test_a_fix_keeps_its_command():
    fix = Fix(12, Pay("Zed", "Bo", 5), reason="typo")
    pay = {"command": "pay", "fields": {**PAY, "amount": "5"}}
    assert packed(fix)["fields"] == {"entry": 12, "reason": "typo", "command": pay}


@pytest.mark.parametrize("name", ["from", "from_", "--from"])
def test_a_field_may_be_named_as_its_option_is(name):
    fields = {"who": "Zed", "name": "Hut", name: "brick", "planet": None}
    assert from_data({"command": "build", "fields": fields}) == Build("Zed", "Hut", from_="brick")


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        ([], "not a command and its fields"),
        ({"command": 5}, "not a command and its fields"),
        ({"command": "pay", "fields": []}, "not a command and its fields"),
        ({"command": "pai"}, "Did you mean pay"),
        ({"command": "pay", "fields": {**PAY, "amount": None}}, "`pay` needs amount"),
        ({"command": "pay", "fields": {**PAY, "tip": 1}}, '"tip" is no part of `pay`'),
        ({"command": "pay", "fields": {**PAY, "amount_": 1}}, "given twice"),
        ({"command": "pay", "fields": {**PAY, "giver": ["Zed"]}}, "FROM cannot be"),
        ({"command": "pay", "fields": {**PAY, "amount": True}}, "AMOUNT cannot be"),
        ({"command": "void", "fields": {"entries": []}}, "`void` needs entries"),
        ({"command": "fix", "fields": {"entry": 2}}, "or else --set"),
        ({"command": "fix", "fields": {"entry": 2, "command": {"command": "undo"}}}, "of play"),
    ],
)
def test_bad_data_is_not_understood(data, saying):
    with pytest.raises(NotUnderstoodError, match=saying):
        from_data(data)


def test_only_the_terminal_speaks_of_anyway(game):
    with pytest.raises(BreachError) as refusal:
        game.campaign.run("convert Zed 101")
    assert "anyway" not in str(refusal.value)
    assert [it.remedy for it in refusal.value.breaches] == ["Convert 100"]
    game.refuses("convert Zed 101", 'Convert 100, or add --anyway "reason" if it really happened.')


@pytest.mark.parametrize(
    ("line", "status", "kind", "rules"),
    [
        ("convert Zed 101 --json", 1, "breach", ["conversion-cap"]),
        ("void 8 --json", 1, "breach", ["needs-tool"]),
        ("day open --json", 1, "refused", []),
        ("pay Zed Nobody 1 --json", 2, "not_understood", []),
        ("pay Zed --json", 2, "not_understood", []),
    ],
)
def test_a_failure_with_json_prints_the_error_object(game, line, status, kind, rules):
    result = game.call(line)
    error = json.loads(result.out)["error"]
    assert (result.status, error["kind"]) == (status, kind)
    assert [it["rule"] for it in error["breaches"]] == rules
    assert error["cause"] in result.err
    assert "anyway" not in result.out
