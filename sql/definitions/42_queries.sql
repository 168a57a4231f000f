-- These macros read a query as package query does, and find its words in the index as package search does.

CREATE OR REPLACE MACRO _chosen_corpus(corpus) AS TABLE
SELECT _c.* FROM corpora _c JOIN (
    SELECT CASE
        WHEN _given._name IS NULL AND len(_all._names) = 1 THEN _all._names[1]
        WHEN list_contains(_all._names, _given._name) THEN _given._name
        ELSE error('name a corpus with corpus := ''NAME''; this file has ' || coalesce(array_to_string(_all._names, ', '), 'none')) END AS _name
    FROM (SELECT corpus::VARCHAR AS _name) _given, (SELECT list(_k.corpus ORDER BY _k.corpus) AS _names FROM corpora _k) _all
) _named ON _c.corpus = _named._name;
COMMENT ON MACRO TABLE _chosen_corpus IS 'Internal: the row of corpora with a name, or for NULL the only one.';

-- The commas that group thousands are protected twice, since the matches in 1,000,000 overlap.
-- The rare letters ᴀ and ᴁ stand for * and ?, so that the rules of spelling take a pattern for a word.
CREATE OR REPLACE MACRO _unescaped(text) AS _replaced(
    regexp_replace(regexp_replace(text, '\b(\d{1,3}),(\d{3})\b', '\1\\,\2', 'g'), '\b(\d{1,3}),(\d{3})\b', '\1\\,\2', 'g'),
    [['\\', chr(1)], ['\*', chr(2)], ['\?', chr(3)], ['\,', chr(4)], ['*', 'ᴀ'], ['?', 'ᴁ'], [',', chr(5)],
        [chr(1), '\'], [chr(2), '*'], [chr(3), '?'], [chr(4), ',']]);
COMMENT ON MACRO _unescaped IS 'Internal: a query without its backslashes, with ᴀ and ᴁ for its wildcards and chr(5) for the commas that part its choices.';

CREATE OR REPLACE MACRO _query_terms(query, corpus, regex) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT _given.*, _c.corpus AS _corpus, _c.language AS _language, _c.tokenisation <> 'prose' AS _keeps_case, _f.folds AS _folds,
        _c.spelling->'letters' AS _letters, (_c.spelling->'words')::MAP(VARCHAR, VARCHAR) AS _variants
    FROM (SELECT regexp_replace(trim(query::VARCHAR), '[\s\pZ]+', ' ', 'g') AS _query, regex::BOOLEAN AS _regex) _given
    CROSS JOIN (FROM _chosen_corpus(corpus)) _c LEFT JOIN index_folds _f ON _f.corpus = _c.corpus
),
-- A word that has a comma in it, as 3,5 has in German, stands for itself. A comma beside a quotation mark parts whole phrases.
_phrases AS (
    SELECT unnest(_p._all) AS _phrase, generate_subscripts(_p._all, 1) AS _number FROM (
        SELECT CASE WHEN _arg._regex THEN [_arg._query] ELSE regexp_split_to_array(regexp_replace(regexp_replace(
            _unescaped(array_to_string(list_transform(string_split(_arg._query, ' '),
                lambda _part: CASE WHEN list_contains(_known._words, _part) THEN replace(_part, ',', '\,') ELSE _part END), ' ')),
            '\x05["“”„«»]+|["“”„«»]+\x05', chr(5) || ' ', 'g'), '(^|[ \x05])["“”„«»]+|["“”„«»]+($|[ \x05])', '\1\2', 'g'), ' ?\x05 | \x05') END AS _all
        FROM _arg, (SELECT list(DISTINCT _w.word) AS _words FROM index_words _w WHERE contains(_w.word, ',')) _known) _p
),
-- A spelling map may join words or part them, so a whole phrase is looked up in it first.
_slots AS (
    SELECT _p._number, len(_p._all) AS _length, unnest(_p._all) AS _choices, generate_subscripts(_p._all, 1) AS _slot FROM (
        SELECT _phrases._number, string_split(trim(coalesce(
            map_extract(_arg._variants, CASE WHEN _arg._regex THEN '' WHEN _arg._keeps_case THEN _phrases._phrase ELSE lower(_phrases._phrase) END)[1],
            _phrases._phrase), ' "“”„«»'[:CASE WHEN _arg._regex THEN 1 ELSE 7 END]), ' ') AS _all
        FROM _phrases, _arg) _p
),
_lettered AS (
    SELECT _t.*, _arg._corpus, _arg._language, _arg._regex, _arg._keeps_case, _arg._variants, _replaced(nfc_normalize(list_reduce(
        [[CASE WHEN _arg._keeps_case THEN nfc_normalize(_t._typed)
            WHEN _arg._language IN ('tr', 'az') THEN lower(replace(replace(nfc_normalize(_t._typed), 'I', 'ı'), 'İ', 'i'))
            ELSE lower(nfc_normalize(_t._typed)) END]] || coalesce(_arg._folds::VARCHAR[][], []),
        lambda _so_far, _pair: [regexp_replace(_so_far[1], _pair[1], _pair[2], 'g')])[1]), _arg._letters) AS _lettered
    FROM (SELECT _slots.* EXCLUDE (_choices), contains(_slots._choices, chr(5)) AS _is_choice, unnest(string_split(_slots._choices, chr(5))) AS _typed FROM _slots) _t, _arg WHERE _t._typed <> ''
)
SELECT _l.* EXCLUDE (_variants, _lettered), coalesce(map_extract(_l._variants, _l._lettered)[1], _l._lettered) AS _spelt,
    NOT _l._regex AND regexp_matches(_l._typed, '[ᴀᴁ]') AS _is_pattern,
    _l._length > 1 AND CASE WHEN _l._regex THEN _l._typed IN ('.*', '.+') ELSE trim(_l._typed, 'ᴀ') = '' END AS _is_any,
    NOT _l._regex AND _l._is_choice AND trim(_l._typed, 'ᴀ') = '' AS _is_stray
FROM _lettered _l;
COMMENT ON MACRO TABLE _query_terms IS 'Internal: each choice of a query as typed and as the corpus spells it, with the number and length of its phrase and its slot there.';

CREATE OR REPLACE MACRO _like_pattern(text) AS
    _replaced(text, [['\', '\\'], ['%', '\%'], ['_', '\_'], ['ᴀ', '%'], ['ᴁ', '_%'], ['ς', 'σ']]);
COMMENT ON MACRO _like_pattern IS 'Internal: a pattern for LIKE that every match of one from _unescaped has, with one sigma for both.';

-- It has no lambda, so that an old client too takes its value for a constant.
CREATE OR REPLACE MACRO _any_part(query) AS '(?:' || regexp_replace(
    coalesce(nullif(trim(regexp_replace(' ' || query || ' ', '\s+(\.[*+]\s+)+', ' ', 'g')), ''), '.*'), '\s+', ')|(?:', 'g') || ')';
COMMENT ON MACRO _any_part IS 'Internal: one regular expression for the words that any part of a query matches, apart from those that take every word.';

-- A term takes the words of the first step that the corpus has any of: the reading that comes first, the other, either in any case,
-- and for Greek capitals a word with accents. The word NULL keeps a term that has none.
-- A regular expression that differs from row to row is compiled for each, so quicker tests come before it.
-- DuckDB 1.1 plans a step anew wherever it is named, so these macros name each as seldom as they can.
CREATE OR REPLACE MACRO _query_words(query, corpus, regex) AS TABLE
WITH _terms AS (FROM _query_terms(query, corpus, regex)),
_entries AS (SELECT _w.word_id AS _id, _w.word AS _word FROM index_words _w),
_index AS (
    SELECT _entries.*, replace(_word, 'ς', 'σ') AS _evened, replace(lower(_word), 'ς', 'σ') AS _small FROM _entries
    WHERE CASE WHEN regex::BOOLEAN THEN regexp_full_match(_word, _any_part(if(regex::BOOLEAN, query::VARCHAR, '')), 'i') ELSE true END
    UNION ALL SELECT NULL, NULL, NULL, NULL
),
_readings AS (
    SELECT _r.*, replace(lower(_r._text), 'ς', 'σ') AS _small_text, _like_pattern(lower(_r._text)) AS _like,
        regexp_full_match(_r._typed, '[Α-Ω]+') AS _is_capitals, regexp_full_match(_r._typed, '[\pL\pN]+') AS _is_bare,
        _replaced(regexp_escape(replace(_r._text, 'ς', 'σ')), [['\ᴀ', 'ᴀ'], ['\ᴁ', 'ᴁ'], ['ᴀ', '.*'], ['ᴁ', '\PM\pM*']]) AS _expression
    FROM (SELECT _terms.*, unnest(CASE WHEN _is_pattern THEN [_spelt, _typed] ELSE [_typed, _spelt] END) AS _text, unnest([1, 2]) AS _reading FROM _terms) _r
    WHERE _r._reading = 1 OR _r._spelt <> _r._typed AND NOT _r._regex
),
_candidates AS (
    SELECT _r._corpus, _r._language, _r._number, _r._length, _r._slot, _r._typed, _r._spelt, _r._is_any, _r._is_stray, _r._is_pattern, _r._regex, _i._id, _i._word, min(CASE
        WHEN _r._regex THEN CASE WHEN NOT _r._keeps_case THEN 1 WHEN regexp_full_match(_i._word, _r._typed) THEN 1 ELSE 3 END
        WHEN _r._is_pattern THEN CASE WHEN _i._evened LIKE _like_pattern(_r._text) ESCAPE '\' THEN _r._reading ELSE 3 END
        WHEN _i._word = _r._text THEN _r._reading WHEN _i._small = _r._small_text THEN 3 ELSE 4 END) AS _step
    FROM _index _i, _readings _r WHERE CASE
        WHEN _i._word IS NULL THEN true
        WHEN _r._is_any THEN false
        WHEN _r._regex THEN CASE WHEN _r._length = 1 THEN true WHEN _r._is_bare THEN _i._small = replace(lower(_r._typed), 'ς', 'σ')
            ELSE regexp_full_match(_i._word, _r._typed, 'i') END
        WHEN _r._is_capitals THEN _i._small = _r._small_text OR upper(strip_accents(_i._word)) = _r._typed
        WHEN NOT _r._is_pattern THEN _i._small = _r._small_text
        WHEN _i._small NOT LIKE _r._like ESCAPE '\' THEN false
        WHEN NOT contains(_r._text, 'ᴁ') THEN true
        WHEN NOT regexp_matches(_i._word, '\pM') THEN _i._small LIKE replace(_r._like, '_%', '_') ESCAPE '\'
        ELSE regexp_full_match(_i._evened, _r._expression, 'i') END
    GROUP BY ALL
),
_present AS (
    SELECT _k.* EXCLUDE (_id), sum(_n.count) AS _uses, list([_n.doc_id, _n.count]) FILTER (_n.doc_id IS NOT NULL) AS _postings
    FROM _candidates _k LEFT JOIN index_counts _n ON _n.word_id = _k._id LEFT JOIN documents _d ON _d.doc_id = _n.doc_id
    WHERE _k._word IS NULL OR _d.corpus = _k._corpus GROUP BY ALL
)
-- A word with a sign may be several in the corpus, which only the program can tell. It must not pass for one that is absent.
SELECT _t._number, _t._length, _t._slot, _t._is_any, _t._postings, CASE
    WHEN _t._is_stray THEN error('* among other forms would match every word; put a backslash before a comma that is part of a word')
    WHEN _t._word IS NULL AND NOT _t._regex AND (regexp_matches(_t._spelt, '[^\pL\pM\pN''_-]|^[''_-]|[''_-]$|[\p{Han}\p{Hiragana}\p{Thai}].')
        OR _t._language IN ('fr', 'ca', 'oc', 'it') AND regexp_matches(_t._spelt, '''.') OR _t._language = 'ro' AND regexp_matches(_t._spelt, '[''-].'))
    THEN error('the corpus has no word ' || translate(_t._typed, 'ᴀᴁ', '*?') || ', and may hold it without its signs or as several words; '
        || 'type it as the column tokens of sentences would have it')
    ELSE _t._word END AS _word
FROM (
    FROM _present _p QUALIFY rank() OVER (PARTITION BY _p._number, _p._slot, _p._typed
        ORDER BY _p._word IS NULL, _p._step, CASE WHEN NOT (_p._is_pattern OR _p._regex) THEN (-_p._uses, _p._word) END) = 1) _t;
COMMENT ON MACRO TABLE _query_words IS 'Internal: the words of a corpus that fill each slot of each phrase of a query, each with its documents and counts. A choice that has none, or takes any, has NULL.';
