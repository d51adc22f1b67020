-- The taxes in force. What each has raised is in the view bills.
CREATE VIEW taxes (
    entity,  -- Who levies it.
    base,    -- head, mining, sales or wealth.
    rate,    -- Money for a head tax, and otherwise a percentage.
    above,   -- Only the part above this is taxed.
    entry,   -- The entry that last set it.
    day      -- The day of that.
) AS
WITH latest AS (
    SELECT entry, day, data -> 'tax' AS tax FROM base.events WHERE type = 'tax_set'
    QUALIFY place = max(place) OVER (PARTITION BY data ->> '$.tax.entity', data ->> '$.tax.base')
)
SELECT name, tax ->> 'base', base.hundredths(tax ->> 'rate'), base.hundredths(tax ->> 'above'), entry, day
FROM latest JOIN base.names ON id = (tax ->> 'entity') WHERE (tax ->> 'rate') <> '0';

CREATE VIEW base.votes AS
WITH closed AS (
    SELECT data ->> 'vote' AS id, entry AS closed_in, data ->> 'winner' AS winner FROM base.events WHERE type = 'vote_closed'
)
SELECT * FROM (
    SELECT entry, day, data ->> 'vote' AS id, data ->> 'question' AS question, data ->> 'office' AS office,
        from_json(data -> 'choices', '["VARCHAR"]') AS choices, data ->> '$.motion.line' AS motion
    FROM base.events WHERE type = 'vote_opened'
) JOIN base.names USING (id) LEFT JOIN closed USING (id);

-- Each player's last vote on each question.
CREATE VIEW votes (
    vote,      -- Its number: V1, V2, ...
    question,  -- What was asked.
    player,    -- Who voted.
    choice,    -- What they chose.
    entry,     -- The entry.
    day        -- The day of play.
) AS
WITH ballots AS (
    SELECT entry, day, data ->> 'vote' AS id, data ->> 'player' AS player, (data ->> 'choice')::INTEGER + 1 AS choice
    FROM base.events WHERE type = 'ballot_cast' QUALIFY place = max(place) OVER (PARTITION BY id, player)
)
SELECT v.name, question, p.name, if(office IS NULL, choices[choice], c.name), b.entry, b.day
FROM ballots b JOIN base.votes v USING (id) JOIN base.names p ON p.id = b.player
LEFT JOIN base.names c ON c.id = choices[choice];

-- Each question that was put to the vote, and how it came out.
CREATE VIEW vote_results (
    vote,       -- Its number.
    question,   -- What was asked.
    status,     -- open, decided or undecided.
    winner,     -- The choice with the most votes.
    elects,     -- For an election, the entity that the winner is to run.
    motion,     -- The command that a yes advises, if any.
    day,        -- The day on which it opened.
    opened_in,  -- The entry that opened it.
    closed_in   -- The entry that closed it, which may be a `settle`.
) AS
SELECT v.name, question, CASE WHEN closed_in IS NULL THEN 'open' WHEN winner IS NULL THEN 'undecided' ELSE 'decided' END,
    if(office IS NULL, winner, w.name), o.name, motion, day, entry, closed_in
FROM base.votes v LEFT JOIN base.names w ON w.id = v.winner LEFT JOIN base.names o ON o.id = v.office;
