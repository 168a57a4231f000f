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
    SELECT u.run, u.model, u.word, u.period, u.sense,
        list(coalesce(u.text, _passage(s.text, u.char_start, u.char_end)) ORDER BY u.place) FILTER (u.text IS NOT NULL OR s.text IS NOT NULL) AS sentences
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

CREATE OR REPLACE MACRO sense_sentences(run, word, k) AS TABLE
WITH _arg AS (SELECT _s.*, k AS _k FROM _spelled(run, word) _s),
_central AS (
    SELECT _u.* EXCLUDE (vector), _arg._k, row_number() OVER (PARTITION BY _u.model, _u.sense ORDER BY _u.centrality DESC, _u.number) AS _place
    FROM usages _u JOIN _arg ON _u.run = _arg._run AND _u.word = _arg._word
)
SELECT _c.model, _c.sense, _c.period, _d.year, _d.title, coalesce(_c.text, _passage(_s.text, _c.char_start, _c.char_end)) AS text,
    _c.char_start + if(_c.text IS NULL, _passage_shift(_s.text, _c.char_start), 0) AS char_start,
    _c.char_end + if(_c.text IS NULL, _passage_shift(_s.text, _c.char_start), 0) AS char_end, _d.source, _d.meta
FROM _central _c
LEFT JOIN _all_sentences _s ON _s.doc_id = _c.doc_id AND _s.position = _c.position
LEFT JOIN period_documents _d ON _d.run = _c.run AND _d.doc_id = _c.doc_id
WHERE _c._place <= _c._k AND (_c.text IS NOT NULL OR _s.text IS NOT NULL) ORDER BY _c.model DESC, _c.sense, _c._place;
COMMENT ON MACRO TABLE sense_sentences IS 'The k most central sentences of each sense of a word, with the word''s place in them. Of a sentence of over 5,000 characters it gives the passage around the word.';
