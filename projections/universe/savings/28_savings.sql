-- Each bank, with the rate that it last named.
CREATE VIEW banks (
    bank,      -- The entity.
    rate,      -- The percentage that savings earn each day.
    from_day,  -- The day from which that rate holds.
    deposits,  -- All that it owes its savers.
    loans,     -- All that it is owed on loans.
    cash       -- The money that it holds.
) AS
WITH rates AS (
    SELECT data ->> 'bank' AS id, arg_max(base.hundredths(data ->> 'rate'), place) AS rate, max(day) + 1 AS from_day
    FROM base.events WHERE type = 'bank_rate_named' GROUP BY 1
), sums AS (
    SELECT CASE book WHEN 'savings' THEN item WHEN 'debt' THEN l.lender ELSE subject END AS id,
        sum(amount) FILTER (book = 'savings') AS deposits, sum(amount) FILTER (book = 'debt') AS loans,
        sum(amount) FILTER (book = 'goods') AS cash
    FROM base.postings p LEFT JOIN base.loans l ON l.id = p.subject
    WHERE book IN ('savings', 'debt') OR (book = 'goods' AND item = 'money') GROUP BY 1
)
SELECT name, rate, from_day, coalesce(deposits, 0), coalesce(loans, 0), coalesce(cash, 0)
FROM rates JOIN base.names USING (id) LEFT JOIN sums USING (id) ANTI JOIN base.closings USING (id);

-- Each account at a bank, emptied ones too. An heir's includes the account that they inherited.
CREATE VIEW savings (
    saver,    -- Whose it is.
    bank,     -- The bank.
    balance,  -- What is in it.
    interest  -- All that it has earned.
) AS
WITH changes AS (
    SELECT p.subject, p.item, p.place, p.amount, p.type = 'account_passed_on' AND p.subject = (data ->> 'saver') AS is_passed_on,
        CASE WHEN p.type = 'interest_earned' THEN p.amount WHEN p.type <> 'account_passed_on' THEN 0
            ELSE if(is_passed_on, -1, 1) * base.hundredths(data ->> 'earned') END AS interest
    FROM (FROM base.postings WHERE book = 'savings') p
    LEFT JOIN (FROM base.events WHERE type = 'account_passed_on') e USING (entry, n)
)
SELECT saver.name, bank.name, sum(amount), sum(interest)::DECIMAL(38, 2)
FROM changes JOIN base.names saver ON saver.id = subject JOIN base.names bank ON bank.id = item
GROUP BY subject, item, saver.name, bank.name HAVING NOT arg_max(is_passed_on, place);

-- Each night's interest on each account.
CREATE VIEW savings_interest (
    entry,   -- The `settle`.
    day,     -- The day of play.
    saver,   -- Whose account it is.
    bank,    -- The bank.
    lowest,  -- The account's lowest balance on that day.
    rate,    -- The bank's percentage on that day.
    amount   -- What was added, rounded half up.
) AS
SELECT entry, day, saver.name, bank.name, base.hundredths(data ->> 'lowest'), base.hundredths(data ->> 'rate'),
    base.hundredths(data ->> 'amount')
FROM (FROM base.events WHERE type = 'interest_earned') e
JOIN base.names saver ON saver.id = (data ->> 'saver') JOIN base.names bank ON bank.id = (data ->> 'bank');

CREATE VIEW base.causes__savings AS
SELECT i.entry, i.data ->> 'saver' AS party, r.entry AS cause
FROM (SELECT *, data ->> 'bank' AS bank FROM base.events WHERE type = 'interest_earned') i
ASOF JOIN (
    SELECT arg_max(entry, place) AS entry, data ->> 'bank' AS bank, day FROM base.events WHERE type = 'bank_rate_named' GROUP BY bank, day
) r ON r.bank = i.bank AND r.day < i.day;
