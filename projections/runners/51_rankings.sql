-- Each player's best at each level. Play with the level's set and for fewest blocks rank apart.
CREATE VIEW level_rankings (
    level,          -- The level.
    fewest_blocks,  -- Whether any block was allowed.
    rank,           -- By blocks, fewest first. Ties share a rank. Null if they have not solved it.
    player,         -- The player.
    blocks,         -- The fewest blocks with which they solved it.
    attempts,       -- How many attempts they made.
    hints           -- How many hints they had, over all those attempts.
) AS
WITH best AS (
    SELECT level, fewest_blocks, player, min(blocks) FILTER (status = 'solved') AS blocks,
        count(*)::INTEGER AS attempts, sum(hints)::INTEGER AS hints
    FROM base.attempts GROUP BY ALL
)
SELECT level, fewest_blocks,
    if(blocks IS NULL, NULL, rank() OVER (PARTITION BY level, fewest_blocks ORDER BY blocks NULLS LAST))::INTEGER,
    player, blocks, attempts, hints
FROM best;

-- Each player in each puzzle contest.
CREATE VIEW contest_results (
    contest,        -- The contest's name.
    level,          -- Its level.
    fewest_blocks,  -- Whether the fewest blocks wins. If not, the first to solve it does.
    rank,           -- The player's place. Ties share one. Null if they have not solved it.
    player,         -- The player.
    blocks,         -- The blocks in the solution that gave them their place.
    attempts,       -- How many attempts they made in the contest.
    hints,          -- How many hints they had in it.
    started_in,     -- The entry that started the contest.
    day,            -- The day on which it started.
    ended_in,       -- The entry that ended it, or null while it is under way.
    solved_in,      -- The entry with the solution that gave them their place.
    seconds         -- How long after the contest's start that entry was recorded. Null if either is a late one.
) AS
WITH contests AS (
    SELECT data ->> 'contest' AS contest_id, min(day) AS day,
        any_value(entry) FILTER (type = 'contest_started') AS started_in,
        any_value(entry) FILTER (type = 'contest_ended') AS ended_in
    FROM base.events WHERE type IN ('contest_started', 'contest_ended') GROUP BY 1
), best AS (
    SELECT contest_id, level, fewest_blocks, player,
        min(blocks) FILTER (status = 'solved') AS fewest,
        min(solved_at) FILTER (status = 'solved') AS first_at,
        arg_min(blocks, solved_at) FILTER (status = 'solved') AS first_blocks,
        arg_min(solved_in, (if(fewest_blocks, blocks, 0), solved_at)) FILTER (status = 'solved') AS solved_in,
        count(*)::INTEGER AS attempts, sum(hints)::INTEGER AS hints
    FROM base.attempts WHERE contest_id IS NOT NULL GROUP BY ALL
), clock AS (
    SELECT entry, recorded_at FROM entries WHERE NOT late
)
SELECT n.name, level, fewest_blocks,
    if(fewest IS NULL, NULL, rank() OVER (
        PARTITION BY contest_id
        ORDER BY if(fewest_blocks, fewest, NULL) NULLS LAST, if(fewest_blocks, NULL, first_at) NULLS LAST
    ))::INTEGER,
    player, if(fewest_blocks, fewest, first_blocks), attempts, hints, started_in, day, ended_in,
    solved_in, date_diff('second', began.recorded_at, finished.recorded_at)::INTEGER
FROM best JOIN contests USING (contest_id) JOIN base.names n ON n.id = contest_id
LEFT JOIN clock began ON began.entry = started_in LEFT JOIN clock finished ON finished.entry = solved_in;

CREATE VIEW base.results__runners AS
SELECT 'contest' AS game, contest AS name, player, day, ended_in,
    CASE WHEN rank = 1 THEN 'won' WHEN rank IS NOT NULL THEN 'solved' ELSE 'lost' END AS result
FROM contest_results;

CREATE VIEW base.under_way__runners AS
SELECT DISTINCT 'contest' AS game, contest AS name, 'at ' || level AS how, '`contest show` says who leads.' AS hint
FROM contest_results WHERE ended_in IS NULL;

CREATE VIEW base.parties__runners AS
SELECT data ->> 'attempt' AS id, unnest([data ->> 'player', data ->> 'level', data ->> 'contest']) AS party
FROM event_log WHERE type = 'attempt_started'
UNION ALL
SELECT data ->> 'contest', unnest(from_json(data -> 'players', '["VARCHAR"]')) FROM event_log WHERE type = 'contest_started';

CREATE VIEW base.played__runners AS
SELECT DISTINCT if(type = 'attempt_started', 'puzzles', 'league') AS what
FROM base.events WHERE type IN ('attempt_started', 'contest_ended');
