CREATE VIEW base.loans AS
SELECT data ->> 'loan' AS id, arg_max(data ->> 'lender', place) AS lender, arg_max(data ->> 'debtor', place) AS debtor,
    arg_min(entry, place) AS entry, min(day) AS day, any_value(data -> 'terms') AS terms
FROM base.events WHERE type IN ('loan_signed', 'loan_passed_on') GROUP BY 1;

-- The two sides of each loan through time, since an heir is not to blame for what the dead did.
CREATE VIEW base.loan_sides AS
SELECT data ->> 'loan' AS id, data ->> 'lender' AS lender, data ->> 'debtor' AS debtor, entry, day, place AS since,
    coalesce(lead(place) OVER (PARTITION BY data ->> 'loan' ORDER BY place), '~') AS until
FROM base.events WHERE type IN ('loan_signed', 'loan_passed_on');

-- Every loan, and what is owed on it. Its two sides are those of now, which may be heirs.
CREATE VIEW debt_balances (
    loan,           -- Its number: L1, L2, ...
    lender,         -- Who is owed.
    debtor,         -- Who owes.
    principal,      -- What was lent.
    interest,       -- All interest added.
    fees,           -- All late fees added.
    paid,           -- All that has been paid.
    forgiven,       -- All that has been forgiven.
    balance,        -- What is owed now. Paying it closes the loan.
    status,         -- open or closed.
    signed_in,      -- The entry that signed it.
    signed_day,     -- The day on which it was signed.
    interest_rate,  -- The percentage added each day.
    minimum_rate,   -- The percentage of the principal due each day.
    late_fee_rate,  -- The percentage of the principal added for a missed day.
    compound,       -- Whether interest is on the balance, not the principal.
    grace_days,     -- The days before the first minimum.
    due_day,        -- The day from which all of it is due, if any.
    terms           -- Anything else that was agreed.
) AS
WITH sums AS (
    SELECT subject AS id, sum(amount) AS balance,
        sum(if(item = 'principal', amount, 0)) AS principal, sum(if(item = 'interest', amount, 0)) AS interest,
        sum(if(item = 'fees', amount, 0)) AS fees, -sum(if(item = 'paid', amount, 0)) AS paid,
        -sum(if(item = 'forgiven', amount, 0)) AS forgiven
    FROM base.postings WHERE book = 'debt' GROUP BY subject
)
SELECT n.name, lender.name, debtor.name, principal, interest, fees, paid, forgiven, balance,
    if(balance > 0, 'open', 'closed'), l.entry, l.day,
    base.hundredths(terms ->> 'interest'), base.hundredths(terms ->> 'minimum'),
    base.hundredths(terms ->> 'late_fee'), (terms ->> 'compound')::BOOLEAN, (terms ->> 'grace_days')::INTEGER,
    (terms ->> 'due_day')::INTEGER, terms ->> 'text'
FROM base.loans l JOIN sums USING (id) JOIN base.names n USING (id)
JOIN base.names lender ON lender.id = l.lender
JOIN base.names debtor ON debtor.id = l.debtor;

CREATE VIEW base.collateral AS
WITH pledges AS (
    SELECT id, unnest(map_keys(things)) AS item, unnest(map_values(things)) AS quantity FROM (
        SELECT data ->> 'loan' AS id, from_json(data -> 'collateral', '"MAP(VARCHAR, BIGINT)"') AS things
        FROM base.events WHERE type = 'loan_signed'
    )
), missed AS (
    SELECT data ->> 'loan' AS id, max(day) AS day, arg_max(entry, place) AS entry
    FROM base.events WHERE type = 'secured_payment_missed' GROUP BY 1
), handed AS (
    SELECT data ->> 'loan' AS id, item, bool_or((data ->> 'seized')::BOOLEAN) AS seized,
        coalesce(sum(amount) FILTER ((data ->> 'seized') = 'false'), 0) AS quantity, arg_max(entry, e.place) AS entry
    FROM (FROM base.events WHERE type = 'loan_paid_in_goods') e JOIN base.postings USING (entry, n)
    WHERE book = 'goods' AND amount > 0 GROUP BY ALL
), in_the_game AS (
    SELECT item FROM base.balances b JOIN base.names n ON n.id = b.subject WHERE book = 'goods' AND amount > 0
), destroyed AS (
    SELECT item, max(place) AS place FROM base.postings
    WHERE book = 'goods' AND item IN (SELECT item FROM pledges) AND item NOT IN (FROM in_the_game) GROUP BY item
), last_changed AS (
    SELECT subject AS id, max(place) AS place FROM base.postings
    WHERE book = 'debt' AND subject IN (SELECT id FROM pledges) GROUP BY subject
), fates AS (
    SELECT p.id, p.item AS item_id, l.debtor AS debtor_id, l.lender AS lender_id, d.loan, d.debtor, d.lender,
        d.signed_in, i.name AS item, i.sort AS item_kind, m.day AS missed_day, m.entry AS missed_in, h.entry AS handed_in,
        -- Plants that the lender was paid with secure the loan no longer.
        if(h.quantity < p.quantity, p.quantity - h.quantity, p.quantity)::BIGINT AS quantity, CASE
            WHEN h.quantity >= p.quantity THEN 'paid with' WHEN h.seized THEN 'seized'
            WHEN d.status = 'closed' AND (x.place IS NULL OR x.place > c.place) THEN 'released'
            WHEN x.place IS NOT NULL THEN 'destroyed'
            WHEN m.day IS NULL THEN 'pledged' ELSE 'seizable' END AS status
    FROM pledges p JOIN base.loans l USING (id) JOIN base.names n USING (id) JOIN debt_balances d ON d.loan = n.name
    JOIN base.names i ON i.id = p.item
    LEFT JOIN missed m ON m.id = p.id LEFT JOIN handed h ON h.id = p.id AND h.item = p.item
    LEFT JOIN destroyed x ON x.item = p.item LEFT JOIN last_changed c ON c.id = p.id
)
SELECT *, status IN ('pledged', 'seizable') AS holds, base.some(quantity, item, item_kind) AS spoken FROM fates;

-- Each named thing that was pledged for a loan, and what has become of the pledge.
CREATE VIEW collateral (
    loan,       -- The loan's number.
    debtor,     -- Who owes it now.
    lender,     -- Who is owed it now.
    item,       -- The thing.
    quantity,   -- How many, less any part that was paid with. Only plants come in numbers.
    status,     -- pledged, seizable (a payment was missed), seized, paid with, destroyed, or released when the loan closed.
    missed_day  -- The last day on which a payment on the loan was missed, if any.
) AS
SELECT loan, debtor, lender, item, quantity, status, missed_day FROM base.collateral;

-- What each owner has, but for money, and any claim that someone else has on it, in words.
-- Animals and plants are kept by the player of whoever borrowed or pledged them.
CREATE VIEW base.holdings AS
WITH claims AS (
    SELECT borrower_id AS party, item_id, quantity, 'borrowed from ' || lender AS words FROM base.borrowed
    UNION ALL SELECT debtor_id, item_id, quantity, 'pledged for ' || loan FROM base.collateral WHERE holds
), kept AS (
    SELECT if(i.sort IN ('animal', 'plant'), coalesce(c.player, party), party) AS holder, claims.*
    FROM claims JOIN base.names i ON i.id = item_id LEFT JOIN base.characters c ON c.id = party
)
SELECT o.name AS owner, o.sort AS owner_kind, i.name AS item, b.amount AS quantity, i.sort AS item_kind, i.id,
    string_agg(if(k.quantity < b.amount, base.spoken(k.quantity) || ' ', '') || words, ', ' ORDER BY words) AS claims
FROM base.balances b
JOIN base.names o ON o.id = b.subject AND o.sort IN ('character', 'entity', 'player')
JOIN base.names i ON i.id = b.item
LEFT JOIN kept k ON k.holder = b.subject AND k.item_id = b.item
WHERE b.book = 'goods' GROUP BY ALL;

-- Each payment on a loan.
CREATE VIEW loan_payments (
    entry,     -- The entry: a `repay`, a `settle` or a `seize`.
    day,       -- The day of play.
    loan,      -- The loan's number.
    debtor,    -- Who paid.
    lender,    -- Who was paid.
    amount,    -- How much.
    collected, -- Whether settlement took it.
    goods,     -- What it was paid with, in words. Null for money.
    seized     -- Whether those goods were collateral that the lender took.
) AS
WITH in_kind AS (
    SELECT entry, string_agg(spoken, ', ' ORDER BY item_name) AS goods FROM base.goods
    WHERE type = 'loan_paid_in_goods' AND amount > 0 GROUP BY entry
)
SELECT e.entry, e.day, loan.name, debtor.name, lender.name, base.hundredths(data ->> 'amount'),
    coalesce((data ->> 'collected')::BOOLEAN, false), goods, coalesce((data ->> 'seized')::BOOLEAN, false)
FROM (FROM base.events WHERE type IN ('loan_repaid', 'loan_paid_in_goods')) e LEFT JOIN in_kind USING (entry)
JOIN base.names loan ON loan.id = (data ->> 'loan')
JOIN base.names debtor ON debtor.id = (data ->> 'debtor')
JOIN base.names lender ON lender.id = (data ->> 'lender');

-- Each payment that a settlement took, in words.
CREATE VIEW base.collections__debt AS
SELECT e.entry, e.n, 'Collected at settlement: ' || debtor.name || ' paid ' || lender.name || ' '
    || base.spoken(base.hundredths(data ->> 'amount')) || ' on ' || loan.name || '.' AS words
FROM (FROM base.events WHERE type = 'loan_repaid' AND (data ->> 'collected') = 'true') e
JOIN base.names loan ON loan.id = (data ->> 'loan')
JOIN base.names debtor ON debtor.id = (data ->> 'debtor')
JOIN base.names lender ON lender.id = (data ->> 'lender');

-- Each day's interest and each late fee, with the two sides of the loan at the time.
CREATE VIEW loan_charges (
    entry,   -- The entry: a `lend`, a `day open`, a `day arrive` or a `settle`.
    day,     -- The day of play.
    loan,    -- The loan's number.
    debtor,  -- Who owed it then.
    lender,  -- Who was owed it then.
    kind,    -- interest or late fee.
    amount,  -- How much was added.
    place    -- Sorts in order of play.
) AS
SELECT p.entry, p.day, loan.name, debtor.name, lender.name, if(p.item = 'fees', 'late fee', 'interest'), p.amount, p.place
FROM (FROM base.postings WHERE book = 'debt' AND item IN ('interest', 'fees')) p
JOIN base.loan_sides s ON s.id = p.subject AND p.place >= s.since AND p.place < s.until
JOIN base.names loan ON loan.id = s.id
JOIN base.names debtor ON debtor.id = s.debtor
JOIN base.names lender ON lender.id = s.lender;

-- Each day that found a loan open, and why it then stood still, if it did.
CREATE VIEW base.loan_days AS
WITH sessions AS (
    SELECT day, any_value(entry) FILTER (type = 'day_opened') AS entry,
        any_value(place) FILTER (type = 'day_opened') AS opened, any_value(place) FILTER (type = 'day_settled') AS settled
    FROM base.events WHERE type IN ('day_opened', 'day_settled') GROUP BY day
), running AS (
    SELECT subject AS id, place, sum(sum(amount)) OVER (PARTITION BY subject ORDER BY place) AS owed
    FROM base.postings WHERE book = 'debt' GROUP BY subject, place
), balances AS (
    SELECT *, coalesce(lead(place) OVER (PARTITION BY id ORDER BY place), '~') AS until FROM running
), pausing AS (
    SELECT place, data ->> 'value' AS rule, coalesce(lead(place) OVER (ORDER BY place), '~') AS until
    FROM base.events WHERE type = 'house_rule_set' AND (data ->> 'rule') = 'absent_debtors'
)
SELECT b.id, d.*, b.owed, s.debtor, s.lender, CASE
    WHEN c.died_day < d.day THEN 'dead' WHEN NOT a.present AND p.rule = 'pause' THEN 'absent' END AS paused
FROM sessions d
JOIN balances b ON b.place < d.opened AND d.opened <= b.until AND b.owed > 0
JOIN base.loan_sides s ON s.id = b.id AND s.since < d.opened AND d.opened < s.until
LEFT JOIN pausing p ON p.place < d.opened AND d.opened < p.until
LEFT JOIN base.characters c ON c.id = s.debtor
LEFT JOIN base.attendance a ON a.id = c.player AND a.day = d.day;

CREATE VIEW base.parties__debt AS
SELECT data ->> 'loan' AS id, unnest([data ->> 'lender', data ->> 'debtor']) AS party
FROM event_log WHERE type IN ('loan_signed', 'loan_passed_on');
