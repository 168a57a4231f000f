-- DuckDB's versions differ on the cosine of a zero vector, which is -1 or NaN.
CREATE OR REPLACE MACRO _nearest(run, word, period, k, min_count) AS TABLE
WITH _arg AS (SELECT _s.*, period::VARCHAR AS _period, k AS _k, min_count AS _min_count FROM _spelled(run, word) _s),
_own AS (
    SELECT _e.run, _e.period, _e.word, _e.vector FROM embeddings _e JOIN _arg ON _e.run = _arg._run AND _e.word = _arg._word
    WHERE _arg._k > 0 AND _e.period = coalesce(_arg._period, _e.period) AND list_inner_product(_e.vector, _e.vector) > 0
),
_similar AS (
    SELECT _pair.period, _pair.word, CASE
        WHEN _pair.word = _pair._self THEN NULL
        WHEN _pair._cosine > -1 AND _pair._cosine <= 1 THEN _pair._cosine
        WHEN list_inner_product(_pair.vector, _pair.vector) > 0 THEN _pair._cosine
    END::DOUBLE AS similarity
    FROM (
        SELECT _other.period, _other.word, _other.vector, _own.word AS _self, list_cosine_similarity(_own.vector, _other.vector) AS _cosine
        FROM embeddings _other JOIN _own ON _other.run = _own.run AND _other.period = _own.period) _pair
),
_common AS MATERIALIZED (
    SELECT _similar.* FROM _similar LEFT JOIN (
        SELECT _v.period, _v.word FROM vocabulary _v JOIN (FROM _arg WHERE _arg._min_count > 1) _bar ON _v.run = _bar._run AND _v.count < _bar._min_count
    ) _rare ON _rare.period = _similar.period AND _rare.word = _similar.word
    WHERE _rare.word IS NULL
),
-- To find the k-th value first spares sorting the whole vocabulary.
_ranked AS (
    SELECT _common.*, row_number() OVER (PARTITION BY _common.period ORDER BY _common.similarity DESC, _common.word) AS rank
    FROM _common JOIN (
        SELECT _c.period, list_min(max(_c.similarity, least(greatest(_arg._k, 1), 999999)::BIGINT)) AS _least FROM _common _c, _arg GROUP BY _c.period
    ) _cut ON _cut.period = _common.period AND _common.similarity >= _cut._least
)
SELECT _top.*, _v.count
FROM vocabulary _v JOIN (SELECT _ranked.*, _arg._run FROM _ranked JOIN _arg ON _ranked.rank <= _arg._k) _top
    ON _v.run = _top._run AND _v.period = _top.period AND _v.word = _top.word;
COMMENT ON MACRO TABLE _nearest IS 'Internal: the k nearest to a typed word in a period, or for NULL in each.';

CREATE OR REPLACE MACRO neighbours(run, word, period, k, min_count := 1) AS TABLE
SELECT _n.rank, _n.word, _n.similarity, _n.count FROM _nearest(run, word, coalesce(period, ''), k, min_count) _n ORDER BY 1;
COMMENT ON MACRO TABLE neighbours IS 'The k words nearest to a word in a period, by cosine similarity.';

-- A neighbour counts as kept while it stays among the 50 nearest, since ranks close to each other trade places by chance.
CREATE OR REPLACE MACRO neighbours_by_period(run, word, k, min_count := 1) AS TABLE
WITH _asked AS (SELECT k AS _k),
_near AS MATERIALIZED (
    SELECT _n.*, _p.position, nullif(_p.group_name, _p.period) AS _series
    FROM _nearest(run, word, NULL, greatest(k, 50), min_count) _n JOIN periods _p ON _p.run = _n._run AND _p.period = _n.period
),
_steps AS (
    SELECT _t.*, dense_rank() OVER (PARTITION BY _t._series ORDER BY _t.position) AS _step, count(DISTINCT _t.position) OVER (PARTITION BY _t._series) AS _last FROM _near _t
),
_marked AS (
    SELECT _s.*, coalesce(lag(_s._step) OVER _life, 0) < _s._step - 1 AS gained, coalesce(lead(_s._step) OVER _life, _s._last + 1) > _s._step + 1 AS lost
    FROM _steps _s WINDOW _life AS (PARTITION BY _s._series, _s.word ORDER BY _s._step)
)
SELECT _m.period, _m.rank, _m.word, _m.similarity, _m.count, _m.gained, _m.lost FROM _marked _m JOIN _asked ON _m.rank <= _asked._k ORDER BY _m.position, _m.rank;
COMMENT ON MACRO TABLE neighbours_by_period IS 'The k words nearest to a word in each period. One is gained if it was not among the 50 nearest in the period before, and lost if it is not in the next; periods in which the word has no vector are passed over.';

CREATE OR REPLACE MACRO trajectory(run, word, model := NULL, k := 10) AS TABLE
WITH _arg AS MATERIALIZED (SELECT _s.*, model::VARCHAR AS _model FROM _spelled(run, word) _s),
_near AS (SELECT _n.period, list(_n.word ORDER BY _n.rank) AS words FROM _nearest(run, word, NULL, k, 1) _n GROUP BY _n.period),
-- Only an inner join narrows the scan of a table.
_counts AS (SELECT _v.* FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.word = _arg._word),
_vectors AS MATERIALIZED (SELECT _e.* FROM embeddings _e JOIN _arg ON _e.run = _arg._run AND _e.word = _arg._word),
_moves AS (SELECT _c.* FROM changes _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word),
_shifts AS (SELECT _h.* FROM shifts _h JOIN _arg ON _h.run = _arg._run AND _h.word = _arg._word),
_years AS (FROM _attested((SELECT [[_run, _word]] FROM _spelled(run, word)))),
_turns AS (SELECT _t.* FROM turning_points _t JOIN _arg ON _t.run = _arg._run AND _t.word = _arg._word),
_steps AS (
    SELECT _p.*, _arg._model,
        lag(_p.period) OVER _group AS _previous, first(_p.period) OVER _group AS _first
    FROM _arg JOIN periods _p ON _p.run = _arg._run
    WINDOW _group AS (PARTITION BY _p.group_name ORDER BY _p.position)
)
SELECT _s.period, _s.position, _s.group_name, CASE WHEN _counted(_r.params) THEN coalesce(_v.count, 0) END AS count,
    1e6 * coalesce(_v.count, 0) / _s.tokens AS per_million, CASE WHEN _r.corpus IS NOT NULL THEN coalesce(_v.documents, 0) END AS documents,
    _y.first_year, _y.first_title,
    _c.distance, _c.score, _c.q, _c.changed,
    CASE WHEN _c.score IS NOT NULL THEN _t.word IS NOT NULL END AS moved_most,
    CASE WHEN _s._previous IS NOT NULL THEN cosine_distance(_start.vector, _e.vector) END AS distance_from_first,
    _e.spread, _near.words AS neighbours,
    _too_rare_in(_s.period, _uses(_v.word, _v.count), (_r.params->>'min_count')::BIGINT) AS note, _h.shift,
    _y.last_year, _y.last_title, _d.year AS first_in_period, _d.title AS first_title_in_period
FROM _steps _s
JOIN runs _r ON _r.run = _s.run
LEFT JOIN _years _y ON _y.run = _s.run
LEFT JOIN _counts _v ON _v.period = _s.period
LEFT JOIN period_documents _d ON _d.run = _s.run AND _d.doc_id = _v.first_doc_id
LEFT JOIN _vectors _e ON _e.period = _s.period
LEFT JOIN _vectors _start ON _start.period = _s._first
LEFT JOIN _moves _c ON _c.model = coalesce(_s._model, _models(_r.params)[1]) AND _c.period_a = _s._previous AND _c.period_b = _s.period
LEFT JOIN _shifts _h ON _h.model = _c.model AND _h.period_a = _c.period_a AND _h.period_b = _c.period_b
LEFT JOIN _turns _t ON _t.model = _c.model AND _t.period_a = _c.period_a AND _t.period_b = _c.period_b
LEFT JOIN _near ON _near.period = _s.period
ORDER BY _s.position;
COMMENT ON MACRO TABLE trajectory IS 'A word in each period: its count, rate and k neighbours, and its change from the period before. first_year and last_year are of the whole corpus, and first_in_period is the period''s own. moved_most marks its row of turning_points.';
