"""The views and reports, read against the demo's battles, whose rolls are all typed."""

import pytest

from projections.legoverse.battles import BattleReport, ListBattles, ListVeterans


@pytest.fixture
def services(in_memory):
    return in_memory


def test_armies_have_their_costs_and_records(demo):
    assert demo.rows(
        "SELECT army, player, units, battles, won, lost FROM armies ORDER BY entry"
    ) == [
        ("Knights", "Sam", 5, 1, 1, 0),
        ("Pirates", "Dad", 6, 1, 0, 1),
        ("Unicorns", "Ivy", 1, 1, 1, 0),
        ("Robots", "Mum", 2, 1, 0, 1),
    ]
    assert demo.rows("SELECT cost, move, working FROM army_units WHERE unit = 'Gunboat'") == [
        (33, 6, "structure 12 + crew 2 + land 9 + Cannon 10")
    ]
    assert demo.rows("SELECT item, damage FROM army_kit WHERE unit = 'Gunboat'") == [("Cannon", 15)]


def test_each_shot_is_a_row(demo):
    assert demo.rows(
        """SELECT turn, target_army, target, roll, cover, to_hit, distance, hit, damage, destroyed
           FROM battle_shots WHERE unit = 'Gunboat' ORDER BY place"""
    ) == [
        (1, "Knights", "Archer 3", 9, True, 7, 14, True, 15, True),
        (2, "Knights", "Chariot", 8, False, 7, None, True, 15, True),
        (3, "Knights", "Archer 2", 2, False, 7, None, False, 0, False),
    ]


def test_each_target_of_a_collision_is_a_row(demo):
    assert demo.rows(
        """SELECT target, inches, dodge_roll, dodged, dealt, taken, points_left, destroyed
           FROM battle_collisions ORDER BY place, target"""
    ) == [
        ("Deckhand 1", 6, 8, False, 12, 3, 0, True),
        ("Deckhand 2", 6, 2, True, 0, 0, 3, False),
        ("Gunboat", 6, None, False, 6, 12, 6, False),
    ]


def test_initiative_and_moves_are_rows(demo):
    assert demo.rows("SELECT army, roll FROM battle_turns WHERE position = 1 ORDER BY turn") == [
        ("Pirates", 7),
        ("Knights", 9),
        ("Knights", 6),
    ]
    assert demo.value("SELECT sum(inches) FROM battle_moves WHERE unit = 'Chariot'") == 12


def test_scenery_has_no_army_and_no_points(demo):
    assert demo.rows(
        "SELECT army, points_left, destroyed FROM battle_units WHERE unit = 'Tollhouse'"
    ) == [(None, None, False)]


def test_veterans_have_their_careers(demo):
    assert demo.rows(
        "SELECT unit, battles, kills, earned, spent, points, skills, plunder FROM veterans ORDER BY 1"
    ) == [("Sir Rex", 1, 2, 2, 2, 0, "Tough", "Cutlass"), ("Sparkle", 1, 2, 2, 0, 2, None, None)]
    assert len(demo.campaign.ask(ListVeterans()).tables[0].rows) == 2


def test_the_views_obey_the_moment(demo):
    ended = demo.value("SELECT ended_in FROM battles WHERE battle = 'Sofa Bridge'")
    assert demo.rows("SELECT status, winner FROM battles", known_at=ended - 1) == [
        ("under way", None)
    ]
    assert demo.rows("FROM battle_units", day=7) == []


def test_the_report_settles_who_won(demo):
    report = demo.campaign.ask(BattleReport("sofa bridge"))
    assert report.text[0].startswith("Knights (Sam) won Sofa Bridge by concession, after 3 turns")
    sides, _, story = report.tables
    assert sides.rows == (
        ("Knights", "Sam", "won", 62, 5, 2, 4),
        ("Pirates", "Dad", "lost", 61, 6, 4, 2),
    )
    assert sum("against ToHit" in what for _, what in story.rows) == 14
    battles = demo.campaign.ask(ListBattles()).tables[0].dicts()
    assert [(it["winner"], it["ended_by"]) for it in battles] == [
        ("Knights", "concession"),
        ("Unicorns", "outcome"),
    ]


def test_battles_touch_nothing_of_block_universe(demo):
    assert {
        book
        for (book,) in demo.rows(
            """SELECT book FROM postings JOIN entries USING (entry)
               WHERE regexp_matches(command, '^(catalogue|army|battle|veteran) ')"""
        )
    } == {"points left", "kills", "victory", "veteran points"}


def test_views_show_current_names_and_numbers(family):
    family.rejects("battle report", "There has been no battle")
    family.play("""
        catalogue man Imp --move 1 --hp 1 --cost 1
        catalogue man IMP --move 2 --hp 1 --cost 1
        army add Reds --player Mia
        army add Blues --player Dad
        army man Reds Rex --type Imp --squad Imps
        army man Blues Rex --type Imp
        battle start Ford Reds Blues
        battle detach Reds/Rex
        battle end --draw
        rename Reds Scarlets
        army rename Blues Rex Max
    """)
    assert family.rows("SELECT name, move FROM catalogue") == [("IMP", 2)]
    assert family.rows(
        "SELECT army, unit, squad, result FROM battle_units JOIN battle_sides USING (army) ORDER BY 1"
    ) == [("Blues", "Max", None, "drew"), ("Scarlets", "Rex", None, "drew")]


def test_no_two_columns_of_a_view_share_a_comment(demo):
    # DuckDB files a comment under the name in the SELECT, so each `x.name` there needs an alias.
    comments = demo.rows(
        """SELECT table_name, comment FROM duckdb_columns WHERE schema_name = 'main'
           AND regexp_matches(table_name, '^(catalogue|arm|battle|veterans)')"""
    )
    assert len(set(comments)) == len(comments) > 100
