CREATE OR REPLACE MACRO _has_phrase(words, choices) AS len(list_filter(range(len(words)), lambda _start:
    CASE WHEN list_contains(choices[1], words[_start + 1])
        THEN len(list_filter(range(1, len(choices) + 1), lambda _at: list_contains(choices[_at], words[_start + _at]))) = len(choices) END)) > 0;
COMMENT ON MACRO _has_phrase IS 'Internal: whether a list of words has a run of them with one of the choices at each place.';

-- A word of a run is its forms in the corpus, and a phrase has some at each of its places. The index names the documents that
-- have a form for every place. Only for a phrase are their sentences read, and _any_phrase spares that scan where there is none.
CREATE OR REPLACE MACRO _attested(asked) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT _r.run, _r.corpus, _a._pair[2] AS word, string_split(_a._pair[2], ' ') AS _parts
    FROM (SELECT DISTINCT unnest(asked::VARCHAR[][]) AS _pair) _a JOIN runs _r ON _r.run = _a._pair[1]
),
_places AS MATERIALIZED (
    SELECT _arg.run, _arg.corpus, _arg.word, len(_arg._parts) AS _length, unnest(_arg._parts) AS _part, generate_subscripts(_arg._parts, 1) AS _place
    FROM _arg
),
_forms AS MATERIALIZED (
    SELECT _p.*, _f.form FROM _places _p JOIN word_forms _f ON _f.run = _p.run AND _f.word = _p._part
    UNION SELECT _p.*, _p._part FROM _places _p LEFT JOIN word_forms _f ON _f.run = _p.run AND _f.form = _p._part WHERE _f.form IS NULL
),
_ids AS MATERIALIZED (SELECT _f.*, _w.word_id FROM index_words _w JOIN _forms _f ON _f.form = _w.word),
_hits AS MATERIALIZED (
    SELECT _i.run, _i.corpus, _i.word, _i._length, _i._place, _c.doc_id FROM index_counts _c JOIN _ids _i ON _i.word_id = _c.word_id
),
_candidates AS MATERIALIZED (
    SELECT _h.run, _h.corpus, _h.word, _h.doc_id FROM _hits _h WHERE _h._length > 1
    GROUP BY _h.run, _h.corpus, _h.word, _h.doc_id, _h._length HAVING count(DISTINCT _h._place) = _h._length
),
_any_phrase AS (SELECT min(_c.doc_id) AS _from, max(_c.doc_id) AS _to FROM _candidates _c HAVING count(*) > 0),
_phrases AS (
    SELECT _x.run, _x.word, list(_x._choices ORDER BY _x._place) AS _choices, bool_and(len(_x._choices) = 1 AND _x._choices[1] = _x._part) AS _is_plain
    FROM (SELECT _f.run, _f.word, _f._place, _f._part, list(_f.form) AS _choices FROM _forms _f WHERE _f._length > 1 GROUP BY ALL) _x
    GROUP BY _x.run, _x.word
),
_having AS (
    SELECT _h.run, _h.corpus, _h.word, _h.doc_id FROM _hits _h WHERE _h._length = 1
    UNION ALL
    SELECT _c.run, _c.corpus, _c.word, _c.doc_id
    FROM (SELECT _t.doc_id, _t.tokens FROM sentences _t JOIN _any_phrase _n ON _t.doc_id BETWEEN _n._from AND _n._to) _s
    JOIN _candidates _c ON _c.doc_id = _s.doc_id
    JOIN _phrases _p ON _p.run = _c.run AND _p.word = _c.word
    WHERE CASE WHEN _p._is_plain THEN contains(' ' || _s.tokens || ' ', ' ' || _p.word || ' ')
        ELSE _has_phrase(string_split(_s.tokens, ' '), _p._choices) END
)
SELECT _h.run, _h.word,
    min(_d.year) AS first_year, min({'year': _d.year, 'date': _d.date, 'source': _d.source, 'title': _d.title}).title AS first_title,
    max(_d.year) AS last_year, max({'year': _d.year, 'date': _d.date, 'source': _d.source, 'title': _d.title}).title AS last_title
FROM _having _h JOIN documents _d ON _d.doc_id = _h.doc_id AND _d.corpus = _h.corpus AND _d.year IS NOT NULL
GROUP BY _h.run, _h.word;
COMMENT ON MACRO TABLE _attested IS 'Internal: for a list of [run, word], the first and last dated document that has the word in the run''s whole corpus, as that is now.';

CREATE OR REPLACE VIEW _appearances AS
WITH rules AS MATERIALIZED (
    SELECT run, TRY_CAST(params->>'$.rule.max_q' AS DOUBLE) AS max_q,
        list_contains(coalesce(TRY_CAST(params->'analyses' AS VARCHAR[]), []), 'appearances') AS is_tested
    FROM runs
),
rates AS (
    SELECT c.run, c.word, c.period_a, c.period_b,
        CASE WHEN c.count_b / b.tokens > c.count_a / a.tokens THEN 'appears' ELSE 'vanishes' END AS event,
        c.count_a, c.count_b, 1e6 * c.count_a / a.tokens AS per_million_a, 1e6 * c.count_b / b.tokens AS per_million_b,
        CASE event WHEN 'appears' THEN c.count_b / b.tokens * a.tokens ELSE c.count_a / a.tokens * b.tokens END AS expected
    FROM changes c
    JOIN periods a ON a.run = c.run AND a.period = c.period_a
    JOIN periods b ON b.run = c.run AND b.period = c.period_b
    WHERE c.model = '' AND c.distance IS NULL
)
SELECT r.*, v.documents, d.year AS first_in_period, t.units_a, t.units_b, t.p, t.q
FROM rates r
JOIN rules ON rules.run = r.run
LEFT JOIN appearance_tests t ON t.run = r.run AND t.word = r.word AND t.period_a = r.period_a AND t.period_b = r.period_b
JOIN vocabulary v ON v.run = r.run AND v.word = r.word AND v.period = CASE event WHEN 'appears' THEN r.period_b ELSE r.period_a END
JOIN period_documents d ON d.run = r.run AND d.doc_id = v.first_doc_id
WHERE expected >= 5 AND CASE event WHEN 'appears' THEN count_a ELSE count_b END <= least(expected / 10, CASE event WHEN 'appears' THEN count_b ELSE count_a END)
    AND (t.q <= rules.max_q OR NOT rules.is_tested);
COMMENT ON VIEW _appearances IS 'Internal: appearances without the years that take a search of the corpus.';

CREATE OR REPLACE VIEW appearances AS
SELECT a.run, a.word, period_a, period_b, event, count_a, count_b, per_million_a, per_million_b, expected, documents,
    first_year, first_year AS earliest_year, units_a, units_b, p, q, last_year, first_in_period
FROM _appearances a
LEFT JOIN _attested((SELECT list([run, word]) FROM _appearances)) years ON years.run = a.run AND years.word = a.word;
COMMENT ON VIEW appearances IS 'Words without a distance that appear or vanish between two periods: at its rate in one a word would have 5 uses or more in the other (expected), it has at most a tenth of them, and the units that have it lie in one period by more than chance (q). In a run without that test, q is NULL and the rows are mere candidates. documents and first_in_period are of the period that has it. first_year and last_year are of the whole corpus, and earliest_year is first_year.';
