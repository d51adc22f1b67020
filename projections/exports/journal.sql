-- The lines of the journal: the accounts, then each entry's heading and its postings of money.
WITH money AS NOT MATERIALIZED (
    FROM base.postings WHERE book = 'goods' AND item = 'money' AND amount <> 0
), subjects AS (
    SELECT DISTINCT subject AS id FROM money
    UNION SELECT id FROM base.names WHERE sort IN ('character', 'entity')
), named AS (
    SELECT id, sort, coalesce(name, id) AS name FROM subjects LEFT JOIN base.names USING (id)
), wanted AS (
    -- A colon starts a sub-account. Where that would be another holder's, or have no name, a
    -- look-alike letter stands in for it.
    SELECT id, CASE WHEN sort IS NULL THEN 'outside:' WHEN sort = 'planet' THEN 'mine:' ELSE 'money:' END
        || if(regexp_matches(name, '(^|:) ?(:|$)')
                OR EXISTS (FROM named other WHERE starts_with(named.name, other.name || ':')),
            replace(name, ':', chr(42889)), name) AS account
    FROM named
), accounts AS (
    SELECT id, account || if(count(*) OVER (PARTITION BY account) > 1, ' #' || replace(id, ':', '.'), '') AS account
    FROM wanted
), opened AS (
    -- Ledger knows no year before 1400.
    SELECT d.day, if(year(d.date) >= 1400, d.date, s.recorded_at::DATE) AS date
    FROM days d JOIN raw.statements s ON s.entry = d.opened_in AND s.stated_in = s.entry
), dates AS (
    FROM opened
    UNION ALL
    SELECT 0, least(recorded_at::DATE, (SELECT min(date) FROM opened)) FROM raw.statements WHERE stated_in = 1
), lines AS (
    SELECT '' AS place, 1 AS n, false AS gives, 'account ' || account AS line FROM accounts
    UNION ALL
    -- A semicolon would start a comment, in which both programs obey dates and tags.
    SELECT place, 0, false, printf(
        '%s (%d) %s  ; day: %d', date::VARCHAR, entry,
        trim(regexp_replace(replace(left(summary, 300), ';', ','), '[\pZ\p{Cc}]+', ' ', 'g')), day)
    FROM base.statements JOIN dates USING (day) WHERE place IS NOT NULL AND NOT voided
    UNION ALL
    SELECT place, n, amount < 0, printf('    %s  %s', account, amount::VARCHAR)
    FROM money JOIN accounts ON id = subject
)
SELECT n = 0, line FROM lines ORDER BY place, n, gives, line
