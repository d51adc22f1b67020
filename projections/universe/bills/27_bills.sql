-- All that has happened to each bill, with its two sides from then on.
CREATE VIEW base.bill_steps AS
SELECT entry, day, place, n, type, it.bill.id, coalesce(it.payer, it.bill.payer) AS payer,
    coalesce(it.payee, it.bill.payee) AS payee, it.bill.purpose, base.hundredths(it.bill.amount) AS amount, it.bill.source,
    it.collected, it.assessment
FROM (
    SELECT *, from_json(data, '{
        "bill": {"id": "VARCHAR", "payer": "VARCHAR", "payee": "VARCHAR", "purpose": "VARCHAR", "amount": "BIGINT", "source": "VARCHAR"},
        "payer": "VARCHAR", "payee": "VARCHAR", "collected": "BOOLEAN",
        "assessment": {"taxed": "BIGINT", "above": "BIGINT", "rate": "BIGINT"}}') AS it
    FROM base.events WHERE type IN ('bill_made', 'bill_paid', 'bill_forgiven', 'bill_passed_on')
);

CREATE VIEW base.bills AS
WITH fates AS (
    SELECT id, min(day) AS day, any_value(entry) FILTER (type = 'bill_made') AS made_in,
        arg_max(payer, (place, n)) AS payer_id, arg_max(payee, (place, n)) AS payee_id, any_value(purpose) AS purpose,
        any_value(amount) AS amount, any_value(source) AS source, any_value(assessment) AS assessment,
        coalesce(any_value(type[6:]) FILTER (type IN ('bill_paid', 'bill_forgiven')), 'unpaid') AS status,
        any_value(entry) FILTER (type IN ('bill_paid', 'bill_forgiven')) AS cleared_in,
        any_value(day) FILTER (type IN ('bill_paid', 'bill_forgiven')) AS cleared_day
    FROM base.bill_steps GROUP BY id
)
SELECT f.*, payer.name AS payer, payee.name AS payee, c.name AS contract,
    if(purpose = 'tax', source || ' tax', purpose || ' (' || c.name || ')') AS what,
    base.spoken(base.hundredths(assessment.rate)) || ' % of ' || if(assessment.above > 0, 'the part above '
        || base.spoken(base.hundredths(assessment.above)) || ' of ', '') || base.spoken(base.hundredths(assessment.taxed))
        || CASE source WHEN 'mining' THEN ' mined' WHEN 'sales' THEN ' got for goods' ELSE ' in money and savings' END
        || if((assessment.taxed - assessment.above)::HUGEINT * assessment.rate > amount * 1000000, ', rounded down', '') AS working
FROM fates f JOIN base.names payer ON payer.id = payer_id JOIN base.names payee ON payee.id = payee_id
LEFT JOIN base.names c ON c.id = f.source;

-- Every bill that a contract or a tax has made. The sides of one that passed with an estate are the heirs.
CREATE VIEW bills (
    day,         -- The day for which it was made.
    payer,       -- Who owes it, or paid it.
    payee,       -- Who is owed it, or was paid.
    purpose,     -- wage, rent, premium, allowance or tax.
    amount,      -- How much. It is paid whole or not at all.
    status,      -- paid, unpaid or forgiven.
    contract,    -- The contract that made it. Null for a tax.
    base,        -- For a tax: head, mining, sales or wealth.
    working,     -- For a percentage tax, how it was worked out.
    made_in,     -- The `settle` that made it.
    cleared_in,  -- The entry in which it was paid or forgiven.
    cleared_day  -- The day of that.
) AS
SELECT day, payer, payee, purpose, amount, status, contract, if(purpose = 'tax', source, NULL), working, made_in,
    cleared_in, cleared_day
FROM base.bills ORDER BY id;

CREATE VIEW base.collections__bills AS
SELECT entry, n, if(collected, 'Collected at settlement: ', '') || payer.name || ' paid ' || payee.name || ' '
    || base.spoken(amount) || ' ' || if(purpose = 'tax', source || ' tax', purpose || ' (' || c.name || ')')
    || ' for day ' || left(b.id, 6)::INTEGER || '.' AS words
FROM (FROM base.bill_steps WHERE type = 'bill_paid') b
JOIN base.names payer ON payer.id = b.payer JOIN base.names payee ON payee.id = b.payee
LEFT JOIN base.names c ON c.id = b.source;

CREATE VIEW base.causes__bills AS
SELECT b.entry, unnest([b.payer, b.payee]) AS party, coalesce(t.entry, try_cast(split_part(b.source, ':', 1) AS INTEGER)) AS cause
FROM base.bill_steps b ASOF LEFT JOIN (
    SELECT entry, place, data ->> '$.tax.entity' AS payee, data ->> '$.tax.base' AS source FROM base.events WHERE type = 'tax_set'
) t USING (payee, source, place);
