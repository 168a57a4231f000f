package store

import "context"

// saveFolds gives each corpus the replacements by which the stored SQL spells a typed word. They depend on the letters of the index.
func (db *DB) saveFolds(ctx context.Context) error {
	letters, err := db.Strings(ctx, `SELECT DISTINCT unnest(string_split(word, '')) FROM (
		SELECT word FROM index_words WHERE strlen(word) > length(word) UNION ALL SELECT 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ')`)
	if err != nil {
		return err
	}
	corpora, err := db.Strings(ctx, "SELECT corpus FROM corpora")
	if err != nil {
		return err
	}
	if err := db.exec(ctx, "DELETE FROM index_folds"); err != nil {
		return err
	}
	for _, corpus := range corpora {
		rules, err := db.Rules(ctx, corpus)
		if err != nil {
			return err
		}
		// The folds of the first versions are plain letters, which as regular expressions stand for themselves.
		if err := db.exec(ctx, "INSERT INTO index_folds VALUES (?, ?)", corpus, jsonText(rules.Folds(letters))); err != nil {
			return err
		}
	}
	return nil
}
