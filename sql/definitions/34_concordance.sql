-- Of alternatives that all match, a regular expression takes the first, and a run lists its longest phrases first.
CREATE OR REPLACE MACRO _joined(tokens, phrases) AS CASE
    WHEN len(phrases) = 0 THEN string_split(tokens, ' ')
    ELSE regexp_extract_all(tokens || ' ', '(' || array_to_string(list_transform(phrases, lambda _p: regexp_escape(_p)), '|') || '|[^ ]+) ', 1)
END;
COMMENT ON MACRO _joined IS 'Internal: a sentence''s tokens as a list, with each phrase as one.';

CREATE OR REPLACE VIEW _all_sentences AS SELECT doc_id, position, text, tokens FROM sentences UNION ALL FROM retired_sentences;
COMMENT ON VIEW _all_sentences IS 'Internal: every sentence that a run may rest on.';

CREATE OR REPLACE VIEW foreign_passages AS
WITH spellings AS MATERIALIZED (SELECT run, TRY_CAST(params->>'$.normalisation.spelling.version' AS INTEGER) AS version FROM runs)
SELECT f.run, d.period, d.year, d.title, array_to_string(string_split(coalesce((
        SELECT arg_min(e.tokens, e.version) FROM earlier_tokens e
        WHERE e.doc_id = f.doc_id AND e.position = f.position AND e.version >= r.version
    ), s.tokens), ' ')[f.token_start + 1:f.token_end], ' ') AS words,
    f.token_end - f.token_start AS tokens, f.marked, d.source, f.doc_id, f.position
FROM foreign_spans f JOIN spellings r ON r.run = f.run
JOIN period_documents d ON d.run = f.run AND d.doc_id = f.doc_id
JOIN _all_sentences s ON s.doc_id = f.doc_id AND s.position = f.position;
COMMENT ON VIEW foreign_passages IS 'Each passage of a run that is in another language, with its words. marked says that its file marks it so.';

-- Each of the spans has the tokens before it, those up to its end, and those up to the end of the span before it.
-- A masked token matches no word, yet keeps its place and can still be found in the text as written.
CREATE OR REPLACE MACRO _masked(tokens, spans) AS array_to_string(list_concat(
    flatten(list_transform(spans, lambda _span: list_append(tokens[_span[3] + 1:_span[1]], chr(160) || array_to_string(tokens[_span[1] + 1:_span[2]], ' ' || chr(160))))),
    tokens[spans[-1][2] + 1:]), ' ');
COMMENT ON MACRO _masked IS 'Internal: a list of tokens as a line, with a no-break space before each that was left out.';

-- The argument sentences names _all_sentences, or a table with some of its rows that has all those of the word.
-- It is read in a subquery, since DuckDB 1.1 drops an alias on query_table.
-- A run with lemmas or stems reads each form as its word before it joins phrases. Only such a run has _forms, which are those
-- of the word's first token.
CREATE OR REPLACE MACRO _sentences_with(sentences, run, word, period, every) AS TABLE
WITH _given AS (SELECT _s.*, period::VARCHAR AS _period, every AS _every FROM _spelled(run, word) _s),
_arg AS (
    SELECT _given.*, (_r.params->>'$.normalisation.spelling.version')::INTEGER AS _version,
        (_r.params->>'skip_foreign') = 'true' AS _skips,
        coalesce((_r.params->'phrases')::VARCHAR[], []) || CASE WHEN contains(_given._word, ' ') THEN [_given._word] ELSE [] END AS _phrases
    FROM _given JOIN runs _r ON _r.run = _given._run
),
_stored AS (
    SELECT CASE WHEN count(*) > 0 THEN list_append(coalesce(list(_w.form) FILTER (_w.word = split_part(_given._word, ' ', 1)), []),
        any_value(split_part(_given._word, ' ', 1))) END AS _forms
    FROM _given JOIN word_forms _w ON _w.run = _given._run
),
_chosen AS (
    SELECT _d.doc_id, _given._word, _stored._forms FROM _given CROSS JOIN _stored
    JOIN period_documents _d ON _d.run = _given._run AND _d.period = coalesce(_given._period, _d.period)
    QUALIFY (row_number() OVER (ORDER BY _d.doc_id) - 1) % _given._every = 0
),
_then AS (
    SELECT _e.doc_id, _e.position, arg_min(_e.tokens, _e.version) AS tokens FROM _arg JOIN earlier_tokens _e ON _e.version >= _arg._version GROUP BY ALL
),
_left_out AS (
    SELECT _f.doc_id, _f.position, list([_f.token_start, _f.token_end, _f._after] ORDER BY _f.token_start) AS _spans FROM (
        SELECT _g.*, lag(_g.token_end, 1, 0) OVER (PARTITION BY _g.doc_id, _g.position ORDER BY _g.token_start) AS _after
        FROM _arg JOIN foreign_spans _g ON _g.run = _arg._run WHERE _arg._skips
    ) _f GROUP BY ALL
),
_lines AS MATERIALIZED (
    SELECT _s.doc_id, _s.position, _s.text, _s._has_forms,
        CASE WHEN _left_out._spans IS NULL THEN _s._line ELSE _masked(string_split(_s._line, ' '), _left_out._spans) END AS _line,
        _left_out._spans IS NULL AS _is_whole
    FROM (
        SELECT _all.doc_id, _all.position, _all.text, _chosen._forms IS NOT NULL AS _has_forms, coalesce(_then.tokens, _all.tokens) AS _line
        FROM (FROM query_table(sentences)) _all JOIN _chosen ON _chosen.doc_id = _all.doc_id
        LEFT JOIN _then ON _then.doc_id = _all.doc_id AND _then.position = _all.position
        WHERE CASE WHEN _chosen._forms IS NOT NULL THEN list_has_any(string_split(_line, ' '), _chosen._forms)
            WHEN contains(_line, _chosen._word) THEN contains(' ' || _line || ' ', ' ' || _chosen._word || ' ') END
    ) _s LEFT JOIN _left_out ON _left_out.doc_id = _s.doc_id AND _left_out.position = _s.position
),
_as_words AS (
    SELECT _t.doc_id, _t.position, string_agg(coalesce(_w.word, _t._form), ' ' ORDER BY _t._place) AS _line FROM (
        SELECT _l.doc_id, _l.position, unnest(string_split(_l._line, ' ')) AS _form, generate_subscripts(string_split(_l._line, ' '), 1) AS _place
        FROM _lines _l WHERE _l._has_forms
    ) _t LEFT JOIN (SELECT _w.form, _w.word FROM _arg JOIN word_forms _w ON _w.run = _arg._run) _w ON _w.form = _t._form
    GROUP BY _t.doc_id, _t.position
),
_found AS (
    SELECT _l.doc_id, _l.position, _l.text, _arg._word, _arg._run, coalesce(_a._line, _l._line) AS _line, _l._is_whole AND NOT _l._has_forms AS _is_whole,
        list_filter(_arg._phrases, lambda _p: contains(coalesce(_a._line, _l._line), _p)) AS _present
    FROM _arg CROSS JOIN _lines _l LEFT JOIN _as_words _a ON _a.doc_id = _l.doc_id AND _a.position = _l.position
)
SELECT _d.period, _d.doc_id, _d.year, _d.source, _d.title, _d.meta, _f.position, _f.text, _f._run, _f._word, _joined(_f._line, _f._present) AS _tokens
FROM _found _f JOIN period_documents _d ON _d.run = _f._run AND _d.doc_id = _f.doc_id
-- Only a phrase, a passage that was left out or the reading of forms can hide the word that was found, so other sentences are split no more than once.
WHERE CASE WHEN len(_f._present) = 0 AND _f._is_whole THEN true ELSE list_contains(_joined(_f._line, _f._present), _f._word) END;
COMMENT ON MACRO TABLE _sentences_with IS 'Internal: the sentences of a run that hold a typed word, with their tokens as the run had them.';

CREATE OR REPLACE MACRO _similarity(a, b) AS
    CASE WHEN list_inner_product(a, a) > 0 AND list_inner_product(b, b) > 0 THEN list_cosine_similarity(a, b) END;
COMMENT ON MACRO _similarity IS 'Internal: the cosine, or NULL for a zero vector, where DuckDB''s versions differ.';

-- A context word speaks for a period by how much nearer it lies to the word there than to the word in the other periods.
-- Dividing by the window's length plus three keeps the shortest sentences from the top.
CREATE OR REPLACE MACRO _concordance_in(sentences, run, word, period, every) AS TABLE
WITH _hits AS MATERIALIZED (FROM _sentences_with(sentences, run, word, period, every)),
_arg AS (SELECT DISTINCT _h._run, _h._word FROM _hits _h),
_around AS MATERIALIZED (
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
    FROM embeddings _e
    JOIN (SELECT DISTINCT _arg._run, _around.period, _around._token FROM _around JOIN _arg ON _around._token <> _arg._word) _seen
        ON _e.run = _seen._run AND _e.period = _seen.period AND _e.word = _seen._token, _own
    GROUP BY ALL
),
_typical AS (
    SELECT _around.doc_id, _around.position, sum(_affinity._value::DECIMAL(9, 6))::DOUBLE / (count(*) + 3) AS _value
    FROM _around LEFT JOIN _affinity ON _affinity.period = _around.period AND _affinity.word = _around._token
    GROUP BY ALL
)
SELECT _h.period, _h.year, _h.title, _h.text, _typical._value AS typicality,
    len(list_filter(_h._tokens, lambda _token: _token = _h._word)) AS uses, _h.source, _h.doc_id, _h.position, _h.meta, _h._tokens AS tokens
FROM _hits _h
JOIN _typical ON _typical.doc_id = _h.doc_id AND _typical.position = _h.position
JOIN (SELECT _p.period, _p.position FROM _arg JOIN periods _p ON _p.run = _arg._run) _order ON _order.period = _h.period
ORDER BY _order.position, _typical._value DESC NULLS LAST, _h.year, _h.doc_id, _h.position;
COMMENT ON MACRO TABLE _concordance_in IS 'Internal: concordance, from the named table of sentences.';

CREATE OR REPLACE MACRO concordance(run, word, period := NULL, every := 1) AS TABLE
FROM _concordance_in('_all_sentences', run, word, period, every);
COMMENT ON MACRO TABLE concordance IS 'Every sentence of a run that holds a word, by period, those most typical of its use in that period first. period keeps one period, and every := 10 each tenth document.';
