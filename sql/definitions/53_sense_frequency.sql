-- This is the hash of store.TextsHash.
CREATE OR REPLACE VIEW _corpus_texts AS
SELECT c.corpus, md5(concat(coalesce(d.documents, 0), ' ', d.hashes, ' ', c.spelling)) AS texts
FROM corpora c LEFT JOIN (
    SELECT o.corpus, count(*) AS documents, sum(md5_number_lower(concat_ws(' ', o.doc_id, o.text_hash, o.year, o.date))) AS hashes
    FROM documents o GROUP BY o.corpus
) d ON d.corpus = c.corpus;
COMMENT ON VIEW _corpus_texts IS 'Internal: a hash that changes whenever a corpus''s documents, their dates or its spelling do. An entry with another is out of date.';

-- A count is the word's uses in the step, from the index, times the weighted share of the sense among those that the entry read there.
CREATE OR REPLACE MACRO sense_frequency(query, every := 1, corpus := NULL) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT query::VARCHAR AS _query,
        CASE WHEN every::DOUBLE >= 1 AND every::DOUBLE = every::BIGINT THEN every::BIGINT ELSE error('every must be a whole number of years, from 1') END AS _every
),
_corpus AS MATERIALIZED (FROM _chosen_corpus(corpus)),
_entry AS MATERIALIZED (
    SELECT _corpus.corpus AS _corpus, _e.uses AS _all, CASE
        WHEN _e.word IS NULL THEN error('no entry has the word ' || _arg._query || '; lexshift info lists them, and lexshift senses makes one')
        WHEN _e.texts <> _t.texts THEN error('the corpus has changed since the entry of ' || _e.word || ' was made; lexshift senses brings it up to date')
        ELSE _e.word END AS _word
    FROM _arg CROSS JOIN _corpus JOIN _corpus_texts _t ON _t.corpus = _corpus.corpus
    LEFT JOIN entries _e ON _e.corpus = _corpus.corpus AND _e.word IN (_arg._query, lower(_arg._query))
    QUALIFY row_number() OVER (ORDER BY _e.word = _arg._query DESC) = 1
),
_documents AS MATERIALIZED (
    SELECT _d.doc_id, _d.year, _d.tokens, floor(_d.year / _arg._every) AS _step
    FROM documents _d, _arg, _entry WHERE _d.corpus = _entry._corpus AND _d.tokens > 0 AND _entry._word IS NOT NULL
),
_matched AS (
    SELECT _q.doc_id, sum(_q._uses) AS _uses FROM (FROM _query_matches(query, corpus, false, false)) _q GROUP BY ALL
),
_read AS MATERIALIZED (
    SELECT _d._step, _u.sense, _u.labels, _u.doubtful, _u.weight, count(*) OVER () >= _entry._all AS _is_whole
    FROM entry_uses _u JOIN _entry ON _u.corpus = _entry._corpus AND _u.word = _entry._word JOIN _documents _d ON _d.doc_id = _u.doc_id
),
_steps AS (
    SELECT _d._step, min(_d.year) AS _first, max(_d.year) AS _last, sum(_d.tokens)::BIGINT AS _tokens, coalesce(sum(_m._uses), 0) AS _uses
    FROM _documents _d LEFT JOIN _matched _m ON _m.doc_id = _d.doc_id GROUP BY ALL
),
_counted AS (
    SELECT _e.word, _e.sense, _e.name, _e.position, _s._step, _s._first, _s._last, _s._tokens, count(_r.weight) AS _read,
        coalesce(sum(_r.weight) FILTER (NOT _r.doubtful AND (_r.sense = _e.sense OR list_contains(_r.labels, _e.sense))), 0) AS _having,
        sum(_r.weight) FILTER (NOT _r.doubtful) AS _sure,
        CASE WHEN _s._uses = 0 AND count(_r.weight) = 0 OR bool_and(_r._is_whole) THEN 1 ELSE _s._uses / nullif(sum(_r.weight), 0) END AS _scale
    FROM entry_senses _e JOIN _entry ON _e.corpus = _entry._corpus AND _e.word = _entry._word AND _e.uses > 0
    CROSS JOIN _steps _s LEFT JOIN _read _r ON _r._step IS NOT DISTINCT FROM _s._step
    GROUP BY _e.word, _e.sense, _e.name, _e.position, _s._step, _s._first, _s._last, _s._tokens, _s._uses
)
SELECT _c.word, _c.sense, _c.name, _c._first AS first_year, _c._last AS last_year, round(_c._having * _c._scale)::BIGINT AS count,
    1e6 * _c._having * _c._scale / _c._tokens AS per_million, _c._having / nullif(_c._sure, 0) AS share, _c._read AS uses_read, _c._tokens AS tokens
FROM _counted _c ORDER BY _c.position, _c._step NULLS LAST;
COMMENT ON MACRO TABLE sense_frequency IS 'Each sense of a word''s entry in each step of years: its count, its rate, and its share of the uses that are not doubtful. count is NULL where the entry has read none of the word''s uses.';
