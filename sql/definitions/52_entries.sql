CREATE OR REPLACE VIEW sense_uses AS
SELECT u.corpus, u.word, u.id, u.sense, e.name, e.kind, u.probability, u.judged, u.doubtful, u.weight, d.year, d.source, d.title,
    _passage(s.text, u.char_start, u.char_end) AS text,
    u.char_start + _passage_shift(s.text, u.char_start) AS char_start, u.char_end + _passage_shift(s.text, u.char_start) AS char_end,
    u.doc_id, u.position, d.meta
FROM entry_uses u
JOIN entry_senses e ON e.corpus = u.corpus AND e.word = u.word AND e.sense = u.sense
JOIN documents d ON d.doc_id = u.doc_id
JOIN sentences s ON s.doc_id = u.doc_id AND s.position = u.position;
COMMENT ON VIEW sense_uses IS 'A use that an entry has read, with its sense and its sentence. To count a sense, sum weight over the uses that are not doubtful.';
