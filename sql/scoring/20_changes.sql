INSERT INTO changes BY NAME
WITH pairs AS (
    SELECT * FROM period_pairs WHERE run = getvariable('run')
), listed AS (
    SELECT run, period_a, period_b, word FROM pairs JOIN embeddings USING (run) WHERE period IN (period_a, period_b)
    UNION
    SELECT run, period_a, period_b, word FROM pairs JOIN targets USING (run)
), judged AS (
    SELECT l.*, '' AS model, s.z AS score, s.distance, coalesce(a.count, 0) AS count_a, coalesce(b.count, 0) AS count_b
    FROM listed l
    LEFT JOIN (FROM scores WHERE metric = 'cosine') s USING (run, period_a, period_b, word)
    LEFT JOIN vocabulary a ON a.run = l.run AND a.period = l.period_a AND a.word = l.word
    LEFT JOIN vocabulary b ON b.run = l.run AND b.period = l.period_b AND b.word = l.word
)
SELECT j.*,
    CASE WHEN score IS NOT NULL THEN row_number() OVER (PARTITION BY period_a, period_b ORDER BY score DESC NULLS LAST, word) END AS rank,
    coalesce(
        _too_rare(period_a, count_a, period_b, count_b, (r.params->>'min_count')::BIGINT),
        CASE WHEN score IS NULL THEN 'too few words of like frequency to compare it with' END) AS note
FROM judged j JOIN runs r USING (run)
ORDER BY period_a, period_b, rank;
