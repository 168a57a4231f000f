-- _supplied holds the metrics that Go has measured. The point distances join them here.
CREATE TEMP TABLE _measured AS
WITH counted AS (
    SELECT e.period, e.word, e.vector, if(v.count = 0, 1, coalesce(v.count, 1e9 / e.position)) AS count -- imported vectors: absent from their texts, or by Zipf's law
    FROM embeddings e JOIN vocabulary v USING (run, period, word)
    WHERE run = getvariable('run') AND period IN (SELECT unnest([period_a, period_b]) FROM _pairs)
), wide AS MATERIALIZED (
    SELECT pair.period_a, pair.period_b, a.word,
        2.0::DOUBLE * a.count * b.count / (a.count + b.count) AS frequency,
        cosine_distance(a.vector, b.vector) AS cosine,
        euclidean_distance(a.vector, b.vector) AS euclidean,
        manhattan_distance(a.vector, b.vector) AS manhattan,
        canberra_distance(a.vector, b.vector) AS canberra,
        braycurtis_distance(a.vector, b.vector) AS braycurtis,
        correlation_distance(a.vector, b.vector) AS correlation
    FROM _pairs pair
    JOIN counted a ON a.period = pair.period_a
    JOIN counted b ON b.period = pair.period_b AND b.word = a.word
), long AS (
    FROM wide UNPIVOT INCLUDE NULLS (distance FOR metric IN (cosine, euclidean, manhattan, canberra, braycurtis, correlation))
    UNION ALL BY NAME
    SELECT s.*, wide.frequency FROM _supplied s JOIN wide USING (period_a, period_b, word)
)
SELECT '' AS model, period_a, period_b, word, metric, distance, frequency, coalesce(weight, frequency) AS weight,
    CASE WHEN distance IS NOT NULL THEN coalesce(evidence, ln(greatest(distance, 1e-12))) END AS evidence
FROM long
WHERE metric = 'context' OR word IN (SELECT word FROM targets WHERE run = getvariable('run')) OR NOT getvariable('only_targets_move');

CREATE TEMP TABLE _standard AS FROM _standardised('_measured');

INSERT INTO scores BY NAME
SELECT getvariable('run') AS run, model, word, period_a, period_b, metric, distance, z
FROM _standard ORDER BY period_a, period_b, metric, word;

-- The context test finds the most alone. The vectors' evidence is noisier, but errs in other words.
-- The terms are added in a fixed order, so that the result does not depend on the threads.
CREATE TEMP TABLE _combined AS
SELECT model, period_a, period_b, word, 'score' AS metric, any_value(frequency) AS weight, max(s.distance) FILTER (s.metric = 'cosine') AS distance,
    CASE WHEN count(z) FILTER (s.metric IN ('context', 'cosine')) > 0 THEN
        4 * coalesce(max(z) FILTER (s.metric = 'context'), 0)
        + 2 * coalesce(max(z) FILTER (s.metric = 'cosine'), 0)
        + coalesce(max(z) FILTER (s.metric = 'neighbourhood'), 0) END AS evidence
FROM (
    -- Where only the targets move, their vectors' z rests on few peers, and must not outweigh the test.
    -- The test's z has long tails where few uses stand behind it, so it counts half at a weight of 40.
    SELECT s.* REPLACE (CASE
        WHEN metric = 'context' THEN z * weight / (weight + 40)
        WHEN metric <> 'context' AND getvariable('only_targets_move') THEN 3 * tanh(z / 3) ELSE z END AS z)
    FROM _standard s WHERE metric IN ('context', 'cosine', 'neighbourhood')
) s
GROUP BY model, period_a, period_b, word;

-- A word without a distance can be a peer to others, but has no score itself.
CREATE TEMP TABLE _scored AS
SELECT model, period_a, period_b, word, distance, CASE WHEN distance IS NOT NULL THEN z END AS score,
    CASE
        WHEN getvariable('only_targets_move') AND word NOT IN (SELECT word FROM targets WHERE run = getvariable('run'))
            THEN 'not in --words, so it has one vector for all periods'
        WHEN distance IS NULL THEN 'its vector is zero in one period'
        WHEN score IS NULL THEN 'too few words of like frequency to compare it with'
        WHEN r.corpus IS NULL THEN 'imported without text: no counts, no test'
    END AS note
FROM _standardised('_combined') JOIN runs r ON r.run = getvariable('run');

DROP TABLE _combined;
DROP TABLE _standard;
