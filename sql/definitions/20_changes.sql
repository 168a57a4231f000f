-- Table macros copy their arguments into _arg and prefix their aliases with _:
-- otherwise an argument or an alias of the caller's could be taken for a column of the same name.

CREATE OR REPLACE MACRO _models(params) AS coalesce(TRY_CAST(params->'models' AS VARCHAR[]), ['']);
COMMENT ON MACRO _models IS 'Internal: the names of a run''s models.';

CREATE OR REPLACE MACRO _counted(params) AS (params->'min_count') IS NOT NULL;
COMMENT ON MACRO _counted IS 'Internal: whether a run knows its words'' counts, which imported word vectors do not.';

CREATE OR REPLACE MACRO _uses(word, count) AS CASE WHEN word IS NULL THEN 0 ELSE count END;
COMMENT ON MACRO _uses IS 'Internal: the count in a row of vocabulary, or 0 where an outer join found none.';

-- Imported vectors have no min_count.
CREATE OR REPLACE MACRO _too_rare_in(period, uses, min_count) AS CASE
    WHEN uses = 0 AND min_count IS NULL THEN 'no vector in ' || period
    WHEN uses = 0 THEN 'absent from ' || period
    WHEN uses < min_count THEN printf('too rare in %s (%d of the %d uses that --min-count asks)', period, uses, min_count)
END;
COMMENT ON MACRO _too_rare_in IS 'Internal: why a word has no vector in a period, or NULL if it has one.';

CREATE OR REPLACE MACRO _too_rare(period_a, count_a, period_b, count_b, min_count) AS CASE
    WHEN count_a + count_b = 0 AND min_count IS NOT NULL THEN 'absent from both periods'
    ELSE nullif(concat_ws('; ', _too_rare_in(period_a, count_a, min_count), _too_rare_in(period_b, count_b, min_count)), '')
END;
COMMENT ON MACRO _too_rare IS 'Internal: why a word has no distance between two periods, or NULL if it has one.';

CREATE OR REPLACE MACRO _passes(rule, q, score, distance, mean, sd) AS CASE
    WHEN (rule->>'distance') IS NOT NULL THEN distance > (rule->>'distance')::DOUBLE
    WHEN (rule->>'deviations') IS NOT NULL THEN distance > mean + (rule->>'deviations')::DOUBLE * sd
    WHEN q IS NOT NULL AND score IS NOT NULL THEN q <= (rule->>'max_q')::DOUBLE AND score >= (rule->>'min_score')::DOUBLE
END;
COMMENT ON MACRO _passes IS 'Internal: whether a word counts as changed under a rule as runs.params holds it.';

CREATE OR REPLACE MACRO word_changes(run, words) AS TABLE
WITH _arg AS (SELECT DISTINCT run AS _run, unnest(words) AS _word),
_settings AS MATERIALIZED (
    SELECT _r.run, _r.corpus, _models(_r.params) AS _model_names, TRY_CAST(_r.params->>'min_count' AS BIGINT) AS _min_count,
        _counted(_r.params) AS _has_counts, coalesce(TRY_CAST(_r.params->'phrases' AS VARCHAR[]), []) AS _phrases
    FROM runs _r
),
-- Only an inner join narrows the scan of a table.
_changes AS (SELECT _c.* FROM changes _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word),
_counts AS MATERIALIZED (SELECT _v.* FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.word = _arg._word)
SELECT _pair.run, _m.model, _arg._word AS word, _pair.period_a, _pair.period_b,
    _c.rank, _c.score, _c.distance,
    CASE WHEN _r._has_counts THEN coalesce(_a.count, 0) END AS count_a,
    CASE WHEN _r._has_counts THEN coalesce(_b.count, 0) END AS count_b,
    _c.p, _c.q, _c.changed,
    CASE WHEN _c.word IS NOT NULL THEN _c.note
        WHEN _r.corpus IS NOT NULL AND contains(_arg._word, ' ') AND NOT list_contains(_r._phrases, _arg._word)
        THEN 'not one word in this run; train with --phrases' ELSE coalesce(
        _too_rare(_pair.period_a, _uses(_a.word, _a.count), _pair.period_b, _uses(_b.word, _b.count), _r._min_count),
        'not a target of this run')
    END AS note
FROM _arg
JOIN _settings _r ON _r.run = _arg._run
CROSS JOIN unnest(_r._model_names) _m(model)
JOIN period_pairs _pair ON _pair.run = _arg._run
LEFT JOIN _changes _c ON _c.run = _arg._run AND _c.model = _m.model AND _c.word = _arg._word AND _c.period_a = _pair.period_a AND _c.period_b = _pair.period_b
LEFT JOIN _counts _a ON _a.run = _arg._run AND _a.word = _arg._word AND _a.period = _pair.period_a
LEFT JOIN _counts _b ON _b.run = _arg._run AND _b.word = _arg._word AND _b.period = _pair.period_b;
COMMENT ON MACRO TABLE word_changes IS 'The rows of changes for a list of words, with a row and a reason for those that changes lacks.';

-- Scores of different pairs do not compare, and shifts do. A run without shifts has only distances to go by.
CREATE OR REPLACE VIEW turning_points AS
SELECT c.*, first.group_name, s.shift
FROM changes c
JOIN period_pairs pair USING (run, period_a, period_b)
JOIN periods first ON first.run = c.run AND first.period = c.period_a
LEFT JOIN shifts s ON s.run = c.run AND s.model = c.model AND s.word = c.word AND s.period_a = c.period_a AND s.period_b = c.period_b
WHERE c.score IS NOT NULL AND (c.changed OR c.q <= 0.05) AND c.word IN (SELECT word FROM changes WHERE changed)
WINDOW of_word AS (PARTITION BY c.run, c.model, first.group_name, c.word)
QUALIFY pair.consecutive AND bool_or(c.changed) OVER of_word
    AND row_number() OVER (of_word ORDER BY pair.consecutive DESC, s.shift DESC NULLS LAST, c.distance DESC, pair.position) = 1;
COMMENT ON VIEW turning_points IS 'For each word that is changed in some pair of a group, the row of changes for the consecutive periods with its largest shift that is more than chance.';
