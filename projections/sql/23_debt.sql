CREATE VIEW base.loans AS
SELECT data ->> 'loan' AS id, arg_max(data ->> 'lender', place) AS lender, arg_max(data ->> 'debtor', place) AS debtor,
    arg_min(entry, place) AS entry, min(day) AS day, any_value(data -> 'terms') AS terms
FROM base.events WHERE type IN ('loan_signed', 'loan_passed_on') GROUP BY 1;

-- Every loan, and what is owed on it.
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

-- Each payment on a loan.
CREATE VIEW loan_payments (
    entry,     -- The entry: a `repay` or a `settle`.
    day,       -- The day of play.
    loan,      -- The loan's number.
    debtor,    -- Who paid.
    lender,    -- Who was paid.
    amount,    -- How much.
    collected  -- Whether settlement took it.
) AS
SELECT e.entry, e.day, loan.name, debtor.name, lender.name, base.hundredths(data ->> 'amount'),
    (data ->> 'collected')::BOOLEAN
FROM (FROM base.events WHERE type = 'loan_repaid') e
JOIN base.names loan ON loan.id = (data ->> 'loan')
JOIN base.names debtor ON debtor.id = (data ->> 'debtor')
JOIN base.names lender ON lender.id = (data ->> 'lender');
