-- The one rule by which a command, a page or a macro chooses among a run's pairs where none is named. It is the widest pair:
-- the first period against the last, or the two largest groups. Only if the words asked about changed elsewhere and not there,
-- it is the pair in which most of them changed, and rank highest. words is NULL for the whole vocabulary, and empty for no word.
-- place orders all pairs so, and leads marks the first of each group that is divided in time, or else of the run.
CREATE OR REPLACE MACRO _pair_order(run, words) AS TABLE
WITH _arg AS (SELECT run::VARCHAR AS _run, words::VARCHAR[] AS _words),
_found AS (
    SELECT _c.period_a, _c.period_b, count(DISTINCT _c.word) AS _changed, min(_c.rank) AS _best
    FROM changes _c JOIN _arg ON _c.run = _arg._run
    WHERE _c.changed AND (_arg._words IS NULL OR list_contains(_arg._words, _c.word))
    GROUP BY _c.period_a, _c.period_b
),
_placed AS (
    SELECT _p.period_a, _p.period_b, coalesce(_f._changed, 0) AS changed_words, nullif(_a.group_name, _a.period) AS _series,
        _p.headline OR _a.group_name IS NOT DISTINCT FROM _a.period AS widest,
        row_number() OVER (ORDER BY changed_words = 0, NOT widest, if(widest, 0, changed_words) DESC, if(widest, 0, _f._best),
            least(_a.tokens, _b.tokens) DESC, _p.position) AS place
    FROM period_pairs _p JOIN _arg ON _p.run = _arg._run
    JOIN periods _a ON _a.run = _p.run AND _a.period = _p.period_a
    JOIN periods _b ON _b.run = _p.run AND _b.period = _p.period_b
    LEFT JOIN _found _f ON _f.period_a = _p.period_a AND _f.period_b = _p.period_b
)
SELECT period_a, period_b, changed_words, widest, place, place = min(place) OVER (PARTITION BY _series) AS leads FROM _placed;
COMMENT ON MACRO TABLE _pair_order IS 'Internal: a run''s pairs in the order in which a question about some words takes them.';
