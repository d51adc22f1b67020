CREATE VIEW base.appointments AS
SELECT entry, day, place, data ->> 'entity' AS id, from_json(data -> 'executives', '["VARCHAR"]') AS executives,
    (data ->> 'council')::BOOLEAN AS council, data ->> 'arrangement' AS arrangement,
    coalesce(lead(place) OVER (PARTITION BY data ->> 'entity' ORDER BY place), '~') AS until
FROM base.events WHERE type = 'executive_appointed';

-- An appointment is vacant when all of its executives are characters who have perished.
CREATE VIEW base.executives AS
WITH seats AS (SELECT entry, unnest(executives) AS id FROM base.appointments),
filled AS (
    SELECT s.entry, string_agg(n.name, ', ' ORDER BY n.name) AS names, any_value(n.sort) AS sort,
        bool_and(coalesce(NOT c.alive, false)) AS vacant, max(c.died_in) AS died_in, max(c.died_day) AS died_day
    FROM seats s JOIN base.names n USING (id) LEFT JOIN base.characters c USING (id) GROUP BY s.entry
)
SELECT a.*, coalesce(a.arrangement, f.names) AS executive,
    CASE WHEN a.council THEN 'council' ELSE coalesce(f.sort, 'arrangement') END AS kind,
    coalesce(f.vacant, false) AS vacant, f.died_in, f.died_day
FROM base.appointments a LEFT JOIN filled f USING (entry);

-- Each entity, and who runs it now.
CREATE VIEW entities (
    name,            -- The entity's name.
    executive,       -- A name, a council's names, or the words of an arrangement.
    vacant,          -- Whether its executive has perished (for a council, every member).
    executive_kind,  -- character, entity, council or arrangement.
    money            -- The money that it holds.
) AS
SELECT n.name, e.executive, e.vacant, e.kind, coalesce(m.amount, 0)
FROM base.executives e JOIN base.names n USING (id)
LEFT JOIN (FROM base.balances WHERE book = 'goods' AND item = 'money') m ON m.subject = e.id
WHERE e.until = '~';

-- The players whose living characters run each entity, through any chain of entities.
CREATE VIEW entity_control (
    entity,  -- The entity.
    player   -- A player who controls it, alone or on a council.
) AS
WITH RECURSIVE seats AS (
    SELECT id AS entity, unnest(executives) AS executive FROM base.appointments WHERE until = '~'
), chain AS (
    FROM seats
    UNION
    SELECT chain.entity, seats.executive FROM chain JOIN seats ON seats.entity = chain.executive
)
SELECT DISTINCT e.name, p.name
FROM chain JOIN base.characters c ON c.id = chain.executive AND c.alive
JOIN base.names e ON e.id = chain.entity
JOIN base.names p ON p.id = c.player;

-- Every breach that stands, and every entity that is vacant.
CREATE VIEW flags (
    entry,   -- The entry that breaks the rule.
    rule,    -- The rule's id.
    reason,  -- Why it was let stand.
    day,     -- The day of play.
    detail   -- The breach, in words.
) AS
SELECT entry, flag.rule, flag.reason, day, flag.detail
FROM (SELECT entry, day, unnest(flags) AS flag FROM base.statements)
UNION ALL
SELECT e.died_in, 'vacant', 'flagged by the ledger', e.died_day, n.name || ' has no living executive.'
FROM base.executives e JOIN base.names n USING (id) WHERE e.until = '~' AND e.vacant;
