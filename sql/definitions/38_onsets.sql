CREATE OR REPLACE MACRO onset_curve(run, word) AS TABLE
WITH _arg AS (FROM _spelled(run, word))
SELECT _c.turn, _c.year, _c.month, _c.count, _c.share, _c.low, _c.high, _c.fitted, _c.period_a, _c.period_b
FROM onset_curves _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word
JOIN _pair_order(run, (SELECT [_word] FROM _spelled(run, word))) _p ON _p.period_a = _c.period_a AND _p.period_b = _c.period_b
QUALIFY rank() OVER (ORDER BY _p.place) = 1
ORDER BY 1, 2, 3;
COMMENT ON MACRO TABLE onset_curve IS 'The share of a changed word''s new use in each year or month, with a 95% band and the fitted rise. With several pairs it is that of the one that explain takes.';
