CREATE VIEW base.levels AS
SELECT e.data ->> 'level' AS id, n.name, e.entry, e.day, e.data -> 'design' AS design,
    (e.data -> 'design' -> 'grid')::VARCHAR[] AS grid
FROM (FROM base.events WHERE type = 'level_added') e JOIN base.names n ON n.id = (e.data ->> 'level');

-- `moment` sorts events in order of play.
CREATE VIEW base.puzzle_events AS
SELECT data ->> 'attempt' AS id, printf('%s %05d', place, n) AS moment,
    -- That a secret move was made still counts, so that the standings of a contest are true.
    * REPLACE (if(base.is_secret(entry) AND type IN ('step_taken', 'block_placed', 'hint_given'),
        json_object('attempt', data ->> 'attempt'), data) AS data)
FROM base.events
WHERE type IN ('attempt_started', 'step_taken', 'block_placed', 'hint_given', 'attempt_ended');

CREATE VIEW base.attempts AS
WITH started AS (
    SELECT id, entry, day, moment, data ->> 'level' AS level_id, data ->> 'player' AS player_id,
        data ->> 'contest' AS contest_id, (data ->> 'fewest_blocks')::BOOLEAN AS fewest_blocks
    FROM base.puzzle_events WHERE type = 'attempt_started'
    QUALIFY (lead(data ->> 'in_place_of') OVER (PARTITION BY level_id, player_id ORDER BY moment)) IS NULL
), played AS (
    SELECT id,
        count(*) FILTER (type = 'step_taken')::INTEGER AS steps,
        count(*) FILTER (type = 'block_placed')::INTEGER AS placements,
        count(*) FILTER (type = 'hint_given')::INTEGER AS hints,
        arg_max(data ->> '$.path[#-1]', moment) AS cell,
        arg_max(data ->> 'gravity', moment) AS gravity,
        arg_max(data, moment) FILTER (type = 'attempt_ended') AS ended,
        arg_max(entry, moment) FILTER (type = 'attempt_ended') AS ended_in,
        min(moment) FILTER ((data ->> 'status') = 'solved') AS solved_at,
        arg_min(entry, moment) FILTER ((data ->> 'status') = 'solved') AS solved_in
    FROM base.puzzle_events GROUP BY id
)
SELECT s.*, p.* EXCLUDE (id, ended), l.name AS level, who.name AS player,
    (row_number() OVER (PARTITION BY level_id, player_id ORDER BY moment))::INTEGER AS attempt,
    coalesce(ended ->> 'status', 'playing') AS status, ended ->> 'ending' AS ending,
    coalesce((ended ->> 'blocks')::INTEGER, placements) AS blocks
FROM started s JOIN played p USING (id)
JOIN base.names l ON l.id = level_id
JOIN base.names who ON who.id = player_id;

-- The puzzle levels in the campaign. A starter level is here once it has been played.
CREATE VIEW levels (
    level,     -- Its name.
    maker,     -- Who made it, if anyone said.
    width,     -- Its columns.
    height,    -- Its rows.
    blocks,    -- How many blocks are in its set.
    grid,      -- Its rows from the top: S start, E end, # permanent, . free, ^ v < > gravity blocks.
    starter,   -- Whether it came with Brickledger.
    added_in,  -- The entry that stored it.
    day,       -- The day on which it was stored.
    retired    -- Whether it is no longer offered for play.
) AS
WITH retired AS (
    SELECT data ->> 'level' AS id FROM base.events WHERE type IN ('level_retired', 'level_returned')
    GROUP BY id HAVING arg_max(type, place) = 'level_retired'
)
SELECT l.name, coalesce(maker.name, design ->> 'maker'), length(grid[1])::INTEGER, len(grid)::INTEGER,
    json_array_length(design -> 'blocks')::INTEGER, grid, (design ->> 'starter')::BOOLEAN, entry, day,
    l.id IN (FROM retired)
FROM base.levels l LEFT JOIN base.names maker ON maker.id = (design ->> 'made_by');

-- The puzzle blocks in each level's own set.
CREATE VIEW level_blocks (
    level,  -- The level.
    block,  -- The block's name.
    shape   -- Its rows before any turn: # a cell, . a gap.
) AS
SELECT name, block ->> 'name', (block -> 'rows')::VARCHAR[]
FROM (SELECT name, unnest((design -> 'blocks')::JSON[]) AS block FROM base.levels);

-- Each attempt at a puzzle level.
CREATE VIEW puzzle_attempts (
    level,          -- The level.
    player,         -- Whose attempt.
    status,         -- playing, solved or failed.
    blocks_placed,  -- How many blocks were placed, or the moderator's count.
    cell,           -- The last cell that the character was in. Null for a verdict with no moves.
    attempt,        -- Counts this player's attempts at this level, from 1.
    gravity,        -- Which way gravity pulls: down, up, left or right.
    steps,          -- How many steps were taken.
    hints,          -- How many hints were given.
    ending,         -- reached the end, fell out, endless fall, gave up, contest ended or verdict. Null while playing.
    fewest_blocks,  -- Whether any block was allowed.
    contest,        -- The contest that it counts in, if any.
    entry,          -- The entry that started it.
    day,            -- The day on which it was started.
    ended_in        -- The entry that ended it, or gave its verdict.
) AS
SELECT level, player, status, blocks, if(ending = 'verdict' AND steps + placements = 0, NULL, cell), attempt,
    gravity, steps, hints, ending, fewest_blocks, contest.name, entry, day, ended_in
FROM base.attempts LEFT JOIN base.names contest ON contest.id = contest_id
ORDER BY moment;

-- Every move of every attempt, with the whole board as the move left it: a frame of a replay.
CREATE VIEW puzzle_moves (
    level,      -- The level.
    player,     -- Whose attempt.
    attempt,    -- Which of their attempts at this level.
    move,       -- Counts the attempt's moves. Move 0 is its start.
    action,     -- start, step or place.
    direction,  -- Which way a step went.
    block,      -- Which block was placed.
    corner,     -- Where the top left of its bounding box went.
    turn,       -- How far it was turned clockwise, in degrees.
    path,       -- The cells that the character passed through, from the one where it was.
    cell,       -- Where the character is after the move. Null if it fell out of the grid.
    gravity,    -- Which way gravity pulls after the move.
    placed,     -- All the cells that puzzle blocks fill after the move.
    grid,       -- The level's rows, as in the view levels.
    ending,     -- reached the end, fell out or endless fall, if this move ended the attempt.
    entry,      -- The entry that made the move.
    day         -- The day of play.
) AS
WITH moves AS (
    SELECT id, entry, day, moment, type, data, (row_number() OVER so_far - 1)::INTEGER AS move,
        last_value(data ->> '$.path[#-1]' IGNORE NULLS) OVER so_far AS cell,
        last_value(data ->> 'gravity' IGNORE NULLS) OVER so_far AS gravity,
        flatten(list(coalesce((data -> 'cells')::VARCHAR[], [])) OVER so_far) AS placed, place, n
    FROM base.puzzle_events WHERE type IN ('attempt_started', 'step_taken', 'block_placed')
    AND (type = 'attempt_started' OR NOT base.is_secret(entry))
    WINDOW so_far AS (PARTITION BY id ORDER BY moment)
), endings AS (
    SELECT id, place, n - 1 AS n, data ->> 'ending' AS ending FROM base.puzzle_events
    WHERE (data ->> 'ending') NOT IN ('gave up', 'contest ended', 'verdict')
)
SELECT a.level, a.player, a.attempt, move,
    CASE type WHEN 'step_taken' THEN 'step' WHEN 'block_placed' THEN 'place' ELSE 'start' END,
    data ->> 'direction', data ->> 'block', data ->> 'corner', (data ->> 'turn')::INTEGER,
    (data -> 'path')::VARCHAR[], if(e.ending = 'fell out', NULL, m.cell), m.gravity, placed, l.grid, e.ending,
    m.entry, m.day
FROM moves m LEFT JOIN endings e USING (id, place, n)
JOIN base.attempts a USING (id) JOIN base.levels l ON l.id = a.level_id
ORDER BY a.moment, move;

-- Each puzzle block that was placed.
CREATE VIEW puzzle_placements (
    entry,    -- The entry that placed it.
    day,      -- The day of play.
    level,    -- The level.
    player,   -- Who placed it.
    attempt,  -- Which of their attempts at this level.
    block,    -- The block's name.
    cell,     -- Where the top left of its bounding box went.
    turn,     -- How far it was turned clockwise, in degrees.
    cells     -- The cells that it fills.
) AS
SELECT e.entry, e.day, level, player, attempt, data ->> 'block', data ->> 'corner', (data ->> 'turn')::INTEGER,
    (data -> 'cells')::VARCHAR[]
FROM base.puzzle_events e JOIN base.attempts USING (id) WHERE type = 'block_placed'
AND NOT base.is_secret(e.entry)
ORDER BY e.moment;
