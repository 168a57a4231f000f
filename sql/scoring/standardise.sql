-- Returns a table's rows with z. Raw distance mostly measures rarity, so a word's evidence is judged among the words nearest to it
-- in weight: see udf/standardise.go. For the context test the deviation has a floor: among very frequent words the noise is so
-- small that a shift of no consequence would otherwise stand out.
CREATE OR REPLACE TEMP MACRO _standardised(source) AS TABLE
WITH numbered AS MATERIALIZED (
    SELECT *, row_number() OVER () AS id FROM query_table(source)
), ordered AS (
    SELECT metric, list({'id': id, 'evidence': evidence} ORDER BY weight, word) AS words
    FROM numbered WHERE evidence IS NOT NULL GROUP BY model, period_a, period_b, metric
), standard AS (
    SELECT unnest([w.id FOR w IN words]) AS id, unnest(_standard_scores([w.evidence FOR w IN words], if(metric = 'context', 0.004, 0)::DOUBLE)) AS z
    FROM ordered
)
SELECT * EXCLUDE (id) FROM numbered LEFT JOIN standard USING (id);

-- Variables are constants to the planner, where a column of JSON would be parsed again for every row.
SET VARIABLE params = (SELECT params FROM runs WHERE run = getvariable('run'));
SET VARIABLE only_targets_move = (getvariable('params')->'only_targets_move') IS NOT NULL;
