-- _supplied holds every metric, and the score under the name score. The values are not logged, since a count may be 0.
CREATE TEMP TABLE _measured AS SELECT * REPLACE (distance AS evidence) FROM _supplied WHERE metric <> 'score';

CREATE TEMP TABLE _scored AS
SELECT model, period_a, period_b, word, max(s.distance) FILTER (metric = 'apd_cosine') AS distance, max(s.distance) FILTER (metric = 'score') AS score,
    CASE
        WHEN score IS NULL THEN 'in one period all its uses are in one document, which cannot tell change from habit'
        WHEN bool_or(s.distance IS NULL AND metric IN ('sense_jsd', 'cluster_count')) THEN 'affinity propagation did not converge'
    END AS note
FROM _supplied s GROUP BY model, period_a, period_b, word;

INSERT INTO scores BY NAME
SELECT getvariable('run') AS run, model, word, period_a, period_b, metric, distance, z
FROM _standardised('_measured')
ORDER BY model, period_a, period_b, metric, word;
