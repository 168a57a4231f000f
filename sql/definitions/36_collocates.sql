CREATE OR REPLACE VIEW reprint_shares AS
SELECT p.run, p.period, count(r.doc_id) AS sentences, coalesce(sum(r.tokens), 0)::BIGINT AS tokens, coalesce(sum(r.tokens), 0) / any_value(p.tokens) AS share
FROM periods p JOIN period_documents d USING (run, period) LEFT JOIN reprints r ON r.run = p.run AND r.doc_id = d.doc_id
WHERE p.run IN (SELECT run FROM runs WHERE json_contains(params->'analyses', '"reprints"'))
GROUP BY p.run, p.period;
COMMENT ON VIEW reprint_shares IS 'How much of each period repeats an earlier passage of it: sentences, tokens, and their share of its tokens.';

-- A share is of the word's uses. Its variance is that of resampling whole units, plus that of one more use in each
-- direction, without which a count of zero would pass for certain.
-- A collocate must occur in two units. Where one author has all the uses of a period, one is enough, and the interval is the whole range.
-- Collocates are ranked by how far the share moved, times the log of how many times likelier the collocate is there than anywhere.
-- Each use carries only the words within its reach, since a sentence may be as long as a whole period. They are taken with
-- list_select, because a slice copies the whole sentence for every use.
-- For a query that is no word of the run, the program finds the uses and gives them in item, as JSON. That has the count in
-- each period, and each use with the words within its reach, where a no-break space stands for none.
CREATE OR REPLACE MACRO _collocates_in(sentences, run, word, period_a, period_b, reach, unit, every, item := NULL) AS TABLE
WITH _given AS (SELECT run AS _run, period_a::VARCHAR AS _a, period_b::VARCHAR AS _b, reach::BIGINT AS _reach, unit::VARCHAR AS _unit),
_item AS MATERIALIZED (
    SELECT unnest(from_json(coalesce(item::VARCHAR, '{}'),
        '{"counts": "MAP(VARCHAR, BIGINT)", "uses": [{"doc_id": "BIGINT", "position": "INTEGER", "place": "BIGINT", "words": ["VARCHAR"]}]}'))
),
_arg AS MATERIALIZED (
    SELECT _given._run, _given._reach, _p.period_a AS _a, _p.period_b AS _b,
        from_json(_r.params->'shuffled', '"MAP(VARCHAR, VARCHAR)"') AS _shuffled,
        list_has_any(list_concat(map_extract(_shuffled, _p.period_a), map_extract(_shuffled, _p.period_b)), ['documents', 'blocks of sentences'])
            OR list_contains((_r.params->'by_document')::VARCHAR[][], [_p.period_a, _p.period_b]) AS _by_document,
        nullif(lower(coalesce(_given._unit, CASE WHEN NOT coalesce(_by_document, false) THEN _r.params->>'unit' END)), 'document') AS _unit,
        CASE WHEN coalesce(_given._unit, _r.params->>'unit') IS NOT NULL OR (_r.params->>'unit_from') = 'flag' THEN 10 ELSE 2 END AS _fewest_whole
    FROM _given JOIN runs _r ON _r.run = _given._run
    JOIN _pair_order(run, (SELECT [_word] FROM _spelled(run, word))) _p ON _p.period_a = coalesce(_given._a, _p.period_a) AND _p.period_b = coalesce(_given._b, _p.period_b)
    QUALIFY row_number() OVER (ORDER BY _p.place) = 1
),
-- A period of too few documents is cut into 200 blocks of sentences, as in the test.
_cut AS MATERIALIZED (
    SELECT _n.doc_id, sum(_n._count) OVER (PARTITION BY _n.period ORDER BY _n.doc_id) - _n._count AS _before,
        (sum(_n._count) OVER (PARTITION BY _n.period) + 199) // 200 AS _size
    FROM (
        SELECT _d.period, _d.doc_id, _all._count FROM (
            SELECT _s.doc_id, count(*) AS _count FROM _all_sentences _s
            WHERE _s.doc_id IN (SELECT _d.doc_id FROM period_documents _d JOIN periods _p USING (run, period) WHERE _p.documents < 10) GROUP BY _s.doc_id
        ) _all JOIN (
            SELECT _d.period, _d.doc_id FROM _arg
            JOIN periods _p ON _p.run = _arg._run AND _p.period IN (_arg._a, _arg._b)
            JOIN period_documents _d ON _d.run = _p.run AND _d.period = _p.period
            WHERE _p.documents < _arg._fewest_whole AND _arg._unit IS NULL
        ) _d ON _d.doc_id = _all.doc_id
    ) _n
),
_windows AS (
    SELECT _t.* EXCLUDE (_use, _reach), _t._use._at AS _at, _t._use._window AS _tokens, least(_t._use._at, _t._reach + 1) AS _middle FROM (
        SELECT _s.period, _s.doc_id, _s.year, _s.title, _s.meta, _s.position, _s._word, _arg._reach,
            unnest(list_transform(list_filter(range(1, len(_s._tokens) + 1), lambda _i: _s._tokens[_i] = _s._word),
                lambda _j: {'_at': _j, '_window': list_select(_s._tokens, range(greatest(_j - _arg._reach, 1), least(_j + _arg._reach, len(_s._tokens)) + 1))})) AS _use
        FROM _sentences_with(sentences, run, word, NULL, every) _s JOIN _arg ON _s.period IN (_arg._a, _arg._b)
        WHERE item IS NULL
    ) _t
    UNION ALL
    SELECT _d.period, _d.doc_id, _d.year, _d.title, _d.meta, _i.position, NULL, _i.place, _i.words, _arg._reach + 1
    FROM (SELECT unnest(_item.uses, max_depth := 2) FROM _item) _i CROSS JOIN _arg
    JOIN period_documents _d ON _d.run = _arg._run AND _d.doc_id = _i.doc_id
    WHERE item IS NOT NULL
),
_uses AS MATERIALIZED (
    SELECT _s.period = _arg._b AS _late, _s._word, _s.doc_id, _s.position, _s._at, _s._tokens, _s._middle,
        CASE WHEN _cut._size IS NOT NULL THEN ((_cut._before + _s.position - 1) // _cut._size)::VARCHAR ELSE coalesce('=' || nullif(_unit_value(_arg._unit,
            coalesce(_field_value(_s.meta, _arg._unit), _field_value(_d.meta, _arg._unit),
                CASE _arg._unit WHEN 'year' THEN _s.year::VARCHAR WHEN 'title' THEN _s.title END)), ''), _s.doc_id::VARCHAR) END AS _unit
    FROM _windows _s CROSS JOIN _arg
    LEFT JOIN _cut ON _cut.doc_id = _s.doc_id
    LEFT JOIN documents _d ON _d.doc_id = _s.doc_id
    -- DuckDB would otherwise put all the run's reprints in a hash table, and they may be millions.
    LEFT JOIN (
        SELECT _p.* FROM reprints _p WHERE item IS NOT NULL
            OR (_p.doc_id << 32) + _p.position IN (SELECT (_q.doc_id << 32) + _q.position FROM (FROM query_table(sentences)) _q)
    ) _r ON _r.run = _arg._run AND _r.doc_id = _s.doc_id AND _r.position = _s.position
    WHERE _r.run IS NULL
),
_sizes AS MATERIALIZED (SELECT _u._late, _u._unit, count(*) AS _size FROM _uses _u GROUP BY ALL),
_totals AS MATERIALIZED (
    SELECT _side._late, coalesce(sum(_z._size), 0) AS _all, coalesce(sum(_z._size * _z._size), 0) AS _squares, count(_z._size) AS _units,
        CASE WHEN _units = 1 AND (SELECT _unit FROM _arg) IS NOT NULL THEN 1 ELSE 2 END AS _needed
    FROM (SELECT unnest([false, true]) AS _late) _side LEFT JOIN _sizes _z ON _z._late = _side._late GROUP BY ALL
),
_beside AS MATERIALIZED (
    SELECT _n._late, _n._unit, _n._tokens[_n._near] AS collocate, CASE WHEN _n._near < _n._middle THEN 'left' ELSE 'right' END AS side, abs(_n._near - _n._middle) AS distance,
        _n.doc_id, _n.position, _n._at, array_to_string(_n._tokens[least(_n._near, _n._middle):greatest(_n._near, _n._middle)], ' ') AS _run_of_words
    FROM (SELECT _u.*, unnest(range(1, len(_u._tokens) + 1)) AS _near FROM _uses _u) _n
    WHERE _n._near <> _n._middle AND NOT starts_with(_n._tokens[_n._near], chr(160)) -- which _masked puts before a word that was left out
),
_by_unit AS (
    SELECT _b.collocate, _b.side, _b._late, _b._unit, count(DISTINCT (_b.doc_id, _b.position, _b._at)) AS _count FROM _beside _b GROUP BY ALL
),
_sums AS MATERIALIZED (
    SELECT _b.collocate, _b.side, _b._late, sum(_b._count) AS _count, count(*) AS _units, sum(_b._count * _b._count) AS _own, sum(_b._count * _z._size) AS _cross
    FROM _by_unit _b JOIN _sizes _z ON _z._late = _b._late AND _z._unit = _b._unit GROUP BY ALL
),
_kept AS MATERIALIZED (
    SELECT DISTINCT _m.collocate, _m.side FROM _sums _m JOIN _totals _t ON _t._late = _m._late WHERE _m._count >= 3 AND _m._units >= _t._needed
),
_frequencies AS MATERIALIZED (
    SELECT _v.word, _v.period = _arg._b AS _late, _v.count FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.period IN (_arg._a, _arg._b)
),
_shares AS MATERIALIZED (
    SELECT _k.collocate, _k.side, _t._late, coalesce(_m._count, 0)::BIGINT AS _count, coalesce(_m._count >= 3 AND _m._units >= _t._needed, false) AS _attested, coalesce(_m._count, 0) / nullif(_t._all, 0) AS _share,
        CASE WHEN _t._needed > 1 THEN (coalesce(_m._own, 0) - 2 * _share * coalesce(_m._cross, 0) + _share * _share * _t._squares + 1) / (_t._all * _t._all) END AS _variance,
        coalesce(_node.count, map_extract(_item.counts, _p.period)[1]) AS _of_node,
        14 + log2(nullif(2 * _share * _of_node / (_of_node + _other.count), 0)) AS _logdice,
        _share / (_arg._reach * _other.count / _p.tokens) AS _lift
    FROM _kept _k CROSS JOIN _totals _t CROSS JOIN _arg CROSS JOIN (SELECT _item.counts FROM _item) _item
    JOIN periods _p ON _p.run = _arg._run AND _p.period = CASE WHEN _t._late THEN _arg._b ELSE _arg._a END
    LEFT JOIN _sums _m ON _m.collocate = _k.collocate AND _m.side = _k.side AND _m._late = _t._late
    LEFT JOIN _frequencies _other ON _other.word = _k.collocate AND _other._late = _t._late
    LEFT JOIN (SELECT _f.* FROM _frequencies _f JOIN (SELECT any_value(_u._word) AS _word FROM _uses _u) _w ON _f.word = _w._word) _node ON _node._late = _t._late
),
_usual AS (
    SELECT _c.* FROM (
        SELECT _b.collocate, _b.side, _b._late, _b._run_of_words, _b.distance, count(*) AS _count FROM _beside _b JOIN _kept _k ON _k.collocate = _b.collocate AND _k.side = _b.side GROUP BY ALL
    ) _c QUALIFY row_number() OVER (PARTITION BY _c.collocate, _c.side, _c._late ORDER BY _c._count DESC, _c.distance, _c._run_of_words) = 1
),
_compared AS (
    SELECT _x.collocate, _x.side, _x._count AS count_a, _y._count AS count_b, _x._share AS share_a, _y._share AS share_b, _x._logdice AS logdice_a, _y._logdice AS logdice_b,
        _y._share - _x._share AS change, 1.96 * sqrt(_x._variance + _y._variance) AS _margin, coalesce(_y._share, 0) > coalesce(_x._share, 0) AS _rose,
        abs(coalesce(_y._share, 0) - coalesce(_x._share, 0)) * ln(greatest(CASE WHEN _rose THEN _y._lift ELSE _x._lift END, 1)) AS _merit
    FROM _shares _x JOIN _shares _y ON _y.collocate = _x.collocate AND _y.side = _x.side AND _y._late AND NOT _x._late
    WHERE CASE WHEN coalesce(_y._share, 0) > coalesce(_x._share, 0) THEN _y._attested ELSE _x._attested END
)
SELECT _arg._a AS period_a, _arg._b AS period_b, _c.collocate, _c.side, _usual.distance,
    CASE WHEN coalesce(_c.share_b, 0) >= 2 * coalesce(_c.share_a, 0) THEN 'gained' WHEN coalesce(_c.share_a, 0) >= 2 * coalesce(_c.share_b, 0) THEN 'lost' ELSE 'kept' END AS status,
    _c.count_a, _c.count_b, _c.share_a, _c.share_b, _c.logdice_a, _c.logdice_b, _c.change, _c.change - least(_c._margin, 1 + _c.change) AS low, _c.change + least(_c._margin, 1 - _c.change) AS high,
    CASE WHEN _usual._count >= greatest(5, 0.8 * CASE WHEN _c._rose THEN _c.count_b ELSE _c.count_a END) AND greatest(_c.share_a, _c.share_b) >= 0.1 THEN _usual._run_of_words END AS phrase,
    row_number() OVER (ORDER BY _c._merit DESC, _c.collocate, _c.side) AS rank
FROM _compared _c CROSS JOIN _arg JOIN _usual ON _usual.collocate = _c.collocate AND _usual.side = _c.side AND _usual._late = _c._rose
ORDER BY rank;
COMMENT ON MACRO TABLE _collocates_in IS 'Internal: collocates, from the named table of sentences.';

CREATE OR REPLACE MACRO collocates(run, word, period_a := NULL, period_b := NULL, reach := 3, unit := NULL, every := 1) AS TABLE
FROM _collocates_in('_all_sentences', run, word, period_a, period_b, reach, unit, every);
COMMENT ON MACRO TABLE collocates IS 'The words that stand within reach of a word, on its left or right, in two periods, outside reprints: counts, shares of its uses, logDice, and the change of the share with a 95% interval. One is gained or lost if its share doubled or halved. distance is the usual one, and phrase is set where the words are nearly always the same. The interval resamples the values of the field unit, which is by default what the run''s test shuffled. The periods are by default those that explain takes. every := 10 counts in each tenth document.';
