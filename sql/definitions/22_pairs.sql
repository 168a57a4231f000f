-- The one rule by which a command, a page or a macro chooses among a run's pairs where none is named. It is the widest pair,
-- the first period against the last or the two largest groups, unless another has more to say of the words asked about:
-- that they changed; failing that, that they appear or vanish; failing that, a score. Of several such pairs it is the one in which
-- most words changed, and rank highest. A ranking of groups keeps to the largest, since a small group's few texts most easily differ.
-- words is NULL for the whole vocabulary, and empty for no word. place orders all pairs so, and leads marks the first of each
-- group that is divided in time, or else of the run.
CREATE OR REPLACE MACRO _pair_order(run, words) AS TABLE
WITH _arg AS (SELECT run::VARCHAR AS _run, words::VARCHAR[] AS _words),
_found AS (
    SELECT _c.period_a, _c.period_b, count(DISTINCT _c.word) FILTER (_c.changed) AS _changed, count(_c.changed) > 0 AS _judged,
        coalesce(min(_c.rank) FILTER (_c.changed), min(_c.rank)) AS _best
    FROM changes _c JOIN _arg ON _c.run = _arg._run
    WHERE _arg._words IS NULL OR list_contains(_arg._words, _c.word)
    GROUP BY _c.period_a, _c.period_b
),
_appearing AS (
    SELECT DISTINCT _t.period_a, _t.period_b
    FROM appearance_tests _t JOIN _arg ON _t.run = _arg._run JOIN runs _r ON _r.run = _arg._run
    WHERE list_contains(_arg._words, _t.word) AND _t.q <= (_r.params->>'$.rule.max_q')::DOUBLE
),
_weighed AS (
    SELECT _p.period_a, _p.period_b, _p.position, coalesce(_f._changed, 0) AS changed_words, coalesce(_f._judged, false) AS judged, _f._best,
        nullif(_a.group_name, _a.period) AS _series, least(_a.tokens, _b.tokens) AS _size,
        _a.group_name IS NOT DISTINCT FROM _a.period AS _of_groups, _p.headline OR _of_groups AS widest,
        CASE WHEN _arg._words IS NULL AND _of_groups THEN 0 WHEN changed_words > 0 THEN 3 WHEN _arg._words IS NULL THEN 0
            WHEN _t.period_a IS NOT NULL THEN 2 WHEN _f._best IS NOT NULL THEN 1 ELSE 0 END AS _to_say
    FROM period_pairs _p JOIN _arg ON _p.run = _arg._run
    JOIN periods _a ON _a.run = _p.run AND _a.period = _p.period_a
    JOIN periods _b ON _b.run = _p.run AND _b.period = _p.period_b
    LEFT JOIN _found _f ON _f.period_a = _p.period_a AND _f.period_b = _p.period_b
    LEFT JOIN _appearing _t ON _t.period_a = _p.period_a AND _t.period_b = _p.period_b
),
_placed AS (
    SELECT *, row_number() OVER (ORDER BY _to_say DESC, NOT widest, if(widest, 0, changed_words) DESC, if(widest OR _to_say = 0, 0, _best), _size DESC, position) AS place
    FROM _weighed
)
SELECT period_a, period_b, changed_words, judged, widest, place, place = min(place) OVER (PARTITION BY _series) AS leads FROM _placed;
COMMENT ON MACRO TABLE _pair_order IS 'Internal: a run''s pairs in the order in which a question about some words takes them.';
