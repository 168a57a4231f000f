CREATE OR REPLACE VIEW alignments AS
SELECT run, period_a, period_b, count(*) AS words, 1 - avg(c.distance) AS mean_similarity, 1 - median(c.distance) AS median_similarity,
    sqrt(avg(e.distance * e.distance)) AS residual
FROM (FROM scores WHERE metric = 'cosine' AND distance IS NOT NULL) c JOIN (FROM scores WHERE metric = 'euclidean') e USING (run, model, word, period_a, period_b)
GROUP BY run, period_a, period_b;
COMMENT ON VIEW alignments IS 'How well two periods'' vectors fit each other, over the words that both have: the cosine between a word''s two vectors, and the root mean square of the Euclidean distance between them.';
