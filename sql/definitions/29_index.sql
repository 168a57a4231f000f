CREATE OR REPLACE VIEW word_counts AS
SELECT d.corpus, w.word, d.doc_id, d.year, c.count
FROM index_words w JOIN index_counts c ON c.word_id = w.word_id JOIN documents d ON d.doc_id = c.doc_id;
COMMENT ON VIEW word_counts IS 'How often each word occurs in each document that has it, from the index.';
