-- Of the matches that start at one token the longest counts, and none that lies within another.
-- Words are taken with list_select, because a slice copies the whole sentence for every match.
CREATE OR REPLACE MACRO _query_matches(query, corpus, regex, always_read) AS TABLE
WITH _words AS (SELECT _w.*, always_read AS _always_read FROM (FROM _query_words(query, corpus, regex)) _w),
_narrow AS (
    SELECT _w._number, _w._length, _w._slot, list({'_word': _w._word, '_postings': _w._postings}) AS _all,
        count(*) OVER (PARTITION BY _w._number) AS _slots, max(max(_w._length)) OVER () > 1 OR bool_or(_w._always_read) AS _reads_text
    FROM _words _w GROUP BY _w._number, _w._length, _w._slot HAVING NOT bool_or(_w._is_any)
),
_bound AS MATERIALIZED (
    SELECT _n.* EXCLUDE (_postings), any_value(_n._postings) AS _postings
    FROM (SELECT _narrow.* EXCLUDE (_all), unnest(_narrow._all, max_depth := 2) FROM _narrow) _n GROUP BY ALL
),
_postings AS (
    SELECT _p.* EXCLUDE (_pair), _p._pair[1] AS doc_id, _p._pair[2] AS count FROM (SELECT _b.* EXCLUDE (_postings), unnest(_b._postings) AS _pair FROM _bound _b) _p
),
_to_read AS (
    SELECT DISTINCT _p.doc_id FROM _postings _p WHERE _p._reads_text GROUP BY _p.doc_id, _p._number, _p._slots HAVING count(DISTINCT _p._slot) = _p._slots
),
_starts AS (
    SELECT _t.doc_id, _t.position, _t._at - _b._slot + 1 AS _start, _t._at - _b._slot + _b._length AS _end
    FROM (
        SELECT _s.doc_id, _s.position, len(_s._tokens) AS _size, unnest(_s._tokens) AS _word, generate_subscripts(_s._tokens, 1) AS _at
        FROM (SELECT _all.doc_id, _all.position, string_split(_all.tokens, ' ') AS _tokens FROM sentences _all JOIN _to_read ON _to_read.doc_id = _all.doc_id) _s
    ) _t JOIN _bound _b ON _b._word = _t._word
    WHERE _t._at >= _b._slot AND _t._at - _b._slot + _b._length <= _t._size
    GROUP BY _t.doc_id, _t.position, _b._number, _b._slots, _start, _end HAVING count(*) = _b._slots
),
_spans AS MATERIALIZED (
    SELECT _k.doc_id, _k.position, list([_k._start, _k._end]) AS _all FROM (
        FROM (SELECT _starts.doc_id, _starts.position, _starts._start, max(_starts._end) AS _end FROM _starts GROUP BY ALL) _l
        QUALIFY _l._end > coalesce(max(_l._end) OVER (PARTITION BY _l.doc_id, _l.position ORDER BY _l._start ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0)
    ) _k GROUP BY ALL
)
SELECT _m.doc_id, _m.position, unnest(list_transform(list_sort(_m._all), lambda _span: {
    '_start': _span[1], '_form': array_to_string(list_select(_m._tokens, range(_span[1], _span[2] + 1)), ' '), '_uses': 1::BIGINT}), max_depth := 2)
FROM (SELECT _spans.*, string_split(_s.tokens, ' ') AS _tokens FROM sentences _s JOIN _spans ON _spans.doc_id = _s.doc_id AND _spans.position = _s.position) _m
UNION ALL
SELECT DISTINCT _p.doc_id, NULL::INTEGER, NULL::BIGINT, _p._word, _p.count FROM _postings _p WHERE NOT _p._reads_text;
COMMENT ON MACRO TABLE _query_matches IS 'Internal: a row for each match of a query. For single words, unless always_read, it is instead a row of the index for each form and document.';

CREATE OR REPLACE MACRO search_forms(query, corpus := NULL, regex := false) AS TABLE
SELECT _m._form AS form, sum(_m._uses)::BIGINT AS uses, count(DISTINCT _m.doc_id) AS documents
FROM (FROM _query_matches(query, corpus, regex, false)) _m GROUP BY _m._form ORDER BY 2 DESC, 1;
COMMENT ON MACRO TABLE search_forms IS 'The forms that a query matches in the corpus, with their uses and documents, the commonest first. A query is a word, forms joined by commas, a pattern with * and ?, or a phrase of those. corpus chooses among several, and regex := true reads each part as a regular expression for a whole word.';

CREATE OR REPLACE MACRO search_sentences(query, corpus := NULL, regex := false) AS TABLE
WITH _found AS MATERIALIZED (
    SELECT _m.doc_id, _m.position, list(_m._form ORDER BY _m._start) AS _forms FROM (FROM _query_matches(query, corpus, regex, true)) _m GROUP BY ALL
)
SELECT _d.year, _d.title, _s.text, len(_f._forms) AS uses, _f._forms AS forms, _d.source, _d.doc_id, _s.position, _d.meta
FROM sentences _s JOIN _found _f ON _f.doc_id = _s.doc_id AND _f.position = _s.position JOIN documents _d ON _d.doc_id = _s.doc_id
ORDER BY _d.year NULLS LAST, _d.date NULLS FIRST, _d.doc_id, _s.position;
COMMENT ON MACRO TABLE search_sentences IS 'Every sentence of the corpus that a query matches, by date, with the number of its matches and their forms. It takes what search_forms takes.';
