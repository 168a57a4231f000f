CREATE OR REPLACE MACRO _replaced(text, pairs) AS
    list_reduce([[text]] || coalesce(pairs::VARCHAR[][], []), lambda _so_far, _pair: [replace(_so_far[1], _pair[1], _pair[2])])[1];
COMMENT ON MACRO _replaced IS 'Internal: a text after each replacement in a JSON list of pairs.';

-- From version 3 of the rules, a run's folds are regular expressions. The order of the look-ups is that of tokenise.Rules.FindJoinedWords.
CREATE OR REPLACE MACRO _spelled(run, word) AS TABLE
WITH _given AS (
    SELECT _g.*, _r.params, nfc_normalize(regexp_replace(trim(_g._word), '\s+', ' ', 'g')) AS _typed,
        coalesce((_r.params->>'$.normalisation.keep_case')::BOOLEAN, false) AS _keeps_case,
        coalesce((_r.params->>'$.normalisation.version')::INTEGER, 1) >= 3 AS _has_patterns
    FROM (SELECT run AS _run, word AS _word) _g LEFT JOIN runs _r ON _r.run = _g._run
),
_cased AS (
    SELECT _given.*, CASE WHEN _given._keeps_case THEN _given._typed ELSE lower(_replaced(_given._typed,
        CASE WHEN (_given.params->>'$.normalisation.language') IN ('tr', 'az') THEN '[["I", "ı"], ["İ", "i"]]'::JSON END)) END AS _text
    FROM _given
),
_mapped AS (
    SELECT _c.*, (_c.params->'$.normalisation.spelling.words')::MAP(VARCHAR, VARCHAR) AS _forms, _replaced(CASE
        WHEN _c._has_patterns THEN nfc_normalize(list_reduce([[_c._text]] || coalesce((_c.params->'folds')::VARCHAR[][], []),
            lambda _so_far, _pair: [regexp_replace(_so_far[1], _pair[1], _pair[2], 'g')])[1])
        ELSE _replaced(_c._text, _c.params->'folds') END, _c.params->'$.normalisation.spelling.letters') AS _lettered
    FROM _cased _c
),
_arg AS (
    SELECT _m._run, _m._word, _m._keeps_case, coalesce(
        map_extract(_m._forms, _m._word)[1], map_extract(_m._forms, _m._lettered)[1],
        array_to_string(list_transform(string_split(_m._lettered, ' '), lambda _part: coalesce(map_extract(_m._forms, _part)[1], _part)), ' ')) AS _form,
        CASE WHEN _m._keeps_case THEN _form ELSE lower(_form) END AS _folded,
        CASE WHEN _m._has_patterns AND (_m.params->>'method') = 'import' THEN _m._text END AS _unfolded,
        CASE WHEN _m._has_patterns AND regexp_full_match(_m._typed, '[Α-Ω]+') THEN _m._typed END AS _greek_capitals
    FROM _mapped _m
),
_as_typed AS (
    SELECT any_value(_hit.word) AS word FROM (SELECT _v.word FROM vocabulary _v JOIN _given ON _v.run = _given._run AND _v.word = _given._word LIMIT 1) _hit
),
-- Under --lemmas or --stems a form stands for its word, unless it is a word of the run itself.
_known AS (
    SELECT _v.run, _v.word, _v.count, _v.word AS stands_for FROM vocabulary _v
    UNION ALL SELECT _f.run, _f.form, 0, _f.word FROM word_forms _f
),
_in_phrase AS (
    SELECT list(_f.form) AS forms, list(_f.word) AS words
    FROM word_forms _f JOIN _arg ON _f.run = _arg._run AND list_contains(string_split(_arg._folded, ' '), _f.form)
    LEFT JOIN vocabulary _v ON _v.run = _f.run AND _v.word = _f.form WHERE _v.word IS NULL -- a lateral call allows no ANTI JOIN
)
-- A query must not pass for a word that is absent.
SELECT _arg._run, coalesce(_as_typed.word, _alike.word, CASE WHEN regexp_matches(_arg._word, '[*?]|[^0-9],|,[^0-9]')
    THEN error(_arg._word || ' is a query, and this macro takes one word of a run; search_forms, search_sentences and search_frequency take queries') END,
    array_to_string(list_transform(string_split(_arg._folded, ' '),
    lambda _part: coalesce(_in_phrase.words[list_position(_in_phrase.forms, _part)], _part)), ' ')) AS _word
FROM _arg, _as_typed, _in_phrase, (
    SELECT first(_found.stands_for ORDER BY _found.step, _found.count DESC, _found.word, _found.word <> _found.stands_for)
        FILTER (_found.step IS NOT NULL) AS word
    FROM (
        SELECT _v.word, _v.count, _v.stands_for, CASE
            WHEN _v.word = _sought._word THEN 0
            WHEN _sought._keeps_case AND _v.word = _sought._folded THEN 1
            WHEN lower(nfc_normalize(_v.word)) = _sought._unfolded THEN 2
            WHEN lower(nfc_normalize(_v.word)) = lower(_sought._folded) THEN 3
            WHEN _sought._greek_capitals IS NULL THEN NULL
            WHEN upper(strip_accents(_v.word)) = _sought._greek_capitals THEN 4 END AS step
        FROM _known _v JOIN (SELECT _arg.* FROM _arg, _as_typed WHERE _as_typed.word IS NULL) _sought ON _v.run = _sought._run) _found) _alike;
COMMENT ON MACRO TABLE _spelled IS 'Internal: one row with a run and a typed word in the form that the run has it, after its rules of case and spelling.';
