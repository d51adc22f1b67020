def control(game):
    return game.rows("FROM entity_control ORDER BY ALL")


def test_an_entity_has_exactly_one_executive(family):
    family.rejects("entity add Bank", "exactly one executive")
    family.rejects("entity add Bank --executive Bo --arrangement dice", "exactly one executive")
    family.play(
        'entity add Club --arrangement "whoever has the hat"\nentity add Guild --council Zed --council Bo'
    )
    assert family.rows("SELECT name, executive, vacant FROM entities ORDER BY name") == [
        ("Club", "whoever has the hat", False),
        ("Guild", "Bo, Zed", False),
    ]
    assert control(family) == [("Guild", "Dad"), ("Guild", "Mia")]


def test_control_runs_through_any_chain_but_never_round(family):
    family.play(
        "entity add A --executive Zed\nentity add B --executive A\nentity add C --executive B"
    )
    assert control(family) == [("A", "Mia"), ("B", "Mia"), ("C", "Mia")]
    family.refuses(
        "entity appoint A --executive C",
        "A would be run by C, which is run by B, which is run by A",
    )
    family.refuses("entity appoint A --executive A", "control itself")
    family.play("entity appoint A --executive C --anyway testing")
    assert control(family) == []


def test_an_entity_owns_trades_lends_and_borrows(game):
    game.play("""
        entity add Bank --executive Bo
        lend Bo Bank 100
        lend Bank Zed 30
        trade Bank Zed --gives "5 money" --gets tool
    """)
    assert game.owns("Bank") == {"money": 65, "tool": 1}


def test_an_entity_outlives_its_executive_flagged_as_vacant(game):
    game.play("entity add Bank --executive Bo\nentity add Guild --council Zed --council Bo")
    death = game.play("adjust Bo --health -100 --reason volcano")
    assert game.rows("SELECT name FROM entities WHERE vacant") == [("Bank",)]
    assert game.rows("SELECT entry, rule FROM flags") == [(death, "vacant")]
    game.refuses("entity appoint Bank --executive Bo", "Bo has perished")
    game.play("entity appoint Bank --executive Zed")
    assert game.rows("FROM flags") == []


def test_an_entity_can_have_had_buildings_and_things_before_the_ledger(family):
    family.play("entity add Bank --executive Bo\nplanet add Luna\nmanufacture Bank Safe --existing")
    family.rejects("build Bank Vault", "Bank is an entity")
    family.play("build Bank Vault --existing --planet Luna")
    assert family.rows("SELECT name, owner, planet FROM things ORDER BY 1") == [
        ("Safe", "Bank", None),
        ("Vault", "Bank", "Luna"),
    ]
