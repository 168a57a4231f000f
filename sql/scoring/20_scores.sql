-- _supplied holds the metrics that Go has measured. The point distances join them here.
CREATE TEMP TABLE _measured AS
WITH counted AS (
    SELECT e.period, e.word, e.vector, coalesce(v.count, 1e9 / e.position) AS count -- by Zipf's law, for imported vectors
    FROM embeddings e JOIN vocabulary v USING (run, period, word)
    WHERE run = getvariable('run')
), wide AS MATERIALIZED (
    SELECT pair.period_a, pair.period_b, a.word,
        2.0::DOUBLE * a.count * b.count / (a.count + b.count) AS frequency,
        cosine_distance(a.vector, b.vector) AS cosine,
        euclidean_distance(a.vector, b.vector) AS euclidean,
        manhattan_distance(a.vector, b.vector) AS manhattan,
        canberra_distance(a.vector, b.vector) AS canberra,
        braycurtis_distance(a.vector, b.vector) AS braycurtis,
        correlation_distance(a.vector, b.vector) AS correlation
    FROM period_pairs pair
    JOIN counted a ON a.period = pair.period_a
    JOIN counted b ON b.period = pair.period_b AND b.word = a.word
    WHERE pair.run = getvariable('run')
), long AS (
    FROM wide UNPIVOT INCLUDE NULLS (distance FOR metric IN (cosine, euclidean, manhattan, canberra, braycurtis, correlation))
    UNION ALL BY NAME
    SELECT s.*, wide.frequency FROM _supplied s JOIN wide USING (period_a, period_b, word)
)
SELECT period_a, period_b, word, metric, distance, frequency, coalesce(weight, frequency) AS weight,
    CASE WHEN distance IS NOT NULL THEN coalesce(evidence, ln(greatest(distance, 1e-12))) END AS evidence
FROM long
WHERE metric = 'context' OR word IN (SELECT word FROM targets WHERE run = getvariable('run'))
    OR (SELECT (params->'only_targets_move') IS NULL FROM runs WHERE run = getvariable('run'));

INSERT INTO scores BY NAME
SELECT getvariable('run') AS run, '' AS model, word, period_a, period_b, metric, distance, z
FROM _measured LEFT JOIN _standardised('_measured') USING (period_a, period_b, word, metric)
ORDER BY period_a, period_b, metric, word;
