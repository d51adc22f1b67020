CREATE VIEW base.appointments AS
SELECT entry, day, place, data ->> 'entity' AS id, from_json(data -> 'executives', '["VARCHAR"]') AS executives,
    (data ->> 'council')::BOOLEAN AS council, data ->> 'arrangement' AS arrangement,
    coalesce(lead(place) OVER (PARTITION BY data ->> 'entity' ORDER BY place), '~') AS until
FROM base.events WHERE type = 'executive_appointed';

CREATE VIEW base.closings AS
SELECT data ->> 'entity' AS id, entry AS closed_in, day AS closed_day FROM base.events WHERE type = 'entity_closed';

-- An appointment is vacant when all of its executives have perished or been closed.
CREATE VIEW base.executives AS
WITH seats AS (SELECT entry, unnest(executives) AS id FROM base.appointments),
filled AS (
    SELECT s.entry, string_agg(n.name, ', ' ORDER BY n.name) AS names, any_value(n.sort) AS sort,
        bool_and(coalesce(NOT c.alive, closed_in IS NOT NULL)) AS vacant,
        max(coalesce(c.died_in, closed_in)) AS died_in, max(coalesce(c.died_day, closed_day)) AS died_day
    FROM seats s JOIN base.names n USING (id) LEFT JOIN base.characters c USING (id)
    LEFT JOIN base.closings USING (id) GROUP BY s.entry
)
SELECT a.*, coalesce(a.arrangement, f.names) AS executive,
    CASE WHEN a.council THEN 'council' ELSE coalesce(f.sort, 'arrangement') END AS kind,
    coalesce(f.vacant AND closed_in IS NULL, false) AS vacant, f.died_in, f.died_day, closed_in
FROM base.appointments a LEFT JOIN filled f USING (entry) LEFT JOIN base.closings USING (id);

-- Each entity, and who runs it now.
CREATE VIEW entities (
    name,            -- The entity's name.
    executive,       -- A name, a council's names, or the words of an arrangement.
    vacant,          -- Whether its executive has perished (for a council, every member).
    executive_kind,  -- character, entity, council or arrangement.
    money,           -- The money that it holds.
    closed_in        -- The entry that closed it, if one has.
) AS
SELECT n.name, e.executive, e.vacant, e.kind, coalesce(m.amount, 0), e.closed_in
FROM base.executives e JOIN base.names n USING (id)
LEFT JOIN (FROM base.balances WHERE book = 'goods' AND item = 'money') m ON m.subject = e.id
WHERE e.until = '~';

-- The players whose living characters run each entity, through any chain of entities.
CREATE VIEW entity_control (
    entity,  -- The entity.
    player   -- A player who controls it, alone or on a council.
) AS
WITH RECURSIVE seats AS (
    SELECT id AS entity, unnest(executives) AS executive FROM base.appointments ANTI JOIN base.closings USING (id)
    WHERE until = '~'
), chain AS (
    FROM seats
    UNION
    SELECT chain.entity, seats.executive FROM chain JOIN seats ON seats.entity = chain.executive
)
SELECT DISTINCT e.name, p.name
FROM chain JOIN base.characters c ON c.id = chain.executive AND c.alive
JOIN base.names e ON e.id = chain.entity
JOIN base.names p ON p.id = c.player;

-- Who holds each entity's shares now.
CREATE VIEW shareholders (
    entity,   -- The entity.
    holder,   -- A character, or another entity.
    shares,   -- How many they hold.
    percent   -- Their part of all its shares, to two decimals.
) AS
SELECT entity.name, holder.name, b.amount::BIGINT,
    base.hundredths((20000 * b.amount::HUGEINT + sum(b.amount::HUGEINT) OVER its) // (2 * sum(b.amount::HUGEINT) OVER its))
FROM base.balances b
JOIN base.names entity ON b.item = entity.id || ':share'
JOIN base.names holder ON holder.id = b.subject AND holder.id <> entity.id
WHERE b.book = 'goods' AND b.amount > 0 WINDOW its AS (PARTITION BY b.item);

-- Each shareholder's part of each dividend, the last one at a closing included.
CREATE VIEW dividends (
    entry,     -- The entry.
    day,       -- The day of play.
    entity,    -- Who paid it.
    holder,    -- Who was paid.
    shares,    -- The shares that they held then.
    issued,    -- All the shares that there were.
    declared,  -- The whole dividend.
    amount     -- Their part of it, rounded down. At a closing, the largest holder has the remainder too.
) AS
SELECT e.entry, e.day, entity.name, holder.name, (data ->> 'shares')::BIGINT, (data ->> 'issued')::BIGINT,
    base.hundredths(data ->> 'declared'), p.amount
FROM (FROM base.events WHERE type = 'dividend_paid') e
JOIN base.postings p ON p.entry = e.entry AND p.n = e.n AND p.amount > 0
JOIN base.names entity ON entity.id = (data ->> 'entity') JOIN base.names holder ON holder.id = p.subject;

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

CREATE VIEW base.parties__entities AS SELECT DISTINCT id || ':share' AS id, id AS party FROM raw.names WHERE sort = 'entity';
