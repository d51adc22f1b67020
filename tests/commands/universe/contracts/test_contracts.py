import pytest

BILLS = "SELECT day, payer, payee, purpose, amount, status FROM bills"
STATUS = "SELECT status, ended_by FROM contracts ORDER BY signed_in"


def nights(game, *absent):
    game.play("\n".join(f"settle\nday open {it and '--absent ' + it}" for it in absent))


def test_a_wage_counts_the_workers_days_and_the_rest_the_payers(town):
    town.play("contract add Zed Rex 5 --for wage\ncontract add Zed Rex 1 --for allowance")
    nights(town, "Leo", "Mia", "")
    assert town.rows(BILLS) == [
        (1, "Zed", "Rex", "wage", 5, "paid"),
        (1, "Zed", "Rex", "allowance", 1, "paid"),
        (2, "Zed", "Rex", "allowance", 1, "paid"),
        (3, "Zed", "Rex", "wage", 5, "unpaid"),
    ]
    assert "Rex was away on day 2" in town.say("why contract C1")


def test_every_nth_counted_day_up_to_the_last(town):
    town.play("contract add Zed Rex 7 --for wage --every 2 --until 6")
    nights(town, "Leo", "", "", "", "", "", "")
    # Days 1, 3, 4, 5 and 6 count, and the fifth of them is half a period.
    assert [it[0] for it in town.rows(BILLS)] == [3, 5]
    assert town.rows(STATUS) == [("ended", "last day")]


def test_the_day_of_ending_counts_and_the_day_of_a_death_does_not(town):
    town.play(
        "contract add Zed Bo 2 --for allowance\ncontract add Zed Rex 5 --for wage\ncontract end C1"
    )
    assert "That ends C2." in town.say("adjust Rex --health -100 --reason fell")
    assert town.rows(STATUS) == [("ended", "notice"), ("ended", "death")]
    nights(town, "", "")
    assert town.rows(BILLS) == [(1, "Zed", "Bo", "allowance", 2, "paid")]
    assert "ended already" in town.say("contract end C1")


@pytest.mark.parametrize("employer", ["Town", "Zed"])
def test_a_wage_lets_the_worker_work_for_the_employer(town, employer):
    town.refuses(f"mine Rex 4 brick --for {employer}", "contract add")
    town.play(f"""
        contract add {employer} Rex 5 --for wage
        mine Rex 4 brick --for {employer}
        build Rex Shed --from "3 brick" --for {employer}
        contract end Rex
    """)
    assert town.owns(employer).items() >= {"brick": 1, "Shed": 1}.items()
    town.refuses(f"mine Rex 4 brick --for {employer}")


def test_a_thing_that_is_let_stays_its_owners(town):
    town.play(
        "mine Bo 2 brick\nbuild Bo Cottage --from brick\ncontract add Zed Bo 3 --for rent --thing Cottage"
    )
    for line in ("give Bo Rex Cottage", "contract add Rex Bo 1 --for rent --thing Cottage"):
        town.refuses(line, "Cottage is let to Zed (C1)")
    town.refuses("contract add Rex Zed 1 --for rent --thing Cottage", "Bo has it")
    nights(town, "")
    town.play("damage Cottage --destroyed")
    nights(town, "")
    assert (len(town.rows(BILLS)), town.rows(STATUS)) == (1, [("ended", "thing gone")])


def test_a_claim_is_within_the_cover_and_needs_the_premiums_paid(town):
    town.play("contract add Rex Bo 2 --for premium --cover 10\ncontract claim C1 1.5")
    town.refuses("contract claim C1 8.51", "only 8.50 cover left")
    nights(town, "")
    town.refuses("contract claim C1 1", "unpaid for day 1")
    town.play("pay Zed Rex 1\nbills pay Rex\ncontract end C1\ncontract claim C1 8")
    assert town.money("Rex", "Bo") == [1.5 + 1 - 2 + 8, 200 - 1.5 + 2 - 8]
    nights(town, "")
    town.refuses("contract claim C1 0.5", "has ended")


def test_closing_ends_contracts_and_retiring_ends_only_the_wages_that_she_pays(town):
    town.play("""
        contract add Town Rex 1 --for wage
        contract add Zed Rex 1 --for wage
        contract add Zed Rex 1 --for allowance
        entity close Town
        player retire Mia
    """)
    nights(town, "")
    assert town.rows(STATUS) == [("ended", "closing"), ("ended", "retirement"), ("running", None)]
    assert town.rows(BILLS) == []


def test_a_quote_says_what_it_comes_to_in_ten_days(town):
    for terms, total in [("", "10 days that comes to 30"), ("--every 4", "10 days that comes to 6"),
                         ("--until 3", "3 days that comes to 9")]:  # fmt: skip
        assert total in town.say(f"contract add Zed Rex 3 --for wage {terms} --dry-run")


def test_a_late_contract_is_billed_as_if_it_had_been_recorded_in_time(town):
    first = town.play("pay Zed Rex 5\ncontract add Rex Bo 5 --for rent")
    nights(town, "")
    town.play(f"contract add Rex Zed 5 --for rent --before {first}")
    assert town.rows(BILLS) == [
        (1, "Rex", "Zed", "rent", 5, "paid"),
        (1, "Rex", "Bo", "rent", 5, "unpaid"),
    ]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("contract add Zed Town 5 --for wage", "only a character earns a wage"),
        ("contract add Zed Zed 5 --for rent", "two different"),
        ("contract add Zed Bo 5", "--for"),
        ("contract add Zed Bo 0 --for rent", "above zero"),
        ("contract add Zed Bo 5 --for wage --cover 9", "only with --for premium"),
        ("contract add Zed Bo 5 --for rent --every 0", "from 1"),
        ("contract add Zed Bo 5 --for rent --until 0", "from 1"),
        ("contract end C9", "no contract"),
        ("contract end Bo", "no contracts running"),
    ],
)
def test_nonsense_is_not_understood(town, line, saying):
    town.rejects(line, saying)


def test_days_short_of_a_bill_are_said_to_go_unpaid(town):
    town.rejects("contract add Zed Rex 50 --for wage --every 30 --until 5", "before its first bill")
    town.play("contract add Zed Rex 50 --for wage --every 5" + "\nsettle\nday open" * 2)
    assert "leaves 3 days unpaid" in " ".join(town.say("contract end C1").split())
