CREATE OR REPLACE VIEW senses AS
WITH counted AS (
    SELECT run, model, word, period, sense, count(*) AS uses FROM usages GROUP BY ALL
), shares AS (
    SELECT w.run, w.model, w.word, w.sense, t.period, coalesce(c.uses, 0) AS uses, coalesce(c.uses, 0) / t.uses AS share,
        w.context_words, p.position, nullif(p.group_name, p.period) AS series
    FROM sense_words w
    JOIN (SELECT run, model, word, period, sum(uses) AS uses FROM counted GROUP BY ALL) t USING (run, model, word)
    JOIN periods p USING (run, period)
    LEFT JOIN counted c USING (run, model, word, period, sense)
), central AS (
    SELECT u.run, u.model, u.word, u.period, u.sense, list(coalesce(u.text, s.text) ORDER BY u.place) FILTER (coalesce(u.text, s.text) IS NOT NULL) AS sentences
    FROM (
        SELECT * EXCLUDE (vector), row_number() OVER (PARTITION BY run, model, word, period, sense ORDER BY centrality DESC, number) AS place
        FROM usages QUALIFY place <= 3) u
    LEFT JOIN _all_sentences s USING (doc_id, position)
    GROUP BY ALL
)
SELECT run, model, word, sense, period, uses, share,
    CASE
        WHEN count(*) OVER life = 1 THEN NULL
        WHEN last(uses) OVER life >= 4 AND first(share) OVER life <= least(0.05, last(share) OVER life / 5) THEN 'gained'
        WHEN first(uses) OVER life >= 4 AND last(share) OVER life <= least(0.05, first(share) OVER life / 5) THEN 'lost'
        ELSE 'kept'
    END AS status,
    context_words, sentences
FROM shares LEFT JOIN central USING (run, model, word, period, sense)
WINDOW life AS (PARTITION BY run, model, word, sense, series ORDER BY position ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);
COMMENT ON VIEW senses IS 'A sense of a word in a period, with its share of the sampled uses and its three most central sentences. It is gained if it has 4 uses or more in the word''s last period, and in the first at most a twentieth of the uses and a fifth of its later share; lost is the reverse.';
