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
),
_as_typed AS (
    SELECT any_value(_hit.word) AS word FROM (SELECT _v.word FROM vocabulary _v JOIN _given ON _v.run = _given._run AND _v.word = _given._word LIMIT 1) _hit
)
SELECT _arg._run, coalesce(_as_typed.word, _alike.word, _arg._folded) AS _word
FROM _arg, _as_typed, (
    SELECT first(_v.word ORDER BY _v.count DESC, _v.word) AS word
    FROM vocabulary _v JOIN (SELECT _arg.* FROM _arg, _as_typed WHERE _as_typed.word IS NULL) _sought
        ON _v.run = _sought._run AND lower(nfc_normalize(_v.word)) = _sought._folded) _alike;
COMMENT ON MACRO TABLE _spelled IS 'Internal: one row with a run and a typed word in the form that the run has it, after its rules of case and spelling.';
