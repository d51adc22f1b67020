import pytest

from ledger.base.forms import quoted


@pytest.mark.parametrize(
    ("what", "report"),
    [
        ("Mia", "why score Mia"),
        ("zed", "statement Zed"),
        ("L1", "why debt L1"),
        ("54", "show 54"),
        ("entry 54", "show 54"),
        ("Town", "why entity Town"),
        ("C1", "why contract C1"),
        ("Terra", "log --about Terra"),
        ("D1", "log --about D1"),
        ("day 2", "log --on 2"),
        ("money", "economy"),
        ("Mia converted", "why converted Mia"),
        ("late fee", "why rules"),
        ("L1 --day 3", "why debt L1 --day 3"),
    ],
)
def test_why_gives_the_report_that_suits(demo, what, report):
    assert demo.say(f"why {what}").startswith(demo.say(report))


def test_why_answers_for_a_name_of_every_sort(demo):
    names = demo.rows("SELECT sort, min(name) FROM base.names WHERE sort <> 'unit' GROUP BY 1")
    assert len(names) > 12
    for _, name in names:
        assert demo.say(f"why {quoted(name)}").strip()


def test_of_the_dead_it_tells_how_they_died_and_of_a_slip_what_was_meant(game):
    game.play("adjust Bo --health -100 --reason cliff")
    assert game.say("why Bo").startswith(game.say("why health Bo"))
    assert "`statement Bo`" in game.say("why Bo")
    game.rejects("why Zedd", "Did you mean Zed")
