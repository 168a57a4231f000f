-- Raw distance mostly measures rarity, so a word's evidence is judged among the words nearest to it in weight:
-- its own block of 20 and ten blocks on each side. (A window per word gives the same and is ten times slower.)
-- 1.4826 MAD is the standard deviation of a normal distribution. For the context test it has a floor: among
-- very frequent words the noise is so small that a shift of no consequence would otherwise stand out.
-- Where most values are equal, as counts can be, a quarter of the range stands in.
CREATE OR REPLACE TEMP MACRO _standardised(source) AS TABLE
WITH placed AS MATERIALIZED (
    SELECT *, (row_number() OVER (PARTITION BY model, period_a, period_b, metric ORDER BY weight, word) - 1) // 20 AS block
    FROM query_table(source) WHERE evidence IS NOT NULL
), peers AS (
    SELECT model, period_a, period_b, metric, block + step AS block, median(evidence) AS centre,
        coalesce(nullif(1.4826 * mad(evidence), 0), (max(evidence) - min(evidence)) / 4) AS deviation
    FROM placed, range(-10, 11) steps(step) GROUP BY ALL
)
SELECT model, period_a, period_b, word, metric, (evidence - centre) / nullif(greatest(deviation, if(metric = 'context', 0.004, 0)), 0) AS z
FROM placed JOIN peers USING (model, period_a, period_b, metric, block);
