-- Each trade of only one item for only money.
CREATE VIEW base.sales AS
WITH deals AS (
    SELECT entry, day, place, unnest(from_json(data, '{"giver": "VARCHAR", "receiver": "VARCHAR",
        "gives": "MAP(VARCHAR, BIGINT)", "gets": "MAP(VARCHAR, BIGINT)"}'))
    FROM base.events WHERE type = 'traded'
), sides AS (
    SELECT *, gets['money'] IS NOT NULL AS is_given, map_entries(if(is_given, gives, gets))[1] AS sold FROM deals
    WHERE cardinality(gives) = 1 AND cardinality(gets) = 1 AND (gives['money'] IS NULL) <> (gets['money'] IS NULL)
)
SELECT entry, day, place, if(is_given, giver, receiver) AS seller, if(is_given, receiver, giver) AS buyer, sold.key AS item,
    sold.value AS quantity, base.hundredths(coalesce(gives['money'], gets['money'])) AS money
FROM sides;

CREATE VIEW base.prices AS
SELECT day, item, sum(quantity) AS quantity, sum(money) AS money, count(*) AS sales FROM base.sales GROUP BY day, item;

-- What each item sold for, on each day with a sale of only that for only money. A price holds until the next.
CREATE VIEW prices (
    day,       -- The day of play.
    item,      -- A kind of piece, a named thing, or shares.
    quantity,  -- How many were sold.
    price,     -- The money over the quantity.
    money,     -- All that was paid.
    sales      -- How many sales it rests on.
) AS
SELECT day, name, quantity, money / quantity, money, sales FROM base.prices JOIN base.names ON id = item;

-- Each change to what someone is worth, but for goods. Its part is money, or a claim or debt of one sort.
CREATE VIEW base.flows AS
WITH moves AS MATERIALIZED (
    FROM base.postings WHERE book IN ('debt', 'bills', 'savings') OR (book = 'goods' AND item = 'money')
), loans AS (
    SELECT entry, day, n, type, item, type = 'loan_passed_on' AS is_passed_on,
        if(is_passed_on, sum(amount) OVER so_far, amount) AS amount,
        last_value(sides IGNORE NULLS) OVER so_far AS now, lag(sides IGNORE NULLS) OVER so_far AS was
    FROM (
        SELECT entry, day, place, n, type, subject AS loan, item, amount, NULL AS sides FROM moves WHERE book = 'debt'
        UNION ALL SELECT entry, day, place, n, type, data ->> 'loan', NULL, 0, [data ->> 'lender', data ->> 'debtor']
        FROM base.events WHERE type IN ('loan_signed', 'loan_passed_on')
    ) WINDOW so_far AS (PARTITION BY loan ORDER BY place, n, item NULLS FIRST ROWS UNBOUNDED PRECEDING)
), claims AS (
    SELECT entry, day, n, type, item, 'loans' AS book, now[1] AS creditor, now[2] AS debtor, amount FROM loans
    UNION ALL SELECT entry, day, n, type, item, 'loans', was[1], was[2], -amount FROM loans WHERE is_passed_on
    UNION ALL SELECT entry, day, n, type, NULL, book, if(book = 'bills', item, subject), if(book = 'bills', subject, item), amount
    FROM moves WHERE book IN ('bills', 'savings')
)
SELECT entry, day, n, type, NULL AS item, subject AS owner, 'money' AS part, sum(amount) AS amount
FROM moves WHERE book = 'goods' AND type <> 'mined' AND subject NOT IN ('the bin', 'the gamemaster')
GROUP BY ALL HAVING sum(amount) <> 0
UNION ALL SELECT entry, day, n, type, NULL, subject, 'money', amount FROM moves WHERE type = 'mined' AND amount > 0
UNION ALL SELECT entry, day, n, type, item, unnest([creditor, debtor]), unnest([book, book || ' owed']), unnest([amount, -amount])
FROM claims WHERE amount <> 0;

-- What a flow was for. Moving money into a claim, or out of one, adds up to nothing under one category.
CREATE MACRO base.category(type, item, amount, purpose) AS CASE
    WHEN item IN ('interest', 'fees') OR type = 'interest_earned' THEN 'interest'
    WHEN type LIKE '%\_forgiven' ESCAPE '\' THEN 'forgiven'
    WHEN type = 'inherited' OR type LIKE '%passed_on' THEN 'inheritance'
    WHEN type IN ('bill_made', 'bill_paid') THEN purpose
    WHEN type LIKE 'loan%' OR type IN ('goods_lent', 'goods_returned') THEN 'loan'
    WHEN type IN ('paid', 'given') THEN 'payment'
    WHEN type IN ('deposited', 'withdrawn') THEN 'savings'
    WHEN type IN ('adjusted', 'counted', 'pieces_removed') THEN 'gamemaster'
    ELSE CASE type WHEN 'mined' THEN 'mining' WHEN 'traded' THEN 'trade' WHEN 'claim_paid' THEN 'claim'
        WHEN 'dividend_paid' THEN 'dividend' WHEN 'money_converted' THEN 'conversion'
        ELSE if(amount < 0, 'lost', 'gamemaster') END
    END;

-- Plain payments between an entity and one who has run it or held its shares. Those are not its earnings.
CREATE VIEW base.capital AS
WITH insiders AS (
    SELECT data ->> 'entity' AS entity, unnest(from_json(data -> 'executives', '["VARCHAR"]')) AS insider
    FROM base.events WHERE type = 'executive_appointed'
    UNION SELECT item[:-7], subject FROM base.postings WHERE book = 'goods' AND item LIKE '%:share'
)
SELECT entry, n FROM (
    SELECT entry, n, unnest([data ->> 'giver', data ->> 'receiver']) AS entity,
        unnest([data ->> 'receiver', data ->> 'giver']) AS insider
    FROM base.events WHERE type IN ('paid', 'given')
) SEMI JOIN insiders USING (entity, insider);

CREATE VIEW base.sorted_flows AS
SELECT f.*, base.category(type, item, amount, purpose) AS category
FROM base.flows f LEFT JOIN (
    SELECT entry, n, data ->> '$.bill.purpose' AS purpose FROM base.events WHERE type IN ('bill_made', 'bill_paid')
) USING (entry, n);

-- Each change to each owner's money, by what it was for. An owner's amounts add up to their money.
CREATE VIEW cash_flow (
    entry,     -- The entry.
    day,       -- The day of play.
    who,       -- A character or an entity.
    category,  -- mining, trade, payment, wage, rent, premium, claim, allowance, tax, loan, savings, dividend, conversion, inheritance, lost or gamemaster.
    amount     -- What came in, or below 0 what went out.
) AS
SELECT entry, day, name, category, amount FROM base.sorted_flows JOIN base.names ON id = owner
WHERE part = 'money' AND sort IN ('character', 'entity');

-- Everyone on each day since they began, and the player whose net worth includes theirs.
CREATE VIEW base.roll AS
WITH RECURSIVE facts AS MATERIALIZED (
    SELECT day, place, type, data, coalesce(data ->> 'character', data ->> 'player', data ->> 'entity', data ->> '$.tax.entity') AS id
    FROM base.events WHERE type IN ('day_opened', 'player_joined', 'character_created', 'executive_appointed', 'shares_issued', 'tax_set')
), members AS MATERIALIZED (
    SELECT unnest(range(min(day), (SELECT max(day) + 1 FROM facts)))::INTEGER AS day, id, any_value(data ->> 'player') AS player,
        CASE any_value(type) WHEN 'player_joined' THEN 'player' WHEN 'character_created' THEN 'character' ELSE 'entity' END AS kind
    FROM facts WHERE type IN ('player_joined', 'character_created', 'executive_appointed') GROUP BY id
), seats AS MATERIALIZED (
    SELECT m.day, m.id, unnest(from_json(a.data -> 'executives', '["VARCHAR"]')) AS executive
    FROM members m ASOF JOIN (
        SELECT day, id, arg_max(data, place) AS data FROM facts WHERE type = 'executive_appointed' GROUP BY ALL
    ) a USING (id, day)
), chain AS (
    FROM seats UNION SELECT c.day, c.id, s.executive FROM chain c JOIN seats s ON s.id = c.executive AND s.day = c.day
), deaths AS (
    SELECT subject AS executive, max(day) AS died FROM base.postings WHERE book = 'health' GROUP BY subject HAVING sum(amount) <= 0
), sole AS (
    SELECT c.day, c.id, min(m.player) AS player FROM chain c JOIN members m ON m.id = c.executive AND m.day = c.day
    LEFT JOIN deaths USING (executive) WHERE coalesce(c.day < died, true) GROUP BY ALL HAVING count(DISTINCT m.player) = 1
), shared AS (
    SELECT id, day AS since, type = 'shares_issued' OR (data ->> '$.tax.rate') <> '0' AS holds,
        lead(day) OVER (PARTITION BY id, data ->> '$.tax.base' ORDER BY place) AS until
    FROM facts WHERE type IN ('shares_issued', 'tax_set')
)
SELECT m.day, m.id, kind, coalesce(m.player, s.player) AS player FROM members m LEFT JOIN (
    FROM sole ANTI JOIN shared t ON t.id = sole.id AND holds AND sole.day >= since AND sole.day < coalesce(until, sole.day + 1)
) s USING (day, id);

-- All that each has and owes at each day's end. Goods that have no price have no value.
CREATE VIEW base.worth_lines AS
WITH RECURSIVE roll AS MATERIALIZED (FROM base.roll), changes AS (
    SELECT day, owner, part, '' AS item, amount FROM base.flows
    UNION ALL SELECT day, subject, 'goods', item, amount FROM base.postings
    WHERE book = 'goods' AND item <> 'money' AND subject NOT IN ('the bin', 'the gamemaster') AND (type <> 'mined' OR amount > 0)
    -- What is lent counts for the lender. Animals and plants are kept by players.
    UNION ALL SELECT b.day, if(i.sort IN ('animal', 'plant') AND r.kind = 'character', r.player, owner), 'goods', item, amount
    FROM (SELECT day, item, unnest([lender, borrower]) AS owner, unnest([quantity, -quantity]) AS amount FROM base.borrowings) b
    JOIN roll r ON r.id = owner AND r.day = b.day LEFT JOIN base.names i ON i.id = item
), spans AS (
    SELECT day, owner, part, item, sum(sum(amount)) OVER by_day AS quantity, lead(day) OVER by_day AS until
    FROM changes GROUP BY day, owner, part, item WINDOW by_day AS (PARTITION BY owner, part, item ORDER BY day)
), held AS MATERIALIZED (
    SELECT h.*, if(item IN ('', 'money'), 1, p.money / p.quantity) AS price FROM (
        SELECT unnest(range(day, coalesce(until, (SELECT max(day) + 1 FROM roll))))::INTEGER AS day, owner, part, item, quantity
        FROM spans WHERE quantity <> 0
    ) h ASOF LEFT JOIN base.prices p USING (item, day)
), pieces AS (
    -- A thing that was never sold is worth its pieces, however deep they lie.
    SELECT day, owner, part, item, quantity, item AS piece, quantity::DOUBLE AS count, price, 0 AS depth
    FROM held SEMI JOIN roll ON roll.id = owner AND roll.day = held.day
    UNION ALL SELECT p.day, p.owner, p.part, p.item, p.quantity, h.item, p.count * h.quantity, h.price, depth + 1
    FROM pieces p JOIN held h ON h.owner = p.piece AND h.day = p.day WHERE p.price IS NULL AND depth < 50
), lines AS MATERIALIZED (
    SELECT day, owner, part, item, quantity, if(item = '', quantity, sum(round(count * price, 2)::DECIMAL(38, 2))) AS value
    FROM pieces GROUP BY day, owner, part, item, quantity
), firms AS (
    SELECT day, if(is_worth, owner || ':share', item) AS item, greatest(sum(value) FILTER (is_worth), 0) AS worth,
        sum(quantity) FILTER (NOT is_worth) AS issued
    FROM lines, (VALUES (true), (false)) AS _(is_worth) WHERE is_worth OR item LIKE '%:share' GROUP BY ALL HAVING issued > 0
)
SELECT r.day, r.id, r.kind, r.player, if(f.item IS NULL, part, 'shares') AS part, l.item, quantity,
    if(f.item IS NOT NULL AND kind = 'character', round(worth::DOUBLE * quantity / issued, 2)::DECIMAL(38, 2), value) AS value
FROM roll r LEFT JOIN lines l ON l.owner = r.id AND l.day = r.day LEFT JOIN firms f ON f.item = l.item AND f.day = l.day;

CREATE VIEW base.worth AS
SELECT day, who AS id, if(who = id, kind, 'player') AS kind,
    coalesce(sum(value) FILTER (part = 'money'), 0) AS money, coalesce(sum(value) FILTER (part = 'savings'), 0) AS savings,
    coalesce(sum(value) FILTER (part IN ('loans', 'bills')), 0) AS owed_to,
    -coalesce(sum(value) FILTER (part LIKE '% owed'), 0) AS owed_by,
    coalesce(sum(value) FILTER (part IN ('goods', 'shares')), 0) AS goods, coalesce(sum(value), 0) AS net_worth,
    -coalesce(sum(value) FILTER (part = 'savings owed'), 0) AS deposits
FROM (SELECT *, unnest(list_distinct([id, player])) AS who FROM base.worth_lines) GROUP BY 1, 2, 3;

-- What each character, entity and player is worth at each day's end. A player's includes their characters',
-- and that of each entity with no shares and no tax that they alone control.
CREATE VIEW net_worth (
    day,       -- The day of play. Day 0 is set-up.
    who,       -- The name.
    kind,      -- character, entity or player.
    money,     -- The money that they hold.
    savings,   -- What they have in banks.
    owed_to,   -- What they are owed on loans and unpaid bills.
    owed_by,   -- What they owe on loans, unpaid bills and savers' deposits.
    goods,     -- Goods at their prices, with lent ones the lender's. A character's shares are their part of the entity's worth.
    net_worth  -- Money, savings, what they are owed and goods, less what they owe.
) AS
SELECT day, name, kind, money, savings, owed_to, owed_by, goods, net_worth FROM base.worth JOIN base.names USING (id);

CREATE VIEW base.price_index AS
WITH prices AS MATERIALIZED (SELECT p.*, sort FROM base.prices p JOIN base.names ON id = item), kinds AS (
    SELECT day, money / quantity AS price, lag(price) OVER by_day AS was, money, sum(money) OVER by_day AS paid
    FROM prices WHERE sort = 'kind' WINDOW by_day AS (PARTITION BY item ORDER BY day)
), days AS (
    -- A kind that was not sold today has the same price as yesterday, so it adds only to the weights.
    SELECT day, coalesce(sum(paid * (price / was - 1)), 0) AS rise,
        sum(sum(money)) OVER (ORDER BY day) - coalesce(sum(money) FILTER (was IS NULL), 0) AS weights
    FROM kinds GROUP BY day
    UNION ALL SELECT min(day), 0, 0 FROM prices HAVING count(*) > 0
)
SELECT day, round(100 * product(product(1 + if(weights > 0, rise / weights, 0))) OVER (ORDER BY day), 9) AS price_index
FROM days GROUP BY day;

-- The money that entered, left and was paid for goods on each day.
CREATE VIEW base.circulation AS
SELECT day, sum(greatest(-amount, 0)) FILTER (type <> 'traded') AS created,
    sum(greatest(amount, 0)) FILTER (type <> 'traded') AS destroyed, sum(abs(amount)) FILTER (type = 'traded') AS traded
FROM (
    -- In a trade this follows one side. Otherwise it follows the mines, the bin and the gamemaster.
    SELECT day, type, if(type = 'traded', sum(greatest(net, 0)), sum(net)) AS amount FROM (
        SELECT day, entry, n, type, sum(amount) AS net FROM base.postings LEFT JOIN base.names ON id = subject
        WHERE book = 'goods' AND item = 'money' AND (type = 'traded' OR coalesce(sort, 'planet') = 'planet')
        GROUP BY day, entry, n, type, subject
    ) GROUP BY day, entry, n, type
) GROUP BY day;

CREATE VIEW base.economy AS
WITH worth AS (
    SELECT w.*, kind = 'player' AND r.id IS NULL AS is_playing, if(is_playing, greatest(net_worth, 0), NULL)::DOUBLE AS wealth,
        row_number() OVER (PARTITION BY w.day, is_playing ORDER BY net_worth) AS nth
    FROM base.worth w LEFT JOIN base.retirements r ON r.id = w.id AND w.day >= since AND w.day < coalesce(until, w.day + 1)
)
SELECT day, coalesce(sum(money) FILTER (kind <> 'player'), 0) AS money, coalesce(sum(owed_to) FILTER (kind <> 'player'), 0) AS debt,
    coalesce(sum(savings) FILTER (kind <> 'player'), 0) AS savings,
    -- In order of wealth, this is the sum of the differences of all pairs, without making the pairs.
    round((2 * sum(nth * wealth) / nullif(sum(wealth), 0) - count(wealth) - 1) / count(wealth), 12) AS gini,
    coalesce(list((id, net_worth)) FILTER (is_playing), []) AS players,
    coalesce(list((id, net_worth, money, deposits)) FILTER (kind = 'entity'), []) AS entities
FROM worth GROUP BY day;

-- The whole economy at each day's end.
CREATE VIEW economy (
    day,          -- The day of play. Day 0 is set-up.
    money,        -- All the money in the game.
    created,      -- What entered that day, from mines and the gamemaster.
    destroyed,    -- What left that day: converted, lost or taken out.
    traded,       -- The money paid for goods that day.
    debt,         -- All that is owed on loans and unpaid bills.
    gini,         -- The inequality of the players' net worth, from 0 to nearly 1. Null while nobody has anything.
    price_index,  -- 100 on the first day with a price, and chained from there. Null before it.
    savings       -- All that is in banks.
) AS
SELECT e.day, money, coalesce(created, 0), coalesce(destroyed, 0), coalesce(traded, 0), debt, gini, price_index, savings
FROM base.economy e LEFT JOIN base.circulation USING (day) ASOF LEFT JOIN base.price_index i ON i.day <= e.day;
