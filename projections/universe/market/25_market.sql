CREATE VIEW base.listings AS
WITH offers AS (
    SELECT entry, day, place, type, data ->> 'seller' AS seller, data ->> 'item' AS item, i.name AS item_name,
        i.sort IN ('building', 'thing', 'animal') AS is_single,
        base.hundredths(data ->> 'price') AS price, (data ->> 'limit')::BIGINT AS most
    FROM (FROM base.events WHERE type IN ('listed', 'unlisted')) e JOIN base.names i ON i.id = (data ->> 'item')
    QUALIFY place = max(place) OVER (PARTITION BY item, if(is_single, '', seller))
), sales AS (
    SELECT place, data ->> 'seller' AS seller, data ->> 'item' AS item, (data ->> 'quantity')::BIGINT AS quantity
    FROM base.events WHERE type = 'bought'
)
SELECT o.entry, o.day, o.seller, o.item, o.item_name, o.price,
    if(most IS NULL, NULL, greatest(most - coalesce(sum(s.quantity), 0), 0))::BIGINT AS remaining
FROM offers o LEFT JOIN sales s ON s.seller = o.seller AND s.item = o.item AND s.place > o.place
WHERE o.type = 'listed' AND o.seller NOT IN (SELECT id FROM base.characters WHERE NOT alive)
    AND NOT (is_single AND EXISTS (FROM base.postings p WHERE book = 'goods' AND p.item = o.item AND p.place > o.place))
GROUP BY o.entry, o.day, o.seller, o.item, o.item_name, o.price, most;

-- What is listed for sale now. Nothing is set aside, so the seller may have fewer.
CREATE VIEW listings (
    seller,     -- Who sells.
    item,       -- A kind of piece, a named thing, or shares.
    price,      -- The money for each one.
    remaining,  -- How many more its limit allows. Null with no limit.
    entry,      -- The entry that listed it.
    day         -- The day on which it was listed.
) AS
SELECT n.name, item_name, price, remaining, entry, day FROM base.listings l JOIN base.names n ON n.id = l.seller;

CREATE VIEW base.auctions AS
WITH opened AS (
    SELECT entry, day, data ->> 'auction' AS id, data ->> 'seller' AS seller, base.hundredths(data ->> 'reserve') AS reserve,
        from_json(data -> 'lot', '"MAP(VARCHAR, BIGINT)"') AS lot
    FROM base.events WHERE type = 'auction_opened'
), lots AS (
    SELECT o.id, string_agg(base.some(count, i.name, i.sort), ', ' ORDER BY i.name) AS lot
    FROM (SELECT id, unnest(map_keys(lot)) AS item, unnest(map_values(lot)) AS count FROM opened) o
    JOIN base.names i ON i.id = o.item GROUP BY o.id
), closed AS (
    SELECT entry AS closed_in, n AS closed_at, data ->> 'auction' AS id, data ->> 'winner' AS winner,
        base.hundredths(data ->> 'price') AS price
    FROM base.events WHERE type = 'auction_closed'
)
SELECT o.entry, o.day, a.name AS auction, seller.name AS seller, lots.lot, reserve, winner.name AS winner, price,
    CASE WHEN closed_in IS NULL THEN 'open' WHEN price IS NULL THEN 'unsold' ELSE 'sold' END AS status, closed_in, closed_at
FROM opened o JOIN lots USING (id) JOIN base.names a USING (id) LEFT JOIN closed c USING (id)
JOIN base.names seller ON seller.id = o.seller LEFT JOIN base.names winner ON winner.id = c.winner;

-- Every auction. Its sale is also in the view trades.
CREATE VIEW auctions (
    auction,    -- Its number: A1, A2, ...
    seller,     -- Who put the lot up.
    status,     -- open, sold or unsold.
    winner,     -- Who bought the lot, if anyone did.
    price,      -- What they paid.
    lot,        -- What was for sale, in words.
    reserve,    -- The least that a bid could be.
    day,        -- The day on which it opened.
    opened_in,  -- The entry that opened it.
    closed_in   -- The entry that closed it, which may be a `settle`.
) AS
SELECT auction, seller, status, winner, price, lot, reserve, day, entry, closed_in FROM base.auctions;

-- Each bid at an auction.
CREATE VIEW bids (
    auction,  -- The auction's number.
    bidder,   -- Who bid.
    amount,   -- How much.
    entry,    -- The entry.
    day       -- The day of play.
) AS
SELECT a.name, bidder.name, base.hundredths(data ->> 'amount'), entry, day
FROM (FROM base.events WHERE type = 'bid_made') e
JOIN base.names a ON a.id = (data ->> 'auction') JOIN base.names bidder ON bidder.id = (data ->> 'bidder');

CREATE VIEW base.collections__market AS
SELECT closed_in AS entry, closed_at - 1 AS n,
    winner || ' won ' || lot || ' from ' || seller || ' for ' || base.spoken(price) || ' money (' || auction || ').' AS words
FROM base.auctions WHERE status = 'sold';

CREATE VIEW base.parties__market AS
SELECT data ->> 'auction' AS id, unnest([data ->> 'seller'] || json_keys(data -> 'lot')) AS party
FROM event_log WHERE type = 'auction_opened';

CREATE VIEW base.causes__market AS
SELECT c.entry, unnest([c.data ->> 'seller', b.data ->> 'bidder']) AS party, b.entry AS cause
FROM (FROM base.events WHERE type = 'auction_closed') c
JOIN (FROM base.events WHERE type = 'bid_made') b ON (b.data ->> 'auction') = (c.data ->> 'auction');
