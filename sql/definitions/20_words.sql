-- Table macros copy their arguments into _arg and prefix their aliases with _:
-- otherwise an argument or an alias of the caller's could be taken for a column of the same name.

CREATE OR REPLACE MACRO _too_rare_in(period, uses, min_count) AS CASE
    WHEN uses = 0 THEN 'absent from ' || period
    WHEN uses < min_count THEN printf('too rare in %s (%d of the %d uses that --min-count asks)', period, uses, min_count)
END;
COMMENT ON MACRO _too_rare_in IS 'Internal: why a word has no vector in a period, or NULL if it has one.';

CREATE OR REPLACE MACRO _too_rare(period_a, count_a, period_b, count_b, min_count) AS CASE
    WHEN count_a + count_b = 0 THEN 'absent from both periods'
    ELSE nullif(concat_ws('; ', _too_rare_in(period_a, count_a, min_count), _too_rare_in(period_b, count_b, min_count)), '')
END;
COMMENT ON MACRO _too_rare IS 'Internal: why a word has no distance between two periods, or NULL if it has one.';

CREATE OR REPLACE MACRO word_changes(run, words) AS TABLE
WITH _arg AS (SELECT run AS _run, unnest(words) AS _word)
SELECT _pair.run, coalesce(_c.model, '') AS model, _arg._word AS word, _pair.period_a, _pair.period_b,
    _c.rank, _c.score, _c.distance,
    coalesce(_c.count_a, _a.count, 0) AS count_a, coalesce(_c.count_b, _b.count, 0) AS count_b,
    _c.p, _c.q, _c.changed,
    CASE WHEN _c.word IS NOT NULL THEN _c.note ELSE
        _too_rare(_pair.period_a, coalesce(_a.count, 0), _pair.period_b, coalesce(_b.count, 0), (_r.params->>'min_count')::BIGINT)
    END AS note
FROM _arg
JOIN runs _r ON _r.run = _arg._run
JOIN period_pairs _pair ON _pair.run = _arg._run
LEFT JOIN changes _c ON _c.run = _arg._run AND _c.word = _arg._word AND _c.period_a = _pair.period_a AND _c.period_b = _pair.period_b
LEFT JOIN vocabulary _a ON _a.run = _arg._run AND _a.word = _arg._word AND _a.period = _pair.period_a
LEFT JOIN vocabulary _b ON _b.run = _arg._run AND _b.word = _arg._word AND _b.period = _pair.period_b;
COMMENT ON MACRO TABLE word_changes IS 'The rows of changes for a list of words, with a row and a reason for those that changes lacks.';
