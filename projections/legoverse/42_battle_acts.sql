-- Each side's roll for initiative, in each turn.
CREATE VIEW battle_turns (
    entry,       -- The entry that began the turn.
    battle,      -- The battle.
    turn,        -- The turn, from 1.
    army,        -- The side.
    position,    -- Its place in the turn's order. 1 has the initiative.
    roll,        -- Its D10.
    tie_breaks   -- Its rolls after a tie, between commas.
) AS
SELECT entry, battle.name AS battle, turn, army.name AS army, position, rolls[1],
    nullif(array_to_string(rolls[2:], ', '), '')
FROM (
    SELECT entry, battle, turn, unnest(sides) AS army, generate_subscripts(sides, 1) AS position, unnest(rolls) AS rolls
    FROM (
        SELECT entry, data ->> 'battle' AS battle, (data ->> 'turn')::INTEGER AS turn,
            (data -> 'order')::VARCHAR[] AS sides, (data -> 'rolls')::INTEGER[][] AS rolls
        FROM base.events WHERE type = 'turn_began'
    )
) t JOIN base.names battle ON battle.id = t.battle JOIN base.names army ON army.id = t.army;

-- Each move in a battle, those that ended in a collision included.
CREATE VIEW battle_moves (
    entry,   -- The entry.
    day,     -- The day of play.
    battle,  -- The battle.
    turn,    -- The turn.
    army,    -- The unit's army.
    unit,    -- The unit.
    inches,  -- How far it moved.
    place    -- Sorts in order of play.
) AS
SELECT entry, day, battle.name AS battle, (data ->> 'turn')::INTEGER, army.name AS army, unit.name AS unit,
    base.hundredths(data ->> 'inches'), place
FROM (FROM base.events WHERE type = 'unit_moved') e
JOIN base.names battle ON battle.id = (data ->> 'battle')
JOIN base.names army ON army.id = (data ->> 'army')
JOIN base.names unit ON unit.id = (data ->> 'unit');

-- Each shot in a battle, and each blow hand to hand.
CREATE VIEW battle_shots (
    entry,        -- The entry.
    day,          -- The day of play.
    battle,       -- The battle.
    turn,         -- The turn.
    phase,        -- shooting or hand-to-hand.
    army,         -- The attacker's army.
    unit,         -- The attacker.
    target_army,  -- The target's army. Scenery has none.
    target,       -- The target.
    weapon,       -- The weapon.
    to_hit,       -- The least that the roll had to come to.
    roll,         -- The D10 as it fell. A still target at point blank needs none.
    aim,          -- What skills and equipment added to it.
    cover,        -- Whether cover took 2 off it.
    point_blank,  -- Whether it was at point blank.
    distance,     -- The distance in inches, if it was stated.
    hit,          -- Whether it hit.
    damage,       -- The weapon's damage if it hit, else 0.
    points_left,  -- The target's hit or structure points afterwards.
    destroyed,    -- Whether it destroyed the target.
    place,        -- Sorts in order of play.
    shot          -- Counts the attacks of one entry, from 1. Only a volley or a melee has more.
) AS
SELECT entry, day, battle.name AS battle, (data ->> 'turn')::INTEGER, data ->> 'phase', army.name AS army,
    unit.name AS unit, foe.name AS target_army,
    target.name AS target, data ->> 'weapon', (data ->> 'to_hit')::INTEGER, (data ->> 'roll')::INTEGER,
    (data ->> 'aim')::INTEGER,
    (data ->> 'cover')::BOOLEAN, (data ->> 'point_blank')::BOOLEAN, base.hundredths(data ->> 'distance'),
    (data ->> 'hit')::BOOLEAN, (data ->> 'damage')::INTEGER, (data ->> 'points_left')::INTEGER,
    (entry, n + 1) IN (SELECT entry, n FROM base.events WHERE type = 'unit_destroyed'), place,
    row_number() OVER (PARTITION BY entry ORDER BY n)::INTEGER
FROM (FROM base.events WHERE type = 'weapon_used') e
JOIN base.names battle ON battle.id = (data ->> 'battle')
JOIN base.names army ON army.id = (data ->> 'army')
JOIN base.names unit ON unit.id = (data ->> 'unit')
JOIN base.names target ON target.id = (data ->> 'target')
LEFT JOIN base.names foe ON foe.id = (data ->> 'target_army');

-- Each collision in a battle, a row for each target.
CREATE VIEW battle_collisions (
    entry,              -- The entry.
    day,                -- The day of play.
    battle,             -- The battle.
    turn,               -- The turn.
    army,               -- The vehicle's army.
    vehicle,            -- The vehicle.
    target_army,        -- The target's army. Scenery has none.
    target,             -- What it ran at.
    inches,             -- How far the vehicle moved.
    dodge_roll,         -- The D10 of a man who tried to dodge.
    dodged,             -- Whether he got clear.
    dealt,              -- The damage to the target.
    taken,              -- The damage to the vehicle from this target.
    points_left,        -- The target's hit or structure points afterwards.
    destroyed,          -- Whether it destroyed the target.
    vehicle_destroyed,  -- Whether nothing was left of the vehicle, after all its targets.
    place               -- Sorts in order of play.
) AS
SELECT e.entry, day, battle.name AS battle, (data ->> 'turn')::INTEGER, army.name AS army,
    vehicle.name AS vehicle, foe.name AS target_army, target.name AS target,
    base.hundredths(data ->> 'inches'), (data ->> 'dodge_roll')::INTEGER, (data ->> 'dodged')::BOOLEAN,
    (data ->> 'dealt')::BIGINT, (data ->> 'taken')::BIGINT, (data ->> 'points_left')::INTEGER,
    coalesce(list_contains(wrecks, target.id), false), coalesce(list_contains(wrecks, vehicle.id), false), place
FROM (FROM base.events WHERE type = 'vehicle_collided') e
JOIN base.names battle ON battle.id = (data ->> 'battle')
JOIN base.names army ON army.id = (data ->> 'army')
JOIN base.names vehicle ON vehicle.id = (data ->> 'vehicle')
JOIN base.names target ON target.id = (data ->> 'target')
LEFT JOIN base.names foe ON foe.id = (data ->> 'target_army')
LEFT JOIN (
    SELECT entry, list(data ->> 'unit') AS wrecks FROM base.events WHERE type = 'unit_destroyed' GROUP BY entry
) w ON w.entry = e.entry;

-- Each change that the referee made to a unit's points.
CREATE VIEW battle_adjustments (
    entry,   -- The entry.
    day,     -- The day of play.
    battle,  -- The battle.
    army,    -- The unit's army. Scenery has none.
    unit,    -- The unit.
    points,  -- The change in its hit or structure points, which never go below 0.
    reason   -- Why.
) AS
SELECT e.entry, e.day, battle.name, army.name, unit.name, coalesce(p.amount, 0)::INTEGER, data ->> 'reason'
FROM (FROM base.events WHERE type = 'unit_adjusted') e
LEFT JOIN base.postings p ON p.entry = e.entry AND p.book = 'points left'
JOIN base.fighters f ON f.id = (data ->> 'unit') AND f.battle = (data ->> 'battle')
JOIN base.names battle ON battle.id = f.battle JOIN base.names unit ON unit.id = f.id
LEFT JOIN base.names army ON army.id = f.army;
