-- What each character holds, wears and carries.
CREATE VIEW equipment (
    character,  -- The character.
    slot,       -- held, worn or carried.
    item,       -- A kind of piece, a named thing, or an amount of money, such as 20 money.
    quantity    -- How many. Any amount of money is one item.
) AS
SELECT c.name, b.book, coalesce(i.name, base.spoken(b.amount) || ' money'), if(b.item = 'money', 1, b.amount)::BIGINT
FROM base.balances b JOIN base.names c ON c.id = b.subject LEFT JOIN base.names i ON i.id = b.item
WHERE b.book IN ('held', 'worn', 'carried');

-- The last holder of each animal and plant, and how many they have left.
CREATE VIEW base.keepers AS
SELECT item AS id, arg_max(subject, place) FILTER (amount > 0) AS keeper, sum(amount) AS quantity
FROM base.postings p JOIN base.names holder ON holder.id = p.subject AND holder.sort IN ('player', 'entity')
WHERE book = 'goods' AND item IN (SELECT id FROM base.names WHERE sort IN ('animal', 'plant'))
GROUP BY item;

-- Each animal, living or dead.
CREATE VIEW animals (
    name,      -- Its name.
    kind,      -- Its species.
    player,    -- Who owns it, or last did. It may be an entity.
    alive,     -- Whether it is still in the game.
    die,       -- The die that it fights with now: 4, 6, ... It stays at 4 when it is killed.
    strength,  -- Its die outside a fight.
    planet,    -- Where it is.
    wings,     -- Whether it has wings.
    tame       -- Whether it has been tamed.
) AS
WITH lives AS (
    SELECT data ->> 'animal' AS id, any_value(data ->> 'kind') AS kind, arg_max(data ->> 'planet', place) AS planet,
        any_value((data ->> 'strength')::INTEGER) AS strength, any_value((data ->> 'wings')::BOOLEAN) AS wings,
        bool_or(type = 'animal_tamed') AS tame
    FROM base.events WHERE type IN ('animal_placed', 'animal_moved', 'animal_tamed') GROUP BY 1
)
SELECT n.name, l.kind, keeper.name, k.quantity > 0, coalesce(d.amount, 4)::INTEGER, l.strength, planet.name,
    l.wings, l.tame
FROM lives l JOIN base.names n USING (id) JOIN base.keepers k USING (id)
JOIN base.names keeper ON keeper.id = k.keeper
JOIN base.names planet ON planet.id = l.planet
LEFT JOIN (FROM base.balances WHERE book = 'die') d ON d.subject = l.id;

-- Each named plant.
CREATE VIEW plants (
    name,     -- Its name.
    player,   -- Who last received any of it. The view ownership has everyone's share.
    planet,   -- Where it is.
    quantity  -- How many are in the game.
) AS
SELECT n.name, keeper.name, planet.name, k.quantity::BIGINT
FROM (FROM base.events WHERE type = 'plant_placed') e
JOIN base.names n ON n.id = (e.data ->> 'plant') JOIN base.keepers k ON k.id = n.id
JOIN base.names keeper ON keeper.id = k.keeper
JOIN base.names planet ON planet.id = (e.data ->> 'planet');

-- A fight is known by the entry that started it.
CREATE MACRO base.fight(data) AS split_part(data ->> 'fight', ':', 1)::INTEGER;

-- Each attack.
CREATE VIEW attacks (
    entry,         -- The entry.
    attacker,      -- The character or animal that attacked.
    defender,      -- The character or animal that was attacked.
    attack_die,    -- The attacker's die: 4, 6, 8, 10, 12 or 20.
    defence_die,   -- The defender's die.
    damage,        -- The attack roll less the defence roll, if that is positive.
    day,           -- The day of play.
    fight,         -- The entry that started the fight.
    weapon,        -- The weapon. Null for bare hands or an animal.
    attack_roll,   -- What the attacker rolled.
    defence_roll,  -- What the defender rolled.
    energy_roll,   -- The attacker's D10 for energy. It does not count for an animal.
    defences,      -- What raised the defence die.
    of_no_help     -- What the defender owned that did not, and why.
) AS
SELECT e.entry, attacker.name, defender.name, (data ->> 'attack_die')::INTEGER, (data ->> 'defence_die')::INTEGER,
    (data ->> 'damage')::INTEGER, e.day, base.fight(data), weapon.name, (data ->> 'attack_roll')::INTEGER,
    (data ->> 'defence_roll')::INTEGER, (data ->> 'energy_roll')::INTEGER,
    from_json(data -> 'defences', '["VARCHAR"]'), from_json(data -> 'of_no_help', '["VARCHAR"]')
FROM (FROM base.events WHERE type = 'attacked') e
JOIN base.names attacker ON attacker.id = (data ->> 'attacker')
JOIN base.names defender ON defender.id = (data ->> 'defender')
LEFT JOIN base.names weapon ON weapon.id = (data ->> 'weapon');

-- Each fight.
CREATE VIEW fights (
    fight,     -- The entry that started it.
    day,       -- The day of play.
    fighters,  -- All who took part.
    winners,   -- Those left standing after someone lost.
    losers,    -- Those who died or ran out of energy.
    attacks,   -- How many attacks were recorded one by one.
    ended_in   -- The entry that ended it, or null while it is on.
) AS
WITH steps AS (
    SELECT base.fight(data) AS fight, * FROM base.events
    WHERE type IN ('fight_started', 'fighter_joined', 'fighter_left', 'attacked', 'fight_ended')
), parts AS (
    SELECT fight, type, data, unnest(if(type = 'fight_ended', from_json(data -> 'winners', '["VARCHAR"]'),
        [data ->> 'attacker', data ->> 'defender', data ->> 'fighter'])) AS id
    FROM steps WHERE type <> 'attacked'
), people AS (
    SELECT fight, list(DISTINCT name ORDER BY name) AS fighters,
        coalesce(list(name ORDER BY name) FILTER (type = 'fight_ended'), []) AS winners,
        coalesce(list(name ORDER BY name) FILTER ((data ->> 'lost') = 'true'), []) AS losers
    FROM parts JOIN base.names USING (id) GROUP BY fight
)
SELECT fight, min(day), any_value(fighters), any_value(winners), any_value(losers),
    count(*) FILTER (type = 'attacked'), any_value(entry) FILTER (type = 'fight_ended')
FROM steps JOIN people USING (fight) GROUP BY fight;

-- Each death of a character or an animal.
CREATE VIEW deaths (
    entry,   -- The entry.
    day,     -- The day of play.
    name,    -- Who perished.
    kind,    -- character or animal.
    cause,   -- combat, accident, water, vacuum, exhaustion, or the gamemaster's word.
    killer,  -- Who struck the blow, if anyone. In a fight between two, the other.
    heir     -- Who inherited, if anyone has.
) AS
-- Older entries that tell a fight between two by its outcome do not store the killer.
WITH duels AS (
    SELECT told.entry, fighters FROM (FROM base.events WHERE type = 'fight_told') told
    JOIN fights f ON f.fight = base.fight(told.data) WHERE len(fighters) = 2
)
SELECT e.entry, e.day, n.name, n.sort, e.data ->> 'cause',
    coalesce(killer.name, if(fighters[1] = n.name, fighters[2], fighters[1])), heir.name
FROM (FROM base.events WHERE type = 'perished') e
JOIN base.names n ON n.id = (e.data ->> 'who')
LEFT JOIN duels USING (entry)
LEFT JOIN base.names killer ON killer.id = (e.data ->> 'killer')
LEFT JOIN (
    SELECT data ->> 'dead' AS id, arg_max(data ->> 'heir', place) AS heir
    FROM base.events WHERE type = 'inherited' GROUP BY 1
) will ON will.id = n.id
LEFT JOIN base.names heir ON heir.id = will.heir;

-- Every roll ever recorded, in any game, those of voided and fixed entries too.
CREATE VIEW dice (
    entry,    -- The entry that it was rolled for.
    day,      -- The day of play.
    roller,   -- Whose roll it was.
    player,   -- The player behind a character.
    purpose,  -- What it was for.
    die,      -- The die: 4, 6, 8, 10, 12 or 20.
    roll,     -- What it showed.
    source,   -- table if it was typed in, ledger if the ledger rolled it.
    voided,   -- Whether it no longer counts.
    luck      -- From 0 for the lowest roll to 1 for the highest. Fair dice average 0.5.
) AS
WITH stated AS (
    SELECT entry, stated_in, day, voided, unnest(rolls, recursive := true) FROM raw.statements
    WHERE base.is_known(stated_in) AND rolls IS NOT NULL
), rolled AS (
    SELECT entry, purpose, value, source, max(stated_in) AS stated_in, arg_max(day, stated_in) AS day,
        arg_max(die, stated_in) AS die, arg_max(roller, stated_in) AS roller,
        arg_max(voided OR NOT coalesce(used, true), stated_in) AS voided
    FROM stated GROUP BY ALL
)
SELECT r.entry, r.day, roller.name, if(roller.sort = 'player', roller.name, player.name), r.purpose, r.die, r.value,
    r.source, r.voided OR EXISTS (FROM base.restated x WHERE x.entry = r.entry AND x.stated_in > r.stated_in),
    (r.value - 1) / (r.die - 1)
FROM rolled r
LEFT JOIN base.names roller ON roller.id = r.roller
LEFT JOIN base.characters c ON c.id = r.roller
LEFT JOIN base.names player ON player.id = c.player
WHERE base.has_come(r.day);

CREATE VIEW base.played__combat AS SELECT 'battles' AS what WHERE EXISTS (FROM base.events WHERE type = 'fight_started');

CREATE VIEW base.parties__combat AS
SELECT data ->> 'fight' AS id, unnest([data ->> 'attacker', data ->> 'defender', data ->> 'fighter']) AS party
FROM event_log WHERE type IN ('fight_started', 'fighter_joined')
UNION ALL
SELECT coalesce(data ->> 'animal', data ->> 'plant'), data ->> 'player' FROM event_log WHERE type IN ('animal_placed', 'plant_placed');
