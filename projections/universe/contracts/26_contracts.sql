CREATE VIEW base.contracts AS
WITH endings AS (
    SELECT data ->> 'contract' AS id, arg_min(entry, place) AS ended_in, min(day) AS ended_day,
        arg_min(coalesce(data ->> 'cause', 'notice'), place) AS cause
    FROM base.events WHERE type IN ('notice_given', 'contract_ended') GROUP BY 1
), claims AS (
    SELECT data ->> 'contract' AS id, sum(base.hundredths(data ->> 'amount')) AS claimed
    FROM base.events WHERE type = 'claim_paid' GROUP BY 1
), signed AS (
    SELECT entry, day, data ->> 'contract' AS id, unnest(from_json(data -> 'deal', '{
        "payer": "VARCHAR", "payee": "VARCHAR", "purpose": "VARCHAR", "amount": "BIGINT", "every": "INTEGER",
        "until": "INTEGER", "thing": "VARCHAR", "cover": "BIGINT", "text": "VARCHAR"}'))
    FROM base.events WHERE type = 'contract_signed'
)
SELECT * FROM signed LEFT JOIN endings USING (id) LEFT JOIN claims USING (id);

-- Every contract, running or ended. What each has cost is in the view bills.
CREATE VIEW contracts (
    contract,    -- Its number: C1, C2, ...
    payer,       -- Who pays.
    payee,       -- Who is paid.
    purpose,     -- wage, rent, premium or allowance.
    amount,      -- How much each bill is for.
    every,       -- It is billed on every so many days that count.
    status,      -- running or ended.
    until_day,   -- Its last day, if one was agreed.
    thing,       -- What the rent is for, if anything.
    cover,       -- The most that can be claimed, in all.
    claimed,     -- All that has been claimed.
    terms,       -- Anything else that was agreed.
    signed_in,   -- The entry that signed it.
    signed_day,  -- The day on which it was signed.
    ended_in,    -- The entry that ended it.
    ended_by     -- notice, last day, death, closing, retirement or thing gone.
) AS
SELECT n.name, payer.name, payee.name, purpose, base.hundredths(amount), every, if(ended_in IS NULL, 'running', 'ended'),
    until, thing.name, base.hundredths(cover), coalesce(claimed, 0), text, entry, day, ended_in, cause
FROM base.contracts c JOIN base.names n USING (id)
JOIN base.names payer ON payer.id = c.payer JOIN base.names payee ON payee.id = c.payee
LEFT JOIN base.names thing ON thing.id = c.thing;

CREATE VIEW base.parties__contracts AS
SELECT data ->> 'contract' AS id, unnest([data ->> '$.deal.payer', data ->> '$.deal.payee']) AS party
FROM event_log WHERE type = 'contract_signed';
