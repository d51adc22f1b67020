CREATE VIEW base.battles AS
WITH starts AS (
    SELECT data ->> 'battle' AS id, entry, day, place, (data -> 'sides')::VARCHAR[] AS sides, data -> 'limits' AS limits
    FROM base.events WHERE type = 'battle_started'
), ends AS (
    SELECT data ->> 'battle' AS id, entry AS ended_in, data ->> 'winner' AS winner, data ->> 'ended_by' AS ended_by
    FROM base.events WHERE type = 'battle_ended'
)
FROM starts LEFT JOIN ends USING (id);

CREATE VIEW base.fighters AS
WITH sums AS (
    SELECT subject AS id, item AS battle, sum(if(book = 'points left', amount, 0))::INTEGER AS points_left,
        sum(if(book = 'kills', amount, 0))::INTEGER AS kills
    FROM base.postings WHERE book IN ('points left', 'kills') GROUP BY ALL
), fates AS (
    SELECT data ->> 'unit' AS id, data ->> 'battle' AS battle, arg_max_null(data ->> 'by', place) AS destroyed_by,
        arg_max(entry, place) AS destroyed_in
    FROM base.events WHERE type = 'unit_destroyed' GROUP BY ALL
), regrouped AS (
    SELECT data ->> 'unit' AS id, data ->> 'battle' AS battle, arg_max_null(data ->> 'squad', place) AS squad
    FROM base.events WHERE type = 'man_regrouped' GROUP BY ALL
), survivors AS (
    SELECT DISTINCT data ->> 'unit' AS id, data ->> 'battle' AS battle FROM base.events WHERE type = 'veteran_survived'
)
SELECT u.battle, u.id, u.army, u.kind, u.cost, u.points,
    u.veteran OR p.id IS NOT NULL AS veteran, base.kit_names(u.kit, 'skill') AS skills, if(r.id IS NULL, u.squad, r.squad) AS squad,
    if(u.points IS NULL, NULL, s.points_left) AS points_left, coalesce(s.kills, 0) AS kills,
    f.destroyed_in IS NOT NULL AS destroyed, f.destroyed_by, f.destroyed_in
FROM base.unit_versions u
LEFT JOIN sums s ON s.id = u.id AND s.battle = u.battle
-- The referee may have brought a unit back.
LEFT JOIN fates f ON f.id = u.id AND f.battle = u.battle AND coalesce(s.points_left, 0) = 0
LEFT JOIN regrouped r ON r.id = u.id AND r.battle = u.battle
-- One who is promoted after a battle counts as a veteran from it.
LEFT JOIN survivors p ON p.id = u.id AND p.battle = u.battle
WHERE u.battle IS NOT NULL;

CREATE VIEW base.sides AS
WITH conceded AS (
    SELECT DISTINCT data ->> 'battle' AS battle, data ->> 'army' AS army FROM base.events WHERE type = 'army_conceded'
), forces AS (
    SELECT battle, army, count(*) AS units, sum(cost)::BIGINT AS cost, sum(kills)::INTEGER AS kills,
        count_if(destroyed)::INTEGER AS lost,
        coalesce(
            bool_and(destroyed) FILTER (kind <> 'building'), bool_and(destroyed) FILTER (points IS NOT NULL)
        ) AS wiped_out
    FROM base.fighters GROUP BY ALL
), seats AS (
    SELECT id AS battle, unnest(sides) AS army, generate_subscripts(sides, 1) AS position, winner, ended_by,
        id IN (SELECT data ->> 'battle' FROM base.events WHERE type = 'turn_began')
        AND id IN (SELECT battle FROM forces WHERE army IS NOT NULL AND wiped_out IS NOT NULL) AS is_fought
    FROM base.battles
)
SELECT s.battle, s.army, s.position, coalesce(units, 0) AS units, coalesce(cost, 0) AS cost,
    coalesce(lost, 0) AS lost, coalesce(kills, 0) AS kills,
    CASE WHEN winner = s.army THEN 'won'
        WHEN c.army IS NOT NULL THEN 'lost'
        WHEN ended_by IS NULL THEN if(coalesce(wiped_out, is_fought), 'lost', 'fighting')
        WHEN winner IS NOT NULL OR (coalesce(wiped_out, is_fought) AND ended_by = 'draw') THEN 'lost'
        ELSE 'drew' END AS result
FROM seats s
LEFT JOIN forces f ON f.battle = s.battle AND f.army = s.army
LEFT JOIN conceded c ON c.battle = s.battle AND c.army = s.army;

-- Every army, with its cost and its record.
CREATE VIEW armies (
    army,     -- Its name.
    player,   -- Whose it is.
    units,    -- How many units are on its roster.
    cost,     -- Their cost in points. Army points are not score.
    battles,  -- The battles that it has been in, any under way included.
    won,      -- Those that it won.
    drawn,    -- Those that it drew.
    lost,     -- Those that it lost.
    entry,    -- The entry that raised it.
    budget,              -- The most that it is meant to cost. This and the rest are from `army limits`.
    points_per_man,      -- The most that a man may cost.
    points_per_five,     -- The most that its men may cost for each five.
    heavy_per_squad,     -- The most heavy weapons in a squad.
    artifacts_per_side,  -- The most artifacts.
    one_skilled_in_five  -- Whether only one man in five may have skills.
) AS
WITH rosters AS (
    SELECT army AS id, count(*) AS units, sum(cost)::BIGINT AS cost FROM base.units WHERE status = 'serving' GROUP BY 1
), records AS (
    SELECT army AS id, count(*) AS battles, count(*) FILTER (result = 'won') AS won,
        count(*) FILTER (result = 'drew') AS drawn, count(*) FILTER (result = 'lost') AS lost
    FROM base.sides GROUP BY 1
)
SELECT n.name, player.name AS player, coalesce(units, 0), coalesce(cost, 0), coalesce(battles, 0), coalesce(won, 0),
    coalesce(drawn, 0), coalesce(lost, 0), a.entry, budget, points_per_man, points_per_five, heavy_per_squad,
    artifacts_per_side, coalesce(one_skilled_in_five, false)
FROM base.armies a LEFT JOIN rosters USING (id) LEFT JOIN records USING (id) LEFT JOIN base.army_limits USING (id)
JOIN base.names n USING (id)
JOIN base.names player ON player.id = a.player;

-- Every battle, and who won it.
CREATE VIEW battles (
    battle,      -- Its name.
    day,         -- The day of play on which it began.
    armies,      -- Its sides, between commas.
    status,      -- under way, won or drawn.
    winner,      -- The army that won it.
    player,      -- That army's player.
    ended_by,    -- wipe-out, concession, draw, or outcome for one recorded by its outcome alone.
    turns,       -- The turns begun.
    budget,      -- The most that an army could cost, if that was agreed.
    started_in,  -- The entry that began it.
    ended_in     -- The entry that ended it.
) AS
WITH turns AS (
    SELECT data ->> 'battle' AS id, count(*) AS turns FROM base.events WHERE type = 'turn_began' GROUP BY 1
), line_ups AS (
    SELECT s.battle AS id, string_agg(n.name, ', ' ORDER BY position) AS armies
    FROM (SELECT id AS battle, unnest(sides) AS army, generate_subscripts(sides, 1) AS position FROM base.battles) s
    JOIN base.names n ON n.id = s.army GROUP BY 1
)
SELECT n.name, b.day, armies,
    CASE WHEN ended_by IS NULL THEN 'under way' WHEN b.winner IS NULL THEN 'drawn' ELSE 'won' END,
    winner.name AS winner, player.name AS player, ended_by, coalesce(turns, 0),
    (limits ->> 'budget')::BIGINT, b.entry, ended_in
FROM base.battles b JOIN line_ups USING (id) LEFT JOIN turns USING (id) JOIN base.names n USING (id)
LEFT JOIN base.names winner ON winner.id = b.winner
LEFT JOIN base.armies a ON a.id = b.winner
LEFT JOIN base.names player ON player.id = a.player;

-- Each side of each battle.
CREATE VIEW battle_sides (
    battle,    -- The battle.
    army,      -- The army.
    player,    -- Whose it is.
    result,    -- fighting, won, lost or drew.
    units,     -- The units that it brought.
    cost,      -- Their cost in points.
    lost,      -- How many of them were destroyed.
    kills,     -- The men and vehicles that it destroyed.
    position   -- Its place in the order that the battle named the armies, from 1.
) AS
SELECT battle.name AS battle, army.name AS army, player.name AS player, result, units, cost, lost, kills, position
FROM base.sides s JOIN base.names battle ON battle.id = s.battle JOIN base.names army ON army.id = s.army
JOIN base.armies a ON a.id = s.army JOIN base.names player ON player.id = a.player;

-- Each unit in each battle, with the numbers that it had then.
CREATE VIEW battle_units (
    battle,        -- The battle.
    army,          -- Its army. Scenery has none.
    unit,          -- Its name.
    points_left,   -- Hit or structure points left, never below 0. An indestructible building has none.
    destroyed,     -- Whether it has been destroyed.
    kills,         -- The men and vehicles that it destroyed.
    kind,          -- man, vehicle or building.
    points,        -- The hit or structure points that it began with.
    cost,          -- Its cost in points.
    squad,         -- The squad that a man is in.
    veteran,       -- Whether he fought as a veteran.
    destroyed_by,  -- The unit that destroyed it. A vehicle wrecked by its own collision has none.
    destroyed_in,  -- The entry that destroyed it.
    position,      -- Its place in its army's line-up, from 1.
    skills         -- His skills, between commas.
) AS
SELECT battle.name AS battle, army.name AS army, unit.name AS unit, points_left, destroyed, kills, kind,
    points, cost, squad, veteran,
    killer.name AS destroyed_by, destroyed_in,
    row_number() OVER (PARTITION BY f.battle, f.army ORDER BY string_split(f.id, ':')::INTEGER[]), skills
FROM base.fighters f JOIN base.names battle ON battle.id = f.battle JOIN base.names unit ON unit.id = f.id
LEFT JOIN base.names army ON army.id = f.army LEFT JOIN base.names killer ON killer.id = f.destroyed_by;

-- Every veteran, the fallen too.
CREATE VIEW veterans (
    army,     -- His army.
    unit,     -- His name.
    player,   -- Whose he is.
    status,   -- serving, fallen or removed.
    battles,  -- The battles that he has fought as a veteran, any under way included.
    kills,    -- The men and vehicles that he destroyed in them.
    earned,   -- Points gained: one for each enemy man killed in a battle that he survived.
    spent,    -- Points spent on skills.
    points,   -- Points left to spend.
    cost,     -- What he costs an army now.
    skills,   -- His skills, between commas.
    plunder,  -- What he has plundered, between commas.
    fell_at   -- The battle in which he was destroyed.
) AS
WITH careers AS (
    SELECT id, count(*) AS battles, sum(kills)::INTEGER AS kills, arg_min(battle, destroyed_in) AS fell_at
    FROM base.fighters WHERE veteran GROUP BY id
), purses AS (
    SELECT subject AS id, sum(greatest(amount, 0))::INTEGER AS earned, -sum(least(amount, 0))::INTEGER AS spent
    FROM base.postings WHERE book = 'veteran points' GROUP BY 1
), hauls AS (
    SELECT data ->> 'unit' AS id, string_agg(data ->> 'item', ', ' ORDER BY place) AS plunder
    FROM base.events WHERE type = 'plunder_taken' GROUP BY 1
)
SELECT army.name AS army, unit.name AS unit, player.name AS player, status, coalesce(battles, 0),
    coalesce(kills, 0), coalesce(earned, 0),
    coalesce(spent, 0), coalesce(earned - spent, 0), cost, base.kit_names(kit, 'skill'), plunder, grave.name AS fell_at
FROM base.units u LEFT JOIN careers USING (id) LEFT JOIN purses USING (id) LEFT JOIN hauls USING (id)
JOIN base.names unit USING (id) JOIN base.names army ON army.id = u.army
JOIN base.armies a ON a.id = u.army JOIN base.names player ON player.id = a.player
LEFT JOIN base.names grave ON grave.id = fell_at
WHERE veteran;

CREATE VIEW base.results__legoverse AS
SELECT 'battle' AS game, battle AS name, s.player, day, ended_in, result FROM battle_sides s JOIN main.battles USING (battle);

CREATE VIEW base.under_way__legoverse AS
SELECT 'battle' AS game, battle AS name, replace(armies, ', ', ' against ') || ', turn ' || turns AS how,
    '`battle status` says whose go it is.' AS hint
FROM main.battles WHERE ended_in IS NULL;

CREATE VIEW base.played__legoverse AS
SELECT DISTINCT unnest(if(type = 'army_raised', ['battles', 'armies'], ['league'])) AS what
FROM base.events WHERE type IN ('army_raised', 'battle_ended');

CREATE VIEW base.parties__legoverse AS
SELECT data ->> 'army' AS id, data ->> 'player' AS party FROM event_log WHERE type = 'army_raised'
UNION ALL
SELECT data ->> '$.unit.id', data ->> '$.unit.army' FROM event_log WHERE type = 'unit_enlisted'
UNION ALL
SELECT data ->> 'battle', unnest(regexp_extract_all(data -> 'sides', '"(\d+:\d+)"', 1)) FROM event_log WHERE type = 'battle_started';
