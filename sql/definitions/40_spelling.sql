-- Vectors are centred within each period first, since rare words otherwise all look alike.
-- The steps are materialised so that the planner cannot join two lists of vectors on their period alone.
CREATE OR REPLACE MACRO spelling_candidates(run, min_similarity := 0.3) AS TABLE
WITH _arg AS (SELECT run AS _run, min_similarity AS _least),
_means AS MATERIALIZED (
    SELECT _x.period, list(_x._mean ORDER BY _x._i) AS _mean FROM (
        SELECT _y.period, _y._i, avg(_y._value::DECIMAL(18, 8))::FLOAT AS _mean
        FROM (SELECT _e.period, unnest(_e.vector) AS _value, generate_subscripts(_e.vector, 1) AS _i FROM _arg JOIN embeddings _e ON _e.run = _arg._run) _y
        GROUP BY ALL) _x
    GROUP BY ALL
),
_moving AS MATERIALIZED (
    SELECT _c.run, _p.position AS _pair, _c.period_a, _c.period_b, _c.word, _c.count_a, _c.count_b, strip_accents(_c.word) AS _bare,
        _c.count_a / _a.tokens > _c.count_b / _b.tokens AS _fades, if(_fades, _c.period_a, _c.period_b) AS _period,
        concat_ws(' ', _p.position, _c.word) AS _id
    FROM _arg
    JOIN changes _c ON _c.run = _arg._run AND _c.model = ''
    JOIN period_pairs _p ON _p.run = _c.run AND _p.period_a = _c.period_a AND _p.period_b = _c.period_b AND _p.headline
    JOIN periods _a ON _a.run = _c.run AND _a.period = _c.period_a
    JOIN periods _b ON _b.run = _c.run AND _b.period = _c.period_b
    -- A standard form is often there from the start, so less is asked of the rise than of the fall.
    WHERE NOT regexp_matches(_c.word, '[0-9]') AND length(_c.word) BETWEEN 2 AND 40 AND greatest(_c.count_a, _c.count_b) >= 10
        AND (_c.count_a / _a.tokens >= 3 * _c.count_b / _b.tokens OR _c.count_b / _b.tokens >= 1.25 * _c.count_a / _a.tokens)
),
_vectors AS MATERIALIZED (
    SELECT _w.*, list_transform(list_zip(_e.vector, _m._mean), lambda _v: _v[1] - _v[2]) AS _vector
    FROM _moving _w JOIN embeddings _e ON _e.run = _w.run AND _e.period = _w._period AND _e.word = _w.word JOIN _means _m ON _m.period = _e.period
),
-- Two words within two edits become equal when up to two letters are left out of each, which spares comparing all with all.
_shortened AS MATERIALIZED (
    SELECT _w._id, _w._pair, _w._fades, unnest(list_distinct(flatten(list_transform(range(1, length(_w._bare) + 2), lambda _i:
        list_transform(range(if(length(_w._bare) >= 4, _i + 1, greatest(_i + 1, length(_w._bare) + 1)), length(_w._bare) + 3), lambda _j:
            concat(substr(_w._bare, 1, _i - 1), substr(_w._bare, _i + 1, _j - _i - 1), substr(_w._bare, _j + 1))))))) AS _key
    FROM _moving _w
),
_close AS MATERIALIZED (
    SELECT DISTINCT _f._id AS _variant, _r._id AS _form
    FROM _shortened _f JOIN _shortened _r ON _r._pair = _f._pair AND _r._key = _f._key WHERE _f._fades AND NOT _r._fades
),
_judged AS MATERIALIZED (
    SELECT _f.word AS variant, _r.word AS form, list_cosine_similarity(_f._vector, _r._vector)::DOUBLE AS similarity, editdist3(_f._bare, _r._bare) AS edits,
        _f.count_a AS variant_a, _f.count_b AS variant_b, _r.count_a AS form_a, _r.count_b AS form_b, _f.period_a, _f.period_b,
        similarity - 0.15 * edits + 0.04 * ln(_r.count_b) AS _merit
    FROM _close JOIN _vectors _f ON _f._id = _close._variant JOIN _vectors _r ON _r._id = _close._form
)
SELECT _judged.* EXCLUDE (_merit) FROM _judged, _arg
WHERE isfinite(_judged.similarity) AND _judged.similarity >= _arg._least + 0.15 * _judged.edits
QUALIFY row_number() OVER (PARTITION BY _judged.period_a, _judged.period_b, _judged.variant ORDER BY _judged._merit DESC, _judged.form) = 1
ORDER BY _judged._merit DESC, _judged.variant;
COMMENT ON MACRO TABLE spelling_candidates IS 'Pairs that may be one word: close in spelling, the variant fading as the form rises, and alike in use. The likeliest come first.';
