package store

import "context"

// EntryEdit is a row of the table entry_edits, without its entry.
type EntryEdit struct {
	Position int    `db:"position"`
	Kind     string `db:"kind"`
	Texts    string `db:"texts"`
	Details  string `db:"details"` // in JSON
}

// EntryEdits returns what has been done to a word's entry, in order.
func (db *DB) EntryEdits(ctx context.Context, corpus, word string) ([]EntryEdit, error) {
	const query = "SELECT position, kind, texts, details::VARCHAR AS details FROM entry_edits" + ofEntry + " ORDER BY position"
	return Select[EntryEdit](ctx, db, query, corpus, word)
}

// AddEntryEdit stores an edit after the entry's others, whatever its Position. The caller's Transaction holds it together with the entry.
func (db *DB) AddEntryEdit(ctx context.Context, corpus, word string, edit EntryEdit) error {
	const statement = "INSERT INTO entry_edits SELECT $1, $2, coalesce(max(position), 0) + 1, $3, $4, $5::VARCHAR FROM entry_edits" + ofEntry
	return db.exec(ctx, statement, corpus, word, edit.Kind, edit.Texts, edit.Details)
}

// WordsWithEdits returns, in order, the words of a corpus whose entries have a history.
func (db *DB) WordsWithEdits(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, "SELECT DISTINCT word FROM entry_edits WHERE corpus = ? ORDER BY word", corpus)
}

// SetEntryEditDetails replaces the Details of the edit at a position.
func (db *DB) SetEntryEditDetails(ctx context.Context, corpus, word string, position int, details string) error {
	return db.exec(ctx, "UPDATE entry_edits SET details = $4::VARCHAR"+ofEntry+" AND position = $3", corpus, word, position, details)
}

// RemoveEntryEdit removes the edit at a position. The caller's Transaction must also take back what it did.
func (db *DB) RemoveEntryEdit(ctx context.Context, corpus, word string, position int) error {
	return db.exec(ctx, "DELETE FROM entry_edits"+ofEntry+" AND position = $3", corpus, word, position)
}

// RestoreJudgment lets the latest of the corrected judgments count again by which a person gave a use of a word some sense.
// The empty sense is "cannot say". The caller must bring the summaries of the corpus's runs up to date in the same Transaction.
func (db *DB) RestoreJudgment(ctx context.Context, corpus, word, annotator, identifier, sense string) error {
	return db.exec(ctx, `UPDATE judgments SET corrected = false WHERE rowid IN (
		SELECT rowid FROM judgments`+ofEntry+` AND annotator = $3 AND identifier = $4 AND coalesce(sense, '') = $5
			AND other_identifier IS NULL AND corrected
		ORDER BY imported DESC, rowid DESC LIMIT 1)`, corpus, word, annotator, identifier, sense)
}

// HasPlainDocumentIDs reports whether a corpus's documents are numbered from 1 without a gap, as in a new database.
// The ids of uses depend on those numbers.
func (db *DB) HasPlainDocumentIDs(ctx context.Context, corpus string) (arePlain bool, err error) {
	err = db.row(ctx, "SELECT coalesce(max(doc_id), 0) = count(*) FROM documents WHERE corpus = ?", corpus).Scan(&arePlain)
	return arePlain, err
}
