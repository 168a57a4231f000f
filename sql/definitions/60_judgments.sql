CREATE OR REPLACE VIEW _judged_in_run AS
SELECT s.run, s.word, s.basis, s.identifier, s.sense, s.period, s.doc_id,
    if(d.doc_id IS NULL, u.year, d.year) AS year, coalesce(d.source, u.source) AS source, u.text, u.char_start, u.char_end
FROM judged_senses s
JOIN runs r ON r.run = s.run
JOIN judged_uses u ON u.corpus IS NOT DISTINCT FROM r.corpus AND u.word = s.use_word AND u.identifier = s.identifier
LEFT JOIN period_documents d ON d.run = s.run AND d.doc_id = s.doc_id;
COMMENT ON VIEW _judged_in_run IS 'Internal: a row of judged_senses with the passage that people read, and the date that the run gives it.';
