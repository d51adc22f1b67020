-- The parameters are a file that holds a page of the log, and the length of its longest line.
-- It is one statement, since a page is quicker to share among the tables that way than as a table.
WITH page AS MATERIALIZED (
    SELECT number AS stated_in, recorded_at, recorded_by, note, asked_by, agreed_by, unnest(statements) AS s
    FROM read_ndjson(?, maximum_object_size = ?, hive_partitioning = false, columns = {
        number: 'INTEGER', recorded_at: 'VARCHAR', recorded_by: 'VARCHAR', note: 'VARCHAR',
        asked_by: 'VARCHAR', agreed_by: 'VARCHAR[]',
        statements: 'STRUCT(
            entry INTEGER, day INTEGER, place VARCHAR, summary VARCHAR, voided BOOLEAN,
            telling STRUCT(
                told_in INTEGER, words VARCHAR, line VARCHAR,
                rolls STRUCT(purpose VARCHAR, die INTEGER, value INTEGER, source VARCHAR, roller VARCHAR, used BOOLEAN)[]
            ),
            flags STRUCT(rule VARCHAR, detail VARCHAR, reason VARCHAR)[],
            events STRUCT(type VARCHAR, version INTEGER, data JSON, postings VARCHAR[][])[]
        )[]'
    })
), page_events AS NOT MATERIALIZED (
    SELECT s.entry, stated_in, s.place, s.day, generate_subscripts(s.events, 1) AS n, unnest(s.events) AS e
    FROM page
), statements AS (
    INSERT INTO raw.statements
    SELECT s.entry, stated_in, s.place, s.day, left(recorded_at, 19)::TIMESTAMP, recorded_by, note,
        asked_by, agreed_by, s.telling.told_in, s.telling.words, s.telling.line, s.summary,
        coalesce(s.voided, false), s.flags, s.telling.rolls
    FROM page
), restated AS (
    INSERT INTO raw.restated SELECT s.entry, stated_in FROM page WHERE s.entry <> stated_in
), events AS (
    INSERT INTO raw.events SELECT entry, stated_in, place, day, n, e.type, e.version, e.data FROM page_events
), names AS (
    INSERT INTO raw.names
    SELECT entry, stated_in, place, day, e.data ->> 'id', e.data ->> 'sort', e.data ->> 'name'
    FROM page_events WHERE e.type = 'named'
    -- An entry may name something and then rename it.
    QUALIFY n = max(n) OVER (PARTITION BY entry, stated_in, e.data ->> 'id')
)
-- Money and points are stored in hundredths, and all else in ones.
INSERT INTO raw.postings
SELECT entry, stated_in, place, day, n, type, p[1], p[2], p[3],
    p[4]::BIGINT * CASE WHEN p[3] = 'money' OR p[1] IN ('debt', 'points', 'penalty', 'bills', 'savings') THEN 0.01 ELSE 1 END
FROM (SELECT entry, stated_in, place, day, n, e.type, unnest(e.postings) AS p FROM page_events);
