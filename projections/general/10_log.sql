-- Who asked for each entry that was a request, and who agreed to it as it was first recorded.
CREATE VIEW base.agreements AS
WITH players AS (
    SELECT map(list(id), list(name)) AS called FROM (
        SELECT id, coalesce(any_value(n.name), any_value(x.name)) AS name
        FROM raw.names x LEFT JOIN base.names n USING (id) WHERE x.sort = 'player' GROUP BY id
    )
)
SELECT entry, called[asked_by] AS asked_by,
    [coalesce(called[id], 'gamemaster') FOR id IN coalesce(agreed_by, [])] AS agreed_by
FROM raw.statements, players WHERE stated_in = entry AND asked_by IS NOT NULL;

-- The same, in words.
CREATE VIEW base.agreed AS
SELECT entry, asked_by || ' asked' || if(agreed_by = [], '', ', and ' || array_to_string(
    [if(name = 'gamemaster', 'the gamemaster', name) FOR name IN agreed_by], ' and ') || ' agreed') AS words
FROM base.agreements;

-- Every entry, voided ones too, as it now reads.
CREATE VIEW entries (
    entry,            -- The entry's number, in order of recording.
    day,              -- The day of play that it belongs to. Day 0 is set-up.
    recorded_at,      -- When it was recorded, in UTC.
    recorded_by,      -- Who recorded it.
    command,          -- The command, with the names of its time. After a fix, the new one.
    summary,          -- What happened, in words, with the names of its time.
    note,             -- The note that was kept with it.
    voided,           -- Whether a void that stands has struck it out.
    place,            -- Sorts in order of play. Voids and fixes have none.
    late,             -- Whether it stands earlier or later in play than it was recorded.
    fixed_by,         -- The fix that gave it its command, if any.
    original_command, -- The command as it was first recorded.
    asked_by,         -- The player whose request it was, if it was one.
    agreed_by         -- The other players who agreed, and gamemaster if they did. Empty while a fix stands.
) AS
SELECT s.entry, s.day, o.recorded_at, o.recorded_by, s.command, s.summary, o.note, s.voided, s.place,
    coalesce(s.place <> printf('%08d~', s.entry), false), nullif(s.told_in, s.entry), o.command,
    a.asked_by, coalesce(if(s.told_in = s.entry, a.agreed_by, NULL), [])
FROM base.statements s
JOIN base.every_statement o ON o.entry = s.entry AND o.stated_in = o.entry
LEFT JOIN base.agreements a ON a.entry = s.entry;

-- The events of the corrected history.
CREATE VIEW events (
    entry,  -- The entry that led to it.
    day,    -- The day of play.
    type,   -- What sort of event it is.
    data,   -- Its fields as JSON, with ids for names (see the view names). Figures are in postings.
    place,  -- Sorts entries in order of play.
    n       -- Sorts the events of one entry.
) AS
SELECT entry, day, type, data, place, n FROM base.events;

-- Every event ever stored, including those that a correction replaced.
CREATE VIEW event_log (
    entry,      -- The entry that led to it.
    day,        -- The day of play.
    type,       -- What sort of event it is.
    data,       -- Its fields as JSON, with ids for names.
    stated_in,  -- The entry whose row stores it: its own, or a later correction.
    n           -- Sorts the events of one statement.
) AS
SELECT entry, day, type, data, stated_in, n FROM raw.events
WHERE base.is_known(stated_in) AND base.has_come(day);

-- Every change to every figure. Any balance on any day is a sum of these.
CREATE VIEW postings (
    entry,         -- The entry that made it.
    day,           -- The day of play.
    book,          -- goods (with money), stock, debt, bills, savings, points, penalty, days, health, energy, ...
    subject,       -- Whose figure it is. A planet stands for its mine.
    item,          -- What is counted: money, a kind, a thing, or a part such as interest.
    amount,        -- The change.
    place,         -- Sorts in order of play.
    subject_kind,  -- character, entity, player, planet, loan, ..., or outside for the bin and gamemaster.
    event          -- The type of the event that it belongs to.
) AS
SELECT p.entry, p.day, p.book, coalesce(s.name, p.subject), coalesce(i.name, p.item), p.amount, p.place,
    coalesce(s.sort, 'outside'), p.type
FROM base.postings p
LEFT JOIN base.names s ON s.id = p.subject
LEFT JOIN base.names i ON i.id = p.item;

-- What each id in an event's data is called now.
CREATE VIEW names (
    id,    -- The id, which is most often the entry that made it and a count.
    kind,  -- player, character, entity, planet, kind, building, thing, share, loan, ...
    name   -- Its current name.
) AS
SELECT id, sort, name FROM base.names
WHERE id IN (SELECT data ->> 'id' FROM base.events WHERE type = 'named');

-- Voids, undos and fixes, a row for each entry corrected.
CREATE VIEW corrections (
    entry,        -- The correction's own entry.
    day,          -- The day on which it was made.
    action,       -- void or fix.
    target,       -- The entry that it corrects.
    reason,       -- Why, if anyone said.
    recorded_at,  -- When, in UTC.
    recorded_by,  -- Who made it.
    voided        -- Whether it has been taken back.
) AS
SELECT s.entry, s.day, if(e.type = 'entry_voided', 'void', 'fix'), (e.data ->> 'entry')::INTEGER,
    coalesce(e.data ->> 'reason', s.note), s.recorded_at, s.recorded_by, s.voided
FROM raw.events e JOIN entries s ON s.entry = e.entry
WHERE e.type IN ('entry_voided', 'entry_fixed') AND e.stated_in = e.entry;

-- Each reading of each entry that has had several, beside the one before it.
CREATE VIEW base.readings AS
SELECT entry, stated_in, day, command, summary, voided, told_in,
    lag(stated_in) OVER w AS was_stated_in, lag(day) OVER w AS was_day, lag(command) OVER w AS was_command,
    lag(summary) OVER w AS was_summary, lag(voided) OVER w AS was_voided,
    -- Whether the correction that gave this reading has itself been voided.
    stated_in IN (
        SELECT entry FROM raw.statements WHERE base.is_known(stated_in) AND entry IN (SELECT entry FROM base.restated)
        GROUP BY entry HAVING arg_max(voided, stated_in)
    ) AS is_taken_back
FROM base.every_statement WHERE base.is_known(stated_in) AND entry IN (SELECT entry FROM base.restated)
WINDOW w AS (PARTITION BY entry ORDER BY stated_in);

-- Each setting of a house rule, the defaults of entry 1 included.
CREATE VIEW house_rules (
    entry,     -- The entry that set it.
    day,       -- The day of play.
    rule,      -- The rule's name.
    value,     -- Its value from then on.
    previous,  -- Its value before.
    in_force   -- Whether this is its latest setting.
) AS
SELECT entry, day, data ->> 'rule', data ->> 'value', lag(data ->> 'value') OVER w, lead(entry) OVER w IS NULL
FROM base.events WHERE type = 'house_rule_set'
WINDOW w AS (PARTITION BY data ->> 'rule' ORDER BY place);

-- Each dispute, with its latest ruling.
CREATE VIEW disputes (
    dispute,      -- Its number: D1, D2, ...
    entry,        -- The entry that opened it.
    day,          -- The day on which it was opened.
    claimant,     -- Who complained.
    against,      -- Who the complaint is about, if anyone.
    entries,      -- The entries that it is about.
    claim,        -- What the claimant says.
    status,       -- open or ruled.
    ruled_in,     -- The entry of the ruling.
    ruling,       -- What the gamemaster decided.
    corrections   -- The entries that put it right.
) AS
WITH rulings AS (
    SELECT data ->> 'dispute' AS id, arg_max(entry, place) AS entry, arg_max(data, place) AS data
    FROM base.events WHERE type = 'dispute_ruled' GROUP BY 1
)
SELECT n.name, e.entry, e.day, claimant.name, against.name, from_json(e.data -> 'entries', '["INTEGER"]'),
    e.data ->> 'claim', if(r.id IS NULL, 'open', 'ruled'), r.entry, r.data ->> 'ruling',
    from_json(r.data -> 'corrections', '["INTEGER"]')
FROM (FROM base.events WHERE type = 'dispute_opened') e
JOIN base.names n ON n.id = (e.data ->> 'dispute')
JOIN base.names claimant ON claimant.id = (e.data ->> 'claimant')
LEFT JOIN base.names against ON against.id = (e.data ->> 'against')
LEFT JOIN rulings r ON r.id = n.id;
