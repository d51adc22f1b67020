CREATE VIEW base.players AS
SELECT data ->> 'player' AS id, arg_max((data ->> 'age')::INTEGER, place) AS age,
    arg_min(day, place) AS joined_day, min(place) AS joined_place
FROM base.events WHERE type IN ('player_joined', 'age_recorded') GROUP BY 1;

CREATE VIEW base.characters AS
WITH made AS (
    SELECT data ->> 'character' AS id, any_value(data ->> 'player') AS player,
        arg_max(data ->> 'planet', place) AS planet, arg_min(entry, place) AS entry, min(day) AS day
    FROM base.events WHERE type IN ('character_created', 'character_moved') GROUP BY 1
), body AS (
    SELECT subject AS id,
        sum(amount) FILTER (book = 'health')::INTEGER AS health,
        sum(amount) FILTER (book = 'energy')::INTEGER AS energy,
        arg_max(entry, place) FILTER (book = 'health') AS last_hurt,
        max(day) FILTER (book = 'health') AS last_hurt_day
    FROM base.postings WHERE book IN ('health', 'energy') GROUP BY 1
)
SELECT made.*, health, energy, health > 0 AS alive,
    if(health <= 0, last_hurt, NULL) AS died_in, if(health <= 0, last_hurt_day, NULL) AS died_day
FROM made JOIN body USING (id);

-- Each day of play that has been opened.
CREATE VIEW days (
    day,         -- Its number, from 1.
    date,        -- The date given to `day open`, if any.
    opened_in,   -- The entry that opened it.
    settled_in,  -- The entry that settled it, or null while it is open.
    opened_on    -- The date on which it was opened, in this computer's time zone.
) AS
WITH bounds AS (
    SELECT day, any_value(data ->> 'date')::DATE AS date, any_value(entry) FILTER (type = 'day_opened') AS opened,
        any_value(entry) FILTER (type = 'day_settled') AS settled,
        -- For a day that was split off, this is the entry that it began with.
        any_value(left(place, 8)::INTEGER) FILTER (type = 'day_opened') AS first
    FROM base.events WHERE type IN ('day_opened', 'day_settled') GROUP BY day
)
SELECT b.day, date, opened, settled, (s.recorded_at AT TIME ZONE 'UTC')::DATE
FROM bounds b LEFT JOIN raw.statements s ON s.entry = b.first AND s.stated_in = s.entry;

-- The days whose standings leave a player out. A day that was settled by then keeps its own.
CREATE VIEW base.retirements AS
WITH changes AS (
    SELECT data ->> 'player' AS id, e.type, e.entry, e.day, e.place,
        e.day + (s.place IS NOT NULL)::INTEGER AS since
    FROM base.events e LEFT JOIN (SELECT day, place FROM base.events WHERE type = 'day_settled') s
        ON s.day = e.day AND s.place < e.place
    WHERE e.type IN ('player_retired', 'player_returned')
)
SELECT id, entry, day, since, lead(since) OVER w AS until, lead(entry) OVER w AS back_in, lead(day) OVER w AS back_day
FROM changes WINDOW w AS (PARTITION BY id ORDER BY place) QUALIFY type = 'player_retired';

-- The players.
CREATE VIEW players (
    name,       -- The player's name.
    age,        -- Their age as last recorded.
    joined_day, -- The day on which they were added. Day 0 is set-up.
    retired_in  -- The entry in which they retired, unless they have come back.
) AS
SELECT n.name, p.age, p.joined_day, r.entry FROM base.players p JOIN base.names n USING (id)
LEFT JOIN base.retirements r ON r.id = p.id AND r.until IS NULL;

CREATE VIEW base.attendance AS
WITH marks AS (
    SELECT day, entry, unnest(from_json(data -> 'absent', '["VARCHAR"]')) AS id
    FROM base.events WHERE type = 'day_opened'
), arrivals AS (
    SELECT day, arg_min(entry, place) AS entry, data ->> 'player' AS id
    FROM base.events WHERE type = 'player_arrived' GROUP BY ALL
), sessions AS (
    SELECT day, coalesce(any_value(place) FILTER (type = 'day_settled'), '~') AS ended
    FROM base.events WHERE type IN ('day_opened', 'day_settled') GROUP BY day
)
SELECT s.day, p.id, m.entry IS NULL OR a.entry IS NOT NULL AS present, m.entry AS absent_in, a.entry AS arrived_in
FROM sessions s JOIN base.players p ON p.joined_place < s.ended
LEFT JOIN marks m ON m.day = s.day AND m.id = p.id
LEFT JOIN arrivals a ON a.day = s.day AND a.id = p.id;

-- Who was there, for each player and each day since they joined.
CREATE VIEW attendance (
    day,        -- The day of play.
    player,     -- The player.
    present,    -- Whether they were there, from the start or later.
    absent_in,  -- The entry that marked them absent, if any.
    arrived_in  -- The entry that recorded their late arrival, if any.
) AS
SELECT a.day, n.name, a.present, a.absent_in, a.arrived_in FROM base.attendance a JOIN base.names n USING (id);

-- The planets.
CREATE VIEW planets (
    name,        -- The planet's name.
    atmosphere,  -- Whether it has air.
    galaxy,      -- The room that it is in.
    dimension    -- The house that it is in.
) AS
SELECT n.name, (data ->> 'atmosphere')::BOOLEAN, data ->> 'galaxy', data ->> 'dimension'
FROM base.events e JOIN base.names n ON n.id = (data ->> 'planet') WHERE type = 'planet_added';

-- Each character, living or dead.
CREATE VIEW character_sheets (
    name,      -- The character's name.
    player,    -- Whose character it is.
    planet,    -- Where it is.
    alive,     -- Whether its health is above 0.
    health,    -- From 0 up. The house rule full_health is what it starts with.
    energy,    -- Likewise, by full_energy.
    money,     -- The money that it holds.
    made_day,  -- The day on which it was made.
    died_day   -- The day on which it perished, if it has.
) AS
SELECT n.name, player.name, planet.name, c.alive, c.health, c.energy, coalesce(m.amount, 0), c.day, c.died_day
FROM base.characters c
JOIN base.names n USING (id)
JOIN base.names player ON player.id = c.player
JOIN base.names planet ON planet.id = c.planet
LEFT JOIN (FROM base.balances WHERE book = 'goods' AND item = 'money') m ON m.subject = c.id;

-- Each season, from the place in play at which it began until that of the next.
CREATE VIEW base.seasons AS
SELECT season, name, day + 1 AS first_day, lead(day) OVER w AS last_day, place AS since,
    coalesce(lead(place) OVER w, '~') AS until, lead(results) OVER w AS results, entry
FROM (
    SELECT 1 AS season, NULL AS name, 0 AS day, '' AS place, NULL AS results, 1 AS entry
    UNION ALL SELECT (data ->> 'season')::INTEGER, data ->> 'name', day, place,
        from_json(data -> 'results', '[{"player": "VARCHAR", "rank": "INTEGER"}]'), entry
    FROM base.events WHERE type = 'season_started'
) WINDOW w AS (ORDER BY place);

-- The hall of fame: each season, and who won it.
CREATE VIEW seasons (
    season,     -- Its number, from 1.
    name,       -- What it is called, if anything.
    first_day,  -- Its first day of play.
    last_day,   -- Its last, or null while it runs.
    winners     -- A list of those who ended it in first place.
) AS
WITH winners AS (
    SELECT season, list(n.name ORDER BY n.name) AS winners
    FROM (SELECT season, unnest(results) AS it FROM base.seasons) JOIN base.names n ON n.id = it.player
    WHERE it.rank = 1 GROUP BY season
)
SELECT season, name, first_day, last_day, coalesce(winners, []) FROM base.seasons LEFT JOIN winners USING (season);

-- The ranking is by the exact fraction, scaled to a whole number, and never by the float.
-- The retired have a score here, but no rank. Day 0 has one for whoever came with days played.
-- What follows a season's start between two days counts for the later one.
CREATE VIEW base.scores AS
WITH breaks AS MATERIALIZED (
    SELECT day, min(place) AS since, count(*) AS seasons FROM base.events WHERE type = 'season_started' GROUP BY day
), changes AS (
    SELECT subject AS id, day + coalesce(place >= since, false)::INTEGER AS counts_on,
        sum(amount) FILTER (book = 'points') AS points,
        sum(amount) FILTER (book = 'penalty') AS penalty,
        sum(amount) FILTER (book = 'days') AS days
    FROM base.postings LEFT JOIN breaks USING (day) WHERE book IN ('points', 'penalty', 'days') GROUP BY ALL
), minimums AS MATERIALIZED (
    SELECT day + coalesce(place >= since, false)::INTEGER AS counts_on, place, (data ->> 'value')::INTEGER AS days
    FROM base.events LEFT JOIN breaks USING (day) WHERE type = 'house_rule_set' AND (data ->> 'rule') = 'ranked_after'
), calendar AS (
    SELECT d.day, since AS ended, 1 + coalesce(sum(seasons) OVER (ORDER BY d.day) - coalesce(seasons, 0), 0) AS season,
        coalesce(needed, 1) AS needed
    FROM (
        SELECT day, arg_max(days, place) AS needed
        FROM (SELECT 0 AS day UNION ALL SELECT day FROM base.events WHERE type = 'day_opened')
        LEFT JOIN minimums ON counts_on <= day GROUP BY day
    ) d LEFT JOIN breaks USING (day)
), totals AS (
    SELECT d.day, season::INTEGER AS season, needed, p.id, coalesce(sum(c.points) OVER w, 0) AS points,
        coalesce(sum(c.penalty) OVER w, 0) AS penalty, coalesce(sum(c.days) OVER w, 0)::BIGINT AS days_played
    FROM calendar d JOIN base.players p ON p.joined_day <= d.day AND p.joined_place < coalesce(ended, '~')
    LEFT JOIN changes c ON c.id = p.id AND c.counts_on = d.day
    WINDOW w AS (PARTITION BY p.id ORDER BY d.day)
), exact AS (
    SELECT t.*, r.id IS NOT NULL AS left_out, r.id IS NULL AND days_played >= needed AS is_ranked,
        if(days_played > 0, (points * 100)::HUGEINT + (penalty * 100)::HUGEINT * days_played, NULL) AS numerator
    FROM totals t LEFT JOIN base.retirements r ON r.id = t.id AND t.day >= r.since AND t.day < coalesce(r.until, t.day + 1)
)
SELECT day, season, id, points, penalty, days_played, numerator / (100 * days_played) AS score, left_out,
    if(is_ranked, rank() OVER (
        PARTITION BY day, is_ranked ORDER BY numerator * 1000000000000000 // days_played DESC NULLS LAST
    ), NULL) AS rank
FROM exact;

-- Each player's standing at the end of each day, from the day they joined. The retired are left out.
CREATE VIEW score_per_day (
    day,          -- The day of play, from 1.
    player,       -- The player.
    points,       -- All their points in the season up to then.
    days_played,  -- Their days played in the season up to then.
    score,        -- Points divided by days played, less any penalty. Null with no day played.
    rank,         -- 1 for the best score. Ties share a rank. Null with fewer days than the house rule ranked_after.
    penalty,      -- What comes off after dividing, under the house rule penalties=score.
    season        -- The season's number.
) AS
SELECT s.day, n.name, s.points, s.days_played, s.score, s.rank, -s.penalty, s.season
FROM base.scores s JOIN base.names n USING (id) WHERE NOT s.left_out AND s.day > 0;

-- Each conversion of money into points.
CREATE VIEW conversions (
    entry,      -- The entry.
    day,        -- The day of play.
    player,     -- Who gained the points.
    character,  -- Whose money it was.
    money,      -- The money converted.
    age,        -- The player's age at the time.
    bonus,      -- The points added for being a child.
    points      -- All the points gained.
) AS
SELECT e.entry, e.day, player.name, c.name, base.hundredths(data ->> 'money'), (data ->> 'age')::INTEGER,
    p.points - base.hundredths(data ->> 'money'), p.points
FROM base.events e
JOIN (
    SELECT entry, sum(amount) AS points FROM base.postings
    WHERE type = 'money_converted' AND book = 'points' GROUP BY entry
) p USING (entry)
JOIN base.names player ON player.id = (data ->> 'player')
JOIN base.names c ON c.id = (data ->> 'character')
WHERE e.type = 'money_converted';
