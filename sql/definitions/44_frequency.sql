-- The first macros are those of package rate. Their sums are a list, over units with c uses in t tokens:
-- the units, those with a use, and the sums of c, t, c², ct and t².
CREATE OR REPLACE MACRO _effective_units(sums) AS sums[4] * sums[4] / sums[7];
COMMENT ON MACRO _effective_units IS 'Internal: the number of equally long units that would weigh as evenly as some do.';

CREATE OR REPLACE MACRO _dispersion(sums) AS CASE WHEN sums[3] = 0 OR sums[1] < 2 OR _effective_units(sums) <= 1 THEN 1 ELSE greatest(1,
    _effective_units(sums) / (_effective_units(sums) - 1) * (sums[5] - 2 * sums[3] / sums[4] * sums[6] + pow(sums[3] / sums[4], 2) * sums[7]) / sums[3]) END;
COMMENT ON MACRO _dispersion IS 'Internal: the variance of a number of uses when whole units are resampled, over that number; at least 1.';

CREATE OR REPLACE MACRO _cautious_dispersion(sums) AS 1 + (_dispersion(sums) - 1) * list_transform(
    [greatest(1, least(_effective_units(sums) - 1, sums[3] * sums[3] / greatest(sums[5], 1) + 2))],
    lambda _freedom: pow((1.96 + 2.4 / _freedom + 3 / (_freedom * _freedom)) / 1.96, 2))[1];
COMMENT ON MACRO _cautious_dispersion IS 'Internal: a dispersion, widened for the error of one that few units have shown.';

-- Authors are the units by the rule of store.AuthorUnit, unless much the same few wrote every step, as package units decides.
-- A row with few units borrows the dispersion of the steps around it, within the limits of rate.IntervalAmong.
CREATE OR REPLACE MACRO search_frequency(query, every := 1, corpus := NULL, regex := false, unit := NULL) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT query::VARCHAR AS _query, lower(unit::VARCHAR) AS _unit,
        CASE WHEN every::DOUBLE >= 1 AND every::DOUBLE = every::BIGINT THEN every::BIGINT ELSE error('every must be a whole number of years, from 1') END AS _every
),
_corpus AS (FROM _chosen_corpus(corpus)),
_matched AS (SELECT _q.doc_id, sum(_q._uses) AS _uses FROM (FROM _query_matches(query, corpus, regex, false)) _q GROUP BY ALL),
_documents AS MATERIALIZED (SELECT _d.* FROM documents _d JOIN _corpus ON _corpus.corpus = _d.corpus),
_fields AS MATERIALIZED (SELECT DISTINCT unnest(json_keys(_documents.meta)) AS _field FROM _documents),
_authors AS (
    SELECT _a._field FROM (
        SELECT _f._field, _unit_value(_f._field, _field_value(_d.meta, _f._field)) AS _author, count(*) AS _written
        FROM _documents _d, (FROM _fields WHERE _author_rank(_field) IS NOT NULL) _f GROUP BY ALL
    ) _a GROUP BY _a._field HAVING max(_a._written) FILTER (_a._author <> '') > CASE WHEN sum(_a._written) < 20 THEN 0 ELSE 1 END
    ORDER BY _author_rank(_a._field), _a._field LIMIT 1
),
_unit_field AS MATERIALIZED (
    SELECT CASE WHEN _arg._unit IS NULL THEN (SELECT _field FROM _authors) WHEN _arg._unit IN ('document', 'documents') THEN NULL
        WHEN _arg._unit IN (SELECT lower(_field) FROM _fields UNION ALL SELECT unnest(['year', 'title'])) THEN _arg._unit
        ELSE error('the documents have no field ' || _arg._unit) END AS _field
    FROM _arg
),
_placed AS MATERIALIZED (
    SELECT _d.doc_id, _d.year, floor(_d.year / _arg._every) AS _step, _d.tokens::DOUBLE AS _tokens,
        coalesce('=' || nullif(_unit_value(_u._field, coalesce(_field_value(_d.meta, _u._field),
            CASE _u._field WHEN 'year' THEN _d.year::VARCHAR WHEN 'title' THEN _d.title END)), ''), _d.doc_id::VARCHAR) AS _unit
    FROM _documents _d CROSS JOIN _arg CROSS JOIN _unit_field _u WHERE _d.tokens > 0
),
_shares AS (
    SELECT _s.*, CASE WHEN lag(_s._place) OVER _later = _s._place - 1 THEN least(_s._share, lag(_s._share) OVER _later) ELSE 0 END AS _in_both FROM (
        SELECT dense_rank() OVER (ORDER BY _p._step NULLS LAST) AS _place, _p._unit, sum(_p._tokens) / sum(sum(_p._tokens)) OVER (PARTITION BY _p._step) AS _share
        FROM _placed _p GROUP BY _p._step, _p._unit
    ) _s WINDOW _later AS (PARTITION BY _s._unit ORDER BY _s._place)
),
_choice AS (
    SELECT max(_r._units) > 1 AND (count(*) = 1 OR bool_or(_r._place > 1 AND _r._has_values AND (_r._fewest >= 10 AND _r._largest <= 0.5 OR _r._overlap < 0.8))) AS _by_value
    FROM (
        SELECT _place, count(*) AS _units, sum(_in_both) AS _overlap, max(_in_both) AS _largest, min(count(*)) OVER _pair AS _fewest,
            bool_or(bool_or(starts_with(_unit, '='))) OVER _pair AS _has_values
        FROM _shares GROUP BY _place WINDOW _pair AS (ORDER BY _place ROWS 1 PRECEDING)) _r
),
_units AS (
    SELECT _p._step, min(_p.year) AS _first, max(_p.year) AS _last, coalesce(sum(_m._uses), 0)::DOUBLE AS _uses, sum(_p._tokens) AS _tokens,
        count(_m._uses) AS _with_uses, count(*) AS _all
    FROM _placed _p CROSS JOIN _choice LEFT JOIN _matched _m ON _m.doc_id = _p.doc_id
    GROUP BY _p._step, CASE WHEN _choice._by_value THEN _p._unit ELSE _p.doc_id::VARCHAR END
),
_steps AS (
    SELECT _u._step, min(_u._first) AS _first, max(_u._last) AS _last, sum(_u._with_uses) AS _with_uses, sum(_u._all) AS _all, [count(*)::DOUBLE,
        sum(least(_u._uses, 1)), sum(_u._uses), sum(_u._tokens), sum(_u._uses * _u._uses), sum(_u._uses * _u._tokens), sum(_u._tokens * _u._tokens)] AS _own
    FROM _units _u GROUP BY _u._step
),
_around AS MATERIALIZED (
    SELECT _s.*, CASE
        WHEN _s._step IS NULL OR count(_s._step) OVER () = 1 THEN list(_s._own) OVER ()
        WHEN _effective_units(_s._own) < 5 THEN list(_s._own) OVER (PARTITION BY _s._step IS NULL ORDER BY _s._step ROWS BETWEEN 5 PRECEDING AND 5 FOLLOWING)
        ELSE list(_s._own) OVER (PARTITION BY _s._step IS NULL ORDER BY _s._step ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) END AS _near
    FROM _steps _s
),
_whole AS MATERIALIZED (
    SELECT [sum(_own[1]), sum(_own[2]), sum(_own[3]), sum(_own[4]), sum(_own[5]), sum(_own[6]), sum(_own[7])] AS _total_of, max(_own[3] / _own[4]) AS _highest FROM _around
),
_borrowing AS MATERIALIZED (
    SELECT _w.*, CASE WHEN NOT _w._thin THEN _cautious_dispersion(_w._own)
        WHEN _w._wider[1] >= 2 THEN greatest(_dispersion(_w._own), least(_w._own[3] + _w._burst, _cautious_dispersion(_w._wider))) END AS _spread
    FROM (
        SELECT _around.*, _highest, _own[2] < 5 OR _effective_units(_own) < 5 AS _thin,
            list_reduce(_around._near, lambda _total, _more: list_transform(list_zip(_total, _more), lambda _two: _two[1] + _two[2])) AS _wider,
            1 + (least(greatest(1, _total_of[3] / greatest(1, _total_of[2])), _dispersion(_total_of)) - 1) * least(1, _own[4] / _own[1] / (_total_of[4] / _total_of[1])) AS _burst
        FROM _around, _whole) _w
),
_bounded AS (
    SELECT _b.*, _b._spread IS NOT NULL AND _b._own[3] = 0 AND (_b._top >= _b._own[4] OR _b._highest > 0 AND _b._top / _b._own[4] > 10 * _b._highest) AS _says_nothing FROM (
        SELECT *, _own[3] + _spread * 1.96 * 1.96 / 2 + 1.96 * sqrt(_spread * _own[3] + pow(_spread * 1.96, 2) / 4) AS _most,
            CASE WHEN _thin AND _most < 1.96 * 1.96 * _burst THEN 1.96 * 1.96 * _burst ELSE _most END AS _top
        FROM _borrowing) _b
)
SELECT _arg._query AS query, _b._first AS first_year, _b._last AS last_year, _b._own[3]::BIGINT AS count, 1e6 * _b._own[3] / _b._own[4] AS per_million,
    CASE WHEN NOT _b._says_nothing THEN 1e6 * _b._own[3] * _b._own[3] / _b._most / _b._own[4] END AS low,
    CASE WHEN NOT _b._says_nothing THEN 1e6 * _b._top / greatest(_b._own[4], _b._top) END AS high,
    _b._with_uses::BIGINT AS documents, _b._all::BIGINT AS all_documents, _b._own[4]::BIGINT AS tokens,
    nullif(concat_ws('; ', CASE WHEN _b._step IS NULL THEN 'no year' END,
        CASE WHEN _b._says_nothing THEN 'too little text for an interval' WHEN _b._most IS NULL THEN 'a single document gives no interval' END), '') AS note
FROM _bounded _b, _arg ORDER BY _b._step NULLS LAST;
COMMENT ON MACRO TABLE search_frequency IS 'What lexshift frequency gives for one query: its uses in each year, per million tokens, with a 95% interval that resamples whole units. every := 10 takes decades. unit names the field whose values are the units, or document; by default they are the authors, where those are known. corpus and regex are as for search_forms.';
