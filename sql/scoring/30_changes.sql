-- The context test finds the most alone. The vectors' evidence is noisier, but errs in other words.
-- The terms are added in a fixed order, so that the result does not depend on the threads.
CREATE TEMP TABLE _combined AS
SELECT period_a, period_b, word, 'score' AS metric, any_value(frequency) AS weight, max(s.distance) FILTER (s.metric = 'cosine') AS distance,
    CASE WHEN count(z) FILTER (s.metric IN ('context', 'cosine')) > 0 THEN
        4 * coalesce(max(z) FILTER (s.metric = 'context'), 0)
        + 2 * coalesce(max(z) FILTER (s.metric = 'cosine'), 0)
        + coalesce(max(z) FILTER (s.metric = 'neighbourhood'), 0) END AS evidence
FROM scores s JOIN _measured USING (period_a, period_b, word, metric)
WHERE run = getvariable('run') GROUP BY period_a, period_b, word;

INSERT INTO changes BY NAME
WITH pairs AS (
    SELECT * FROM period_pairs WHERE run = getvariable('run')
), listed AS (
    SELECT run, period_a, period_b, word FROM pairs JOIN embeddings USING (run) WHERE period IN (period_a, period_b)
    UNION
    SELECT run, period_a, period_b, word FROM pairs JOIN targets USING (run)
), scored AS (
    -- A word without a distance can be a peer to others, but has no score itself.
    SELECT period_a, period_b, word, distance, CASE WHEN distance IS NOT NULL THEN z END AS score
    FROM _combined LEFT JOIN _standardised('_combined') USING (period_a, period_b, word)
), adjusted AS (
    -- Benjamini-Hochberg: q is the least m p / i among the i-th smallest of m values of p and those above it.
    SELECT period_a, period_b, word, p, min(raised) OVER (PARTITION BY period_a, period_b ORDER BY p DESC) AS q
    FROM (
        SELECT *, p * (count(*) OVER (PARTITION BY period_a, period_b) / count(*) OVER (PARTITION BY period_a, period_b ORDER BY p)) AS raised
        FROM _supplied WHERE p IS NOT NULL
    )
), joined AS (
    SELECT l.*, '' AS model, score, distance, p, q, _uses(a.word, a.count) AS uses_a, _uses(b.word, b.count) AS uses_b
    FROM listed l
    LEFT JOIN scored USING (period_a, period_b, word)
    LEFT JOIN adjusted USING (period_a, period_b, word)
    LEFT JOIN vocabulary a ON a.run = l.run AND a.period = l.period_a AND a.word = l.word
    LEFT JOIN vocabulary b ON b.run = l.run AND b.period = l.period_b AND b.word = l.word
)
SELECT j.* EXCLUDE (uses_a, uses_b),
    CASE WHEN r.corpus IS NOT NULL THEN uses_a END AS count_a, CASE WHEN r.corpus IS NOT NULL THEN uses_b END AS count_b,
    CASE WHEN score IS NOT NULL THEN row_number() OVER (pair ORDER BY score DESC NULLS LAST, word) END AS rank,
    _passes(r.params->'rule', q, score, distance, avg(distance) OVER pair, stddev_pop(distance) OVER pair) AS changed,
    coalesce(
        _too_rare(period_a, uses_a, period_b, uses_b, (r.params->>'min_count')::BIGINT),
        CASE
            WHEN (r.params->'only_targets_move') IS NOT NULL AND word NOT IN (SELECT word FROM targets WHERE run = getvariable('run'))
                THEN 'not in --words, so it has one vector for all periods'
            WHEN distance IS NULL THEN 'its vector is zero in one period'
            WHEN score IS NULL THEN 'too few words of like frequency to compare it with'
            WHEN r.corpus IS NULL THEN 'imported without text: no counts, no test'
            WHEN (r.params->>'no_test')::BOOLEAN THEN 'not tested (--no-test)'
            WHEN p IS NULL THEN 'not tested: in one period it has no context'
        END) AS note
FROM joined j JOIN runs r USING (run)
WINDOW pair AS (PARTITION BY period_a, period_b)
ORDER BY period_a, period_b, rank;

DROP TABLE _combined;
DROP TABLE _measured;
DROP TABLE _supplied;
