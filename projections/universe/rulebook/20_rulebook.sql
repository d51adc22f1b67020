CREATE VIEW base.inventors AS
SELECT data ->> 'invention' AS invention, name AS inventor FROM base.events JOIN base.names ON id = (data ->> 'inventor')
WHERE type = 'invented';

-- The gamemaster's catalogue of pieces, and what each can do now.
CREATE VIEW pieces (
    kind,       -- The kind's name.
    allowed,    -- False once it is banned.
    accessory,  -- Whether it can be mined without a tool.
    acts_as,    -- Its role in the rules, if it has one.
    attack,     -- For a weapon, its die: 4, 6, ...
    range,      -- For a weapon, how many inches it reaches.
    uses,       -- What each attack uses up.
    defence,    -- How many dice higher it makes a defence.
    holds,      -- For a bag, how many items it takes.
    heals,      -- For a medicine, the health that it restores.
    worn,       -- Whether it is worn.
    inventor    -- The player who thought of it.
) AS
WITH kinds AS (
    SELECT data ->> 'kind' AS id, arg_max(type, (place, n)) = 'kind_allowed' AS allowed,
        arg_max((data ->> 'accessory')::BOOLEAN, (place, n)) AS accessory,
        arg_max_null(data ->> 'role', (place, n)) FILTER (type = 'kind_allowed') AS role
    FROM base.events WHERE type IN ('kind_allowed', 'kind_banned') GROUP BY 1
), powers AS (
    SELECT key, arg_max(powers, (place, n)) AS powers FROM (
        SELECT key, value AS powers, '' AS place, 0 AS n FROM json_each({classic_powers})
        UNION ALL SELECT data ->> 'key', data -> 'powers', place, n FROM base.events WHERE type = 'powers_set'
    ) GROUP BY key
), holders AS (
    SELECT role, arg_min(name, string_split(id, ':')::INTEGER[]) AS name FROM kinds JOIN base.names USING (id) GROUP BY role
), own AS (
    SELECT k.*, coalesce(own.powers, usual.powers) AS it FROM kinds k
    LEFT JOIN powers own ON own.key = id LEFT JOIN powers usual ON usual.key = role
)
SELECT n.name, allowed, accessory, coalesce(model.name, own.role), nullif((it ->> 'attack')::INTEGER, 0) AS attack,
    if(attack IS NULL, NULL, (it ->> 'range')::INTEGER), coalesce(named.name, shot.name, it ->> 'uses'),
    nullif((it ->> 'defence')::INTEGER, 0), nullif((it ->> 'holds')::INTEGER, 0), nullif((it ->> 'heals')::INTEGER, 0),
    coalesce((it ->> 'worn')::BOOLEAN, false), inventor
FROM own JOIN base.names n USING (id) LEFT JOIN base.names model ON model.id = own.role
LEFT JOIN base.names named ON named.id = (it ->> 'uses')
LEFT JOIN holders shot ON shot.role = (it ->> 'uses') LEFT JOIN base.inventors ON invention = own.id;

-- Each species of animal, as it is now.
CREATE VIEW species (
    name,       -- What one is called.
    die,        -- What a new one fights with: 4, 6, ...
    lives,      -- A list of land, water and air.
    offensive,  -- Whether it may start a fight.
    tamed,      -- ridden or attacks, if it can be tamed.
    wings,      -- Whether some have wings.
    allowed,    -- False while it is banned.
    inventor    -- The player who thought of it.
) AS
WITH latest AS (
    SELECT key, arg_max(it, (place, n)) AS it FROM (
        SELECT key, value AS it, '' AS place, 0 AS n FROM json_each({classic_species})
        UNION ALL SELECT data ->> 'key', data -> 'species', place, n FROM base.events WHERE type = 'species_set'
    ) GROUP BY key
)
SELECT it ->> 'name', (it ->> 'die')::INTEGER, from_json(it -> 'lives', '["VARCHAR"]'), (it ->> 'offensive')::BOOLEAN,
    it ->> 'tamed', (it ->> 'wings')::BOOLEAN, NOT (it ->> 'banned')::BOOLEAN, inventor
FROM latest LEFT JOIN base.inventors ON invention = key;
