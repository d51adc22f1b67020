-- Goods as they are read aloud: 1 plate, or Rover.
CREATE MACRO base.some(quantity, name, sort) AS
if(sort NOT IN ('kind', 'share') AND quantity = 1, name, base.spoken(quantity) || ' ' || name);

CREATE VIEW base.goods AS
SELECT p.*, coalesce(i.name, p.item) AS item_name, coalesce(i.sort, 'money') AS item_sort,
    base.some(abs(p.amount), coalesce(i.name, p.item), i.sort) AS spoken
FROM base.postings p LEFT JOIN base.names i ON i.id = p.item WHERE p.book = 'goods';

-- Who owns what now. Money is an item, and there are no rows for nothing.
CREATE VIEW ownership (
    owner,       -- The owner's name.
    owner_kind,  -- character, entity, or player (who own animals and plants).
    item,        -- money, a kind of piece, a named thing, or an entity's shares.
    quantity,    -- How many. It is negative only after a flagged breach.
    item_kind    -- money, kind, building, thing, animal, plant or share.
) AS
SELECT o.name, o.sort, coalesce(i.name, b.item), b.amount, coalesce(i.sort, 'money')
FROM base.balances b
JOIN base.names o ON o.id = b.subject AND o.sort IN ('character', 'entity', 'player')
LEFT JOIN base.names i ON i.id = b.item
WHERE b.book = 'goods';

-- The part numbers that find kinds of piece. A kind may have several.
CREATE VIEW part_numbers (
    kind,        -- The kind's name.
    part_number  -- The number, as its catalogue or inventory gave it.
) AS
SELECT n.name, data ->> 'number'
FROM base.events e JOIN base.names n ON n.id = (data ->> 'kind')
WHERE type = 'kind_numbered';

-- What is left in each mine, for the kinds that it was stocked with. It is unlimited in all others.
CREATE VIEW mine_stock (
    planet,   -- Whose mine it is.
    item,     -- money, a kind of piece, or a species.
    quantity  -- How many are left.
) AS
SELECT subject, item, sum(amount) FROM postings WHERE book = 'stock' GROUP BY ALL;

-- All that was mined, a row for each item of each entry.
CREATE VIEW mining (
    entry,      -- The entry.
    day,        -- The day of play.
    character,  -- The miner.
    planet,     -- Whose mine it came from.
    item,       -- money, or a kind of piece.
    quantity,   -- How many.
    owner       -- Who got it: the miner, or the entity that it was mined for.
) AS
SELECT g.entry, g.day, c.name, planet.name, g.item_name, g.amount, owner.name
FROM base.goods g
JOIN base.events e ON e.entry = g.entry AND e.type = 'mined'
JOIN base.names c ON c.id = (e.data ->> 'miner')
JOIN base.names owner ON owner.id = g.subject
JOIN base.names planet ON planet.id = (e.data ->> 'planet')
WHERE g.type = 'mined' AND g.amount > 0;

-- Each act of building, manufacturing, editing or dismantling.
CREATE VIEW manufactures (
    entry,     -- The entry.
    day,       -- The day of play.
    action,    -- built, manufactured, edited or dismantled.
    maker,     -- The character who did the work.
    thing,     -- The building or thing.
    workshop,  -- The building that the work was done in, if it needed one.
    parts,     -- The pieces that went into it, in words.
    pieces     -- How many pieces went in, less those that came out.
) AS
SELECT e.entry, e.day, e.type, maker.name, thing.name, workshop.name,
    string_agg(g.spoken, ', ' ORDER BY g.item_name) FILTER (g.amount > 0), coalesce(sum(g.amount), 0)::BIGINT
FROM (FROM base.events WHERE type IN ('built', 'manufactured', 'edited', 'dismantled')) e
JOIN base.names maker ON maker.id = (e.data ->> 'maker')
JOIN base.names thing ON thing.id = (e.data ->> 'thing')
LEFT JOIN base.names workshop ON workshop.id = (e.data ->> 'workshop')
LEFT JOIN base.goods g ON g.entry = e.entry AND g.subject = thing.id
GROUP BY ALL;

CREATE VIEW base.things AS
SELECT data ->> 'thing' AS id, arg_min(data ->> 'maker', place) AS maker, any_value(data ->> 'planet') AS planet,
    arg_min(entry, place) AS entry, min(day) AS day, any_value(data ->> 'role') AS role,
    arg_max((data ->> 'tall')::BOOLEAN, place) AS tall,
    arg_max((data ->> 'enclosed')::BOOLEAN, place) AS enclosed,
    arg_max((data ->> 'door')::BOOLEAN, place) AS door
FROM base.events WHERE type IN ('built', 'manufactured', 'edited') GROUP BY 1;

-- Every building and manufactured thing there has been.
CREATE VIEW things (
    name,      -- Its name.
    kind,      -- building or thing.
    owner,     -- Who owns it, or what it is a part of. Null once it has left the game.
    maker,     -- The character who made it.
    made_day,  -- The day on which it was made.
    planet,    -- Where a building stands.
    tall,      -- Whether a building is taller than a character.
    enclosed,  -- Whether a building is completely enclosed.
    door,      -- Whether a building has a moveable door.
    acts_as    -- Its role in the rules, if it has one.
) AS
SELECT n.name, n.sort, owner.name, maker.name, t.day, planet.name,
    if(n.sort = 'building', t.tall, NULL), if(n.sort = 'building', t.enclosed, NULL),
    if(n.sort = 'building', t.door, NULL), t.role
FROM base.things t
JOIN base.names n USING (id)
JOIN base.names maker ON maker.id = t.maker
LEFT JOIN base.names planet ON planet.id = t.planet
LEFT JOIN (
    SELECT b.item, min(o.name) AS name FROM base.balances b JOIN base.names o ON o.id = b.subject
    WHERE b.book = 'goods' AND b.amount > 0 GROUP BY b.item
) owner ON owner.item = t.id;

CREATE VIEW base.trades AS
WITH deals AS (FROM base.events WHERE type IN ('traded', 'paid', 'given')),
sides AS (
    SELECT entry, day, place, type, data ->> 'giver' AS giver, data ->> 'receiver' AS receiver,
        from_json(data -> 'gives', '"MAP(VARCHAR, BIGINT)"') AS goods
    FROM deals
    UNION ALL
    SELECT entry, day, place, type, data ->> 'receiver', data ->> 'giver',
        from_json(data -> 'gets', '"MAP(VARCHAR, BIGINT)"')
    FROM deals WHERE type = 'traded'
)
SELECT * EXCLUDE (count), if(item = 'money', base.hundredths(count), count)::DECIMAL(18, 2) AS quantity
FROM (SELECT * EXCLUDE (goods), unnest(map_keys(goods)) AS item, unnest(map_values(goods)) AS count FROM sides);

-- Trades, payments and gifts, a row for each item that changed hands.
CREATE VIEW trades (
    entry,     -- The entry. Both sides of a trade share it.
    day,       -- The day of play.
    kind,      -- trade, payment or gift.
    giver,     -- Who handed the item over.
    receiver,  -- Who got it.
    item,      -- money, a kind of piece, or a named thing.
    quantity   -- How many.
) AS
SELECT t.entry, t.day, CASE t.type WHEN 'traded' THEN 'trade' WHEN 'paid' THEN 'payment' ELSE 'gift' END,
    giver.name, receiver.name, coalesce(i.name, t.item), t.quantity
FROM base.trades t
JOIN base.names giver ON giver.id = t.giver
JOIN base.names receiver ON receiver.id = t.receiver
LEFT JOIN base.names i ON i.id = t.item;

CREATE VIEW base.borrowings AS
SELECT p.entry, p.day, p.place, p.n, if(p.type = 'borrowing_passed_on', 'inherited', replace(p.type, 'goods_', '')) AS action,
    e.data ->> 'lender' AS lender, p.subject AS borrower, p.item, p.amount AS quantity, e.data ->> 'terms' AS terms
FROM (FROM base.postings WHERE book = 'borrowed') p
JOIN (FROM base.events WHERE type IN ('goods_lent', 'goods_returned', 'goods_waived', 'borrowing_passed_on')) e
    USING (entry, n);

-- What was still out at a place in play, and the entries that had lent it since none was.
CREATE MACRO base.borrowed_at(then_) AS TABLE
WITH running AS (
    SELECT *, sum(quantity) OVER (PARTITION BY lender, borrower, item ORDER BY place, n) AS owed
    FROM base.borrowings WHERE place <= then_
), uncleared AS (
    FROM running QUALIFY min(owed) OVER (PARTITION BY lender, borrower, item ORDER BY place DESC, n DESC) > 0
), sums AS (
    SELECT lender, borrower, item, sum(quantity) AS quantity,
        list(entry ORDER BY place) FILTER (quantity > 0) AS lent_in,
        coalesce(list(entry) FILTER (quantity > 0 AND action = 'inherited'), []) AS inherited_in,
        coalesce(list(terms ORDER BY place) FILTER (terms IS NOT NULL), []) AS terms
    FROM uncleared GROUP BY ALL
)
SELECT s.lender AS lender_id, s.borrower AS borrower_id, s.item AS item_id, lender.name AS lender,
    borrower.name AS borrower, coalesce(i.name, s.item) AS item, coalesce(i.sort, 'money') AS item_kind,
    quantity, lent_in, inherited_in, terms, base.some(quantity, coalesce(i.name, s.item), i.sort) AS spoken
FROM sums s JOIN base.names lender ON lender.id = s.lender JOIN base.names borrower ON borrower.id = s.borrower
LEFT JOIN base.names i ON i.id = s.item;

CREATE VIEW base.borrowed AS FROM base.borrowed_at('~');

-- Each change in what one borrower owes one lender in goods.
CREATE VIEW borrowings (
    entry,     -- The entry.
    day,       -- The day of play.
    action,    -- lent, returned, waived or inherited.
    lender,    -- Who lent the goods.
    borrower,  -- Who owes them.
    item,      -- A kind of piece, a named thing, shares, or money that was lent along with goods.
    quantity,  -- How many more are owed. It is negative for fewer.
    place      -- Sorts in order of play.
) AS
SELECT b.entry, b.day, b.action, lender.name, borrower.name, coalesce(i.name, b.item), b.quantity, b.place
FROM base.borrowings b JOIN base.names lender ON lender.id = b.lender JOIN base.names borrower ON borrower.id = b.borrower
LEFT JOIN base.names i ON i.id = b.item;

-- The goods that have been lent, and are still out.
CREATE VIEW borrowed_goods (
    lender,    -- Who lent them.
    borrower,  -- Who owes them back.
    item,      -- What they are.
    quantity   -- How many.
) AS
SELECT lender, borrower, item, quantity FROM base.borrowed;
