-- The campaign's own LegoVerse catalogue. `catalogue list` adds the starter set, which is not in the log.
CREATE VIEW catalogue (
    section,   -- man, weapon, mount, equipment or skill.
    name,      -- Its name.
    cost,      -- Its cost in points.
    move,      -- Inches a turn. A heavy weapon takes this off a vehicle, and equipment or a skill adds it.
    hp,        -- A man's hit points, or those that it adds to his.
    to_hit,    -- The least roll of a D10 with which a weapon hits.
    damage,    -- What a weapon's hit takes.
    range,     -- How far a weapon shoots, in inches. One for hand to hand has none.
    aim,       -- What it adds to each roll to hit.
    artifact,  -- Whether it counts as an artifact.
    entry      -- The entry that gave it these numbers.
) AS
SELECT it ->> 'section', it ->> 'name', (it ->> 'cost')::INTEGER, (it ->> 'move')::INTEGER, (it ->> 'hp')::INTEGER,
    (it ->> 'to_hit')::INTEGER, (it ->> 'damage')::INTEGER, (it ->> 'range')::INTEGER, (it ->> 'aim')::INTEGER,
    (it ->> 'artifact')::BOOLEAN, entry
FROM (
    SELECT entry, data -> 'listing' AS it FROM base.events WHERE type = 'catalogue_listed'
    QUALIFY row_number() OVER (PARTITION BY data ->> '$.listing.section', data ->> 'key' ORDER BY place DESC) = 1
);

-- Each version of each unit: as enlisted, as changed, and as it took the field.
CREATE VIEW base.unit_versions AS
SELECT entry, place, n, battle, unnest(from_json(unit, '{
    "id": "VARCHAR", "army": "VARCHAR", "kind": "VARCHAR", "squad": "VARCHAR", "veteran": "BOOLEAN",
    "cost": "BIGINT", "working": "VARCHAR", "move": "INTEGER", "points": "INTEGER",
    "frame": {"crew": "INTEGER", "cargo": "INTEGER", "land": "INTEGER", "air": "INTEGER"},
    "kit": [{"section": "VARCHAR", "name": "VARCHAR", "cost": "INTEGER", "move": "INTEGER", "hp": "INTEGER",
             "to_hit": "INTEGER", "damage": "INTEGER", "range": "INTEGER", "aim": "INTEGER", "artifact": "BOOLEAN"}]
}'))
FROM (
    SELECT entry, place, n, data ->> 'battle' AS battle, data -> 'unit' AS unit FROM base.events
    WHERE type IN ('unit_enlisted', 'unit_changed', 'unit_fielded')
);

CREATE VIEW base.units AS
WITH latest AS (
    SELECT *, arg_min(entry, place) OVER (PARTITION BY id) AS enlisted_in FROM base.unit_versions WHERE battle IS NULL
    QUALIFY row_number() OVER (PARTITION BY id ORDER BY place DESC, n DESC) = 1
), gone AS (
    SELECT data ->> 'unit' AS id, arg_min(if(type = 'veteran_fell', 'fallen', 'removed'), place) AS status
    FROM base.events WHERE type IN ('veteran_fell', 'unit_dismissed') GROUP BY 1
)
SELECT latest.*, coalesce(gone.status, 'serving') AS status FROM latest LEFT JOIN gone USING (id);

CREATE VIEW base.armies AS
SELECT data ->> 'army' AS id, data ->> 'player' AS player, entry FROM base.events WHERE type = 'army_raised';

CREATE MACRO base.kit_names(kit, wanted) AS
nullif(array_to_string([it.name FOR it IN kit IF it.section = wanted], ', '), '');

-- Every unit on an army's roster, with its cost worked out.
CREATE VIEW army_units (
    army,       -- The army.
    unit,       -- The unit's name, which is its own within the army.
    cost,       -- Its cost in points.
    move,       -- Inches a turn, after any load.
    kind,       -- man, vehicle or building.
    type,       -- A man's type.
    points,     -- Hit or structure points. An indestructible building has none.
    working,    -- The sum that gives its cost.
    squad,      -- The squad that a man begins a battle in.
    veteran,    -- Whether he carries over from battle to battle.
    weapons,    -- Its weapons, between commas.
    equipment,  -- His equipment, between commas.
    skills,     -- His skills, between commas.
    mounts,     -- What he rides or what pulls it, between commas.
    crew,       -- A vehicle's crew.
    cargo,      -- A vehicle's 2x2 spaces of cargo.
    flies,      -- Whether it is a flyer.
    position    -- Its place on the roster, from 1.
) AS
SELECT army.name AS army, unit.name AS unit, cost, move, kind, base.kit_names(kit, 'man'), points, working,
    squad, veteran,
    base.kit_names(kit, 'weapon'), base.kit_names(kit, 'equipment'), base.kit_names(kit, 'skill'),
    base.kit_names(kit, 'mount'), if(kind = 'vehicle', frame.crew, NULL), if(kind = 'vehicle', frame.cargo, NULL),
    coalesce(frame.air > 0, false),
    row_number() OVER (PARTITION BY u.army ORDER BY string_split(u.id, ':')::INTEGER[])
FROM base.units u JOIN base.names unit ON unit.id = u.id JOIN base.names army ON army.id = u.army
WHERE status = 'serving';

-- What each unit on a roster has from the catalogue, with the numbers that it was given.
CREATE VIEW army_kit (
    army,     -- The army.
    unit,     -- The unit.
    section,  -- man, weapon, mount, equipment or skill.
    item,     -- Its name in the catalogue.
    cost,     -- Its cost in points.
    move,     -- Inches a turn. A heavy weapon takes this off a vehicle, and equipment or a skill adds it.
    hp,       -- A man's hit points, or those that it adds to his.
    to_hit,   -- The least roll of a D10 with which a weapon hits.
    damage,   -- What a weapon's hit takes.
    range,    -- How far a weapon shoots, in inches. One for hand to hand has none.
    aim,      -- What it adds to each roll to hit.
    artifact  -- Whether it counts as an artifact.
) AS
SELECT army.name AS army, unit.name AS unit, it.section, it.name AS item, it.cost, it.move, it.hp, it.to_hit,
    it.damage, it.range, it.aim,
    it.artifact
FROM (SELECT id, army, unnest(kit) AS it FROM base.units WHERE status = 'serving') u
JOIN base.names unit ON unit.id = u.id JOIN base.names army ON army.id = u.army;

CREATE VIEW base.army_limits AS
SELECT data ->> 'army' AS id, unnest(from_json(data -> 'limits', '{
    "budget": "BIGINT", "points_per_man": "BIGINT", "points_per_five": "BIGINT", "heavy_per_squad": "BIGINT",
    "artifacts_per_side": "BIGINT", "one_skilled_in_five": "BOOLEAN"
}'))
FROM base.events WHERE type = 'army_limited'
QUALIFY row_number() OVER (PARTITION BY data ->> 'army' ORDER BY place DESC, n DESC) = 1;
