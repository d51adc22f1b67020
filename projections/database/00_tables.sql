-- Schema raw holds every statement ever stored. Rows are only ever added.
CREATE SCHEMA raw;

CREATE TABLE raw.position (version VARCHAR, entry INTEGER, hash VARCHAR);

CREATE TABLE raw.statements (
    entry INTEGER, stated_in INTEGER, place VARCHAR, day INTEGER,
    recorded_at TIMESTAMP, recorded_by VARCHAR, note VARCHAR, asked_by VARCHAR, agreed_by VARCHAR[],
    told_in INTEGER, words VARCHAR, command VARCHAR, summary VARCHAR, voided BOOLEAN,
    flags STRUCT(rule VARCHAR, detail VARCHAR, reason VARCHAR)[],
    rolls STRUCT(purpose VARCHAR, die INTEGER, value INTEGER, source VARCHAR, roller VARCHAR, used BOOLEAN)[]
);

CREATE TABLE raw.events (
    entry INTEGER, stated_in INTEGER, place VARCHAR, day INTEGER,
    n INTEGER, type VARCHAR, version INTEGER, data JSON
);

CREATE TABLE raw.postings (
    entry INTEGER, stated_in INTEGER, place VARCHAR, day INTEGER,
    n INTEGER, type VARCHAR, book VARCHAR, subject VARCHAR, item VARCHAR, amount DECIMAL(18, 2)
);

CREATE TABLE raw.names (
    entry INTEGER, stated_in INTEGER, place VARCHAR, day INTEGER,
    id VARCHAR, sort VARCHAR, name VARCHAR
);

-- Each row says that an entry's earlier statements were replaced.
CREATE TABLE raw.restated (entry INTEGER, stated_in INTEGER);

-- Schema base holds the corrected history, by id. All that --day and --known-at do is here.
CREATE SCHEMA base;

CREATE MACRO base.is_known(stated_in) AS stated_in <= coalesce(getvariable('known_at'), 2147483647);

CREATE MACRO base.has_come(day) AS day <= coalesce(getvariable('day'), 2147483647);

CREATE VIEW base.restated AS FROM raw.restated WHERE base.is_known(stated_in);

-- On a player's device, what a rival's moves in a contest were is kept from the reports.
CREATE MACRO base.is_secret(entry) AS
getvariable('secrets') IS NOT NULL AND list_contains(getvariable('secrets')::INTEGER[], entry);

CREATE VIEW base.every_statement AS
SELECT * REPLACE (
    if(base.is_secret(entry), '(secret)', command) AS command,
    if(base.is_secret(entry), 'A move that is secret until the contest ends.', summary) AS summary,
    if(base.is_secret(entry), NULL, flags) AS flags,
    -- The laptop's login means nothing to a child.
    if(getvariable('for_players') AND asked_by IS NULL, 'the gamemaster', recorded_by) AS recorded_by
) FROM raw.statements;

CREATE VIEW base.statements AS
SELECT x.* FROM base.every_statement x
ANTI JOIN base.restated r ON r.entry = x.entry AND r.stated_in > x.stated_in
WHERE base.is_known(x.stated_in) AND base.has_come(x.day);

CREATE VIEW base.events AS
SELECT x.* FROM raw.events x
ANTI JOIN base.restated r ON r.entry = x.entry AND r.stated_in > x.stated_in
WHERE base.is_known(x.stated_in) AND base.has_come(x.day) AND x.place IS NOT NULL;

CREATE VIEW base.postings AS
SELECT x.* FROM raw.postings x
ANTI JOIN base.restated r ON r.entry = x.entry AND r.stated_in > x.stated_in
WHERE base.is_known(x.stated_in) AND base.has_come(x.day);

-- Names ignore --day, so that a report on an old day uses today's.
CREATE VIEW base.names AS
SELECT x.id, any_value(x.sort) AS sort, arg_max(x.name, x.place) AS name FROM raw.names x
ANTI JOIN base.restated r ON r.entry = x.entry AND r.stated_in > x.stated_in
WHERE base.is_known(x.stated_in)
GROUP BY x.id;

CREATE VIEW base.balances AS
SELECT book, subject, item, sum(amount) AS amount FROM base.postings
GROUP BY ALL HAVING sum(amount) <> 0;

CREATE MACRO base.hundredths(stored) AS (stored::BIGINT * 0.01)::DECIMAL(18, 2);

-- A figure as it is read aloud: 90, or 36.66.
CREATE MACRO base.spoken(figure) AS regexp_replace(figure::DECIMAL(38, 2)::VARCHAR, '\.00$', '');
