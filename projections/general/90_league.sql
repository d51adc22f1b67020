-- A game adds its matches to these, as base.results__GAME and base.under_way__GAME. `hint` is how to follow one.
CREATE VIEW base.results__none AS
SELECT '' AS game, '' AS name, '' AS player, 0 AS day, 0 AS ended_in, '' AS result WHERE false;

CREATE VIEW base.under_way__none AS SELECT '' AS game, '' AS name, '' AS how, '' AS hint WHERE false;

CREATE VIEW base.under_way AS FROM {base.under_way};

-- How each player did in each contest and battle that is over, and that had a rival in it.
CREATE VIEW league_results (
    game,      -- contest or battle.
    name,      -- The contest's or battle's name.
    player,    -- The player. One with several armies in a battle has their best result.
    result,    -- won, drew, solved (a contest's level, without winning) or lost.
    points,    -- League points: 3 for a win, shared or not, and 1 for a draw or for solving.
    day,       -- The day on which it began.
    ended_in   -- The entry that ended it.
) AS
WITH scored AS (
    SELECT *, CASE result WHEN 'won' THEN 3 WHEN 'lost' THEN 0 ELSE 1 END AS points
    FROM {base.results} WHERE ended_in IS NOT NULL
)
SELECT game, name, player, arg_max(result, points), max(points), day, ended_in
FROM scored GROUP BY game, name, player, day, ended_in
QUALIFY count(*) OVER (PARTITION BY game, ended_in) > 1
ORDER BY ended_in, player;

-- The league over the matches that ended between two places in play.
CREATE MACRO base.league(since, until) AS TABLE
SELECT rank() OVER (ORDER BY sum(points) DESC)::INTEGER AS rank, player, sum(points)::INTEGER AS points,
    count(*)::INTEGER AS played, count_if(result = 'won')::INTEGER AS won, count_if(result = 'drew')::INTEGER AS drawn,
    count_if(result = 'solved')::INTEGER AS solved, count_if(result = 'lost')::INTEGER AS lost,
    count_if(result = 'won' AND game = 'contest')::INTEGER AS contests_won,
    count_if(result = 'won' AND game = 'battle')::INTEGER AS battles_won
FROM league_results SEMI JOIN base.statements ON entry = ended_in AND place > since AND place < until
GROUP BY player ORDER BY rank, lower(player);

-- The players, ranked over all contests and battles. League points are not score.
CREATE VIEW league (
    rank,          -- By league points. Ties share a rank.
    player,        -- The player.
    points,        -- Their league points, as in league_results.
    played,        -- The contests and battles that they were in.
    won,           -- Those that they won.
    drawn,         -- The battles that they drew.
    solved,        -- The contests in which they solved the level without winning.
    lost,          -- The rest.
    contests_won,  -- How many of their wins were contests.
    battles_won    -- How many were battles.
) AS
FROM base.league('', '~');

-- What there is to show, in a word. A game adds its own as base.played__GAME.
CREATE VIEW base.played AS FROM {base.played};
