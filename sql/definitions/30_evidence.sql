CREATE OR REPLACE MACRO _replaced(text, pairs) AS
    list_reduce([[text]] || coalesce(pairs::VARCHAR[][], []), lambda _so_far, _pair: [replace(_so_far[1], _pair[1], _pair[2])])[1];
COMMENT ON MACRO _replaced IS 'Internal: a text after each replacement in a JSON list of pairs.';

CREATE OR REPLACE MACRO _spelled(run, word) AS TABLE
WITH _given AS (SELECT run AS _run, word AS _word),
_lowered AS (
    SELECT _given.*, _r.params, _replaced(_replaced(
        lower(_replaced(nfc_normalize(regexp_replace(trim(_given._word), '\s+', ' ', 'g')),
            CASE WHEN (_r.params->>'$.normalisation.language') IN ('tr', 'az') THEN '[["I", "ı"], ["İ", "i"]]'::JSON END)),
        _r.params->'folds'), _r.params->'$.normalisation.spelling.letters') AS _lettered
    FROM _given LEFT JOIN runs _r ON _r.run = _given._run
),
_mapped AS (
    SELECT _l._run, _l._word, _l._lettered, (_l.params->'$.normalisation.spelling.words')::MAP(VARCHAR, VARCHAR) AS _forms FROM _lowered _l
),
_arg AS (
    SELECT _m._run, _m._word, lower(coalesce(
        map_extract(_m._forms, _m._word)[1], map_extract(_m._forms, _m._lettered)[1],
        array_to_string(list_transform(string_split(_m._lettered, ' '), lambda _part: coalesce(map_extract(_m._forms, _part)[1], _part)), ' '))) AS _folded
    FROM _mapped _m
)
SELECT _arg._run, coalesce(
    (SELECT any_value(_v.word) FROM vocabulary _v WHERE _v.run = _arg._run AND _v.word = _arg._word),
    (SELECT first(_v.word ORDER BY _v.count DESC, _v.word) FROM vocabulary _v WHERE _v.run = _arg._run AND lower(nfc_normalize(_v.word)) = _arg._folded),
    _arg._folded) AS _word
FROM _arg;
COMMENT ON MACRO TABLE _spelled IS 'Internal: one row with a run and a typed word in the form that the run has it, after its rules of case and spelling.';

-- Of alternatives that all match, a regular expression takes the first, and a run lists its longest phrases first.
CREATE OR REPLACE MACRO _joined(tokens, phrases) AS CASE
    WHEN len(phrases) = 0 THEN string_split(tokens, ' ')
    ELSE regexp_extract_all(tokens || ' ', '(' || array_to_string(list_transform(phrases, lambda _p: regexp_escape(_p)), '|') || '|[^ ]+) ', 1)
END;
COMMENT ON MACRO _joined IS 'Internal: a sentence''s tokens as a list, with each phrase as one.';

CREATE OR REPLACE VIEW _all_sentences AS SELECT doc_id, position, text, tokens FROM sentences UNION ALL FROM retired_sentences;
COMMENT ON VIEW _all_sentences IS 'Internal: every sentence that a run may rest on.';

CREATE OR REPLACE MACRO _sentences_with(run, word) AS TABLE
WITH _given AS (SELECT run AS _run, word AS _word),
_arg AS (
    SELECT _given.*, (_r.params->>'$.normalisation.spelling.version')::INTEGER AS _version,
        coalesce((_r.params->'phrases')::VARCHAR[], []) || CASE WHEN contains(_given._word, ' ') THEN [_given._word] ELSE [] END AS _phrases
    FROM _given JOIN runs _r ON _r.run = _given._run
),
_then AS (
    SELECT _e.doc_id, _e.position, arg_min(_e.tokens, _e.version) AS tokens FROM _arg JOIN earlier_tokens _e ON _e.version >= _arg._version GROUP BY ALL
),
_found AS (
    SELECT _s.doc_id, _s.position, _s.text, _s._line, _arg._word, _arg._run, list_filter(_arg._phrases, lambda _p: contains(_s._line, _p)) AS _present
    FROM _arg JOIN (
        SELECT _all.doc_id, _all.position, _all.text, coalesce(_then.tokens, _all.tokens) AS _line
        FROM _all_sentences _all
        LEFT JOIN _then ON _then.doc_id = _all.doc_id AND _then.position = _all.position
    ) _s ON contains(' ' || _s._line || ' ', ' ' || _arg._word || ' ')
),
_split AS (
    SELECT _d.period, _d.doc_id, _d.year, _d.source, _d.title, _d.meta, _f.position, _f.text, _f._word, _joined(_f._line, _f._present) AS _tokens
    FROM _found _f JOIN period_documents _d ON _d.run = _f._run AND _d.doc_id = _f.doc_id
)
FROM _split WHERE list_contains(_split._tokens, _split._word);
COMMENT ON MACRO TABLE _sentences_with IS 'Internal: the sentences of a run that hold a word, with their tokens as the run had them.';

CREATE OR REPLACE MACRO _similarity(a, b) AS
    CASE WHEN list_inner_product(a, a) > 0 AND list_inner_product(b, b) > 0 THEN list_cosine_similarity(a, b) END;
COMMENT ON MACRO _similarity IS 'Internal: the cosine, or NULL for a zero vector, where DuckDB''s versions differ.';

CREATE OR REPLACE MACRO neighbours(run, word, period, k, min_count := 1) AS TABLE
WITH _arg AS (SELECT _s._run, _s._word, period AS _period, k AS _k, min_count AS _min_count FROM _spelled(run, word) _s),
_ranked AS (
    SELECT _other.word, list_cosine_similarity(_own.vector, _other.vector)::DOUBLE AS similarity, _v.count, _arg._k
    FROM _arg
    JOIN embeddings _own ON _own.run = _arg._run AND _own.period = _arg._period AND _own.word = _arg._word
    JOIN embeddings _other ON _other.run = _arg._run AND _other.period = _arg._period AND _other.word <> _arg._word
    JOIN vocabulary _v ON _v.run = _arg._run AND _v.period = _arg._period AND _v.word = _other.word
    WHERE coalesce(_v.count >= _arg._min_count, true) AND _similarity(_own.vector, _other.vector) IS NOT NULL
)
SELECT row_number() OVER (ORDER BY _ranked.similarity DESC, _ranked.word) AS rank, _ranked.word, _ranked.similarity, _ranked.count
FROM _ranked QUALIFY row_number() OVER (ORDER BY _ranked.similarity DESC, _ranked.word) <= _ranked._k ORDER BY 1;
COMMENT ON MACRO TABLE neighbours IS 'The k words nearest to a word in a period, by cosine similarity.';

CREATE OR REPLACE MACRO trajectory(run, word, model := NULL) AS TABLE
WITH _arg AS (SELECT _s.*, model::VARCHAR AS _model FROM _spelled(run, word) _s),
_steps AS (
    SELECT _p.*, _arg._word, _arg._model,
        lag(_p.period) OVER _group AS _previous, first(_p.period) OVER _group AS _first
    FROM _arg JOIN periods _p ON _p.run = _arg._run
    WINDOW _group AS (PARTITION BY _p.group_name ORDER BY _p.position)
)
SELECT _s.period, _s.position, _s.group_name, CASE WHEN _counted(_r.params) THEN coalesce(_v.count, 0) END AS count,
    1e6 * coalesce(_v.count, 0) / _s.tokens AS per_million, CASE WHEN _r.corpus IS NOT NULL THEN coalesce(_v.documents, 0) END AS documents,
    _d.year AS first_year, _d.title AS first_title,
    _c.distance, _c.score, _c.q, _c.changed,
    CASE WHEN _c.score IS NOT NULL THEN _c.score = max(_c.score) OVER (PARTITION BY _s.group_name) END AS moved_most,
    CASE WHEN _s._previous IS NOT NULL THEN cosine_distance(_start.vector, _e.vector) END AS distance_from_first,
    _e.spread, _near.words AS neighbours,
    _too_rare_in(_s.period, _uses(_v.word, _v.count), (_r.params->>'min_count')::BIGINT) AS note
FROM _steps _s
JOIN runs _r ON _r.run = _s.run
LEFT JOIN vocabulary _v ON _v.run = _s.run AND _v.period = _s.period AND _v.word = _s._word
LEFT JOIN period_documents _d ON _d.run = _s.run AND _d.doc_id = _v.first_doc_id
LEFT JOIN embeddings _e ON _e.run = _s.run AND _e.period = _s.period AND _e.word = _s._word
LEFT JOIN embeddings _start ON _start.run = _s.run AND _start.period = _s._first AND _start.word = _s._word
LEFT JOIN changes _c ON _c.run = _s.run AND _c.model = coalesce(_s._model, _models(_r.params)[1]) AND _c.word = _s._word AND _c.period_a = _s._previous AND _c.period_b = _s.period
LEFT JOIN (
    SELECT _own.period, list(_other.word ORDER BY list_cosine_similarity(_own.vector, _other.vector) DESC, _other.word)[1:10] AS words
    FROM _arg
    JOIN embeddings _own ON _own.run = _arg._run AND _own.word = _arg._word
    JOIN embeddings _other ON _other.run = _arg._run AND _other.period = _own.period AND _other.word <> _arg._word
    WHERE _similarity(_own.vector, _other.vector) IS NOT NULL
    GROUP BY _own.period
) _near ON _near.period = _s.period
ORDER BY _s.position;
COMMENT ON MACRO TABLE trajectory IS 'A word in each period: its count, rate, first use and neighbours, and its change from the period before.';

-- A context word speaks for a period by how much nearer it lies to the word there than to the word in the other periods.
-- Dividing by the window's length plus three keeps the shortest sentences from the top.
CREATE OR REPLACE MACRO concordance(run, word) AS TABLE
WITH _arg AS (FROM _spelled(run, word)),
_hits AS MATERIALIZED (SELECT _s.* FROM _arg, _sentences_with(_arg._run, _arg._word) _s),
_around AS (
    SELECT _h.period, _h.doc_id, _h.position,
        unnest(_h._tokens[greatest(list_position(_h._tokens, _h._word) - 5, 1):list_position(_h._tokens, _h._word) + 5]) AS _token
    FROM _hits _h
),
_own AS (
    SELECT _e.period, _e.vector FROM _arg JOIN embeddings _e ON _e.run = _arg._run AND _e.word = _arg._word
),
_affinity AS (
    SELECT _e.period, _e.word,
        max(_similarity(_e.vector, _own.vector)) FILTER (_own.period = _e.period)
            - coalesce(avg(_similarity(_e.vector, _own.vector)::DECIMAL(9, 6)) FILTER (_own.period <> _e.period), 0) AS _value
    FROM _arg JOIN embeddings _e ON _e.run = _arg._run AND _e.word <> _arg._word, _own
    GROUP BY ALL
),
_typical AS (
    SELECT _around.doc_id, _around.position, sum(_affinity._value::DECIMAL(9, 6))::DOUBLE / (count(*) + 3) AS _value
    FROM _around LEFT JOIN _affinity ON _affinity.period = _around.period AND _affinity.word = _around._token
    GROUP BY ALL
)
SELECT _h.period, _h.year, _h.title, _h.text, _typical._value AS typicality,
    len(list_filter(_h._tokens, lambda _token: _token = _h._word)) AS uses, _h.source, _h.doc_id, _h.position, _h.meta
FROM _hits _h
JOIN _typical ON _typical.doc_id = _h.doc_id AND _typical.position = _h.position
JOIN (SELECT _p.period, _p.position FROM _arg JOIN periods _p ON _p.run = _arg._run) _order ON _order.period = _h.period
ORDER BY _order.position, _typical._value DESC NULLS LAST, _h.year, _h.doc_id, _h.position;
COMMENT ON MACRO TABLE concordance IS 'Every sentence of a run that holds a word, by period, those most typical of its use in that period first.';
