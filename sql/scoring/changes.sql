-- _scored holds the distance, score and note of each word that could be measured, and _supplied its p.
INSERT INTO changes BY NAME
WITH pairs AS (
    SELECT run, unnest(_models(params)) AS model, period_a, period_b FROM _pairs JOIN runs USING (run)
), listed AS (
    SELECT pairs.*, word FROM pairs JOIN embeddings e ON e.run = pairs.run AND e.period = period_a
    UNION
    SELECT pairs.*, word FROM pairs JOIN embeddings e ON e.run = pairs.run AND e.period = period_b
    UNION
    SELECT pairs.*, word FROM pairs JOIN targets USING (run)
), rankable AS (
    -- In unsegmented text only the marked words are words.
    SELECT DISTINCT word FROM listed
    WHERE (getvariable('params')->>'only_targets_ranked') IS NULL OR word IN (SELECT word FROM targets WHERE run = getvariable('run'))
), adjusted AS (
    -- Targets that were picked for their change count as the few that remain of all the words that they were picked from.
    SELECT model, period_a, period_b, unnest([t.word FOR t IN tests]) AS word, unnest([t.p FOR t IN tests]) AS p,
        unnest(_q_values([t.p FOR t IN tests], coalesce((getvariable('params')->>'picked_from')::DOUBLE, 0))) AS q
    FROM (
        SELECT model, period_a, period_b, list({word: word, p: p}) AS tests
        FROM _supplied SEMI JOIN rankable USING (word) WHERE p IS NOT NULL GROUP BY ALL
    )
), joined AS (
    SELECT l.*, score, distance, p, q, _uses(a.word, a.count) AS uses_a, _uses(b.word, b.count) AS uses_b, s.note AS reason, s.word IS NOT NULL AS measured
    FROM (FROM listed SEMI JOIN rankable USING (word)) l
    LEFT JOIN _scored s USING (model, period_a, period_b, word)
    LEFT JOIN adjusted USING (model, period_a, period_b, word)
    LEFT JOIN vocabulary a ON a.run = l.run AND a.period = l.period_a AND a.word = l.word
    LEFT JOIN vocabulary b ON b.run = l.run AND b.period = l.period_b AND b.word = l.word
)
SELECT j.* EXCLUDE (uses_a, uses_b, reason, measured),
    CASE WHEN _counted(getvariable('params')) THEN uses_a END AS count_a, CASE WHEN _counted(getvariable('params')) THEN uses_b END AS count_b,
    CASE WHEN score IS NOT NULL THEN row_number() OVER (pair ORDER BY score DESC NULLS LAST, word) END AS rank,
    _passes(getvariable('params')->'rule', q, score, distance, avg(distance) OVER pair, stddev_pop(distance) OVER pair) AS changed,
    coalesce(
        _too_rare(period_a, uses_a, period_b, uses_b, (getvariable('params')->>'min_count')::BIGINT),
        reason,
        CASE
            WHEN NOT measured AND getvariable('only_targets_move') THEN 'not in --words, so it has one vector for all periods'
            WHEN NOT measured AND r.kind = 'words' THEN 'imported without a vector in one period'
            WHEN NOT measured THEN 'the source marks too few of its uses'
            WHEN (getvariable('params')->>'no_test')::BOOLEAN THEN 'not tested (--no-test)'
            WHEN count(p) OVER pair = 0 AND (getvariable('params')->>'unit') IS NOT NULL
                THEN 'not tested: a period has one ' || (getvariable('params')->>'unit') || ' alone, whose habits cannot be told from change'
            WHEN count(p) OVER pair = 0 THEN 'not tested: a period has too little text to shuffle'
            WHEN p IS NULL THEN 'not tested: in one period it has no context'
        END) AS note
FROM joined j JOIN runs r USING (run)
WINDOW pair AS (PARTITION BY model, period_a, period_b)
ORDER BY model, period_a, period_b, rank;

DROP TABLE _scored;
DROP TABLE _measured;
