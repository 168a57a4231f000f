package store

import (
	"context"
	"fmt"
	"strings"

	sqlfiles "lexshift/sql"
)

// Drop removes runs and then, if one is named, a corpus: all of it or nothing.
func (db *DB) Drop(ctx context.Context, runs []string, corpus string) error {
	for _, run := range runs {
		if _, err := db.FindRun(ctx, run); err != nil {
			return err
		}
	}
	return db.transaction(ctx, func() error {
		for _, table := range sqlfiles.RunTables() {
			if err := db.exec(ctx, "DELETE FROM "+table+" WHERE run IN (SELECT unnest(?::VARCHAR[]))", runs); err != nil {
				return err
			}
		}
		if err := db.dropCorpus(ctx, corpus); err != nil {
			return err
		}
		return db.exec(ctx, prune)
	})
}

// prune removes the evidence that neither a corpus nor a run needs any more.
const prune = `
	DELETE FROM retired_sentences WHERE doc_id NOT IN (SELECT doc_id FROM period_documents);
	DELETE FROM marked_uses WHERE doc_id NOT IN (SELECT doc_id FROM period_documents UNION SELECT doc_id FROM documents);
	DELETE FROM earlier_tokens e WHERE NOT EXISTS (
		FROM period_documents d JOIN (SELECT run, (params->>'$.normalisation.spelling.version')::INTEGER AS version FROM runs) r USING (run)
		WHERE d.doc_id = e.doc_id AND r.version <= e.version)`

func (db *DB) dropCorpus(ctx context.Context, corpus string) error {
	if corpus == "" {
		return nil
	}
	if _, err := db.FindCorpus(ctx, corpus); err != nil {
		return err
	}
	runs, err := db.Strings(ctx, "SELECT run FROM runs WHERE corpus = ? ORDER BY position", corpus)
	if err != nil {
		return err
	}
	if len(runs) > 0 {
		return fmt.Errorf("the corpus %q still has runs; name them too, each with --run: %s", corpus, strings.Join(runs, ", "))
	}
	return db.execEach(ctx, []string{
		"DELETE FROM sentences WHERE doc_id IN (SELECT doc_id FROM documents WHERE corpus = ?)",
		"DELETE FROM documents WHERE corpus = ?",
		"DELETE FROM corpus_paths WHERE corpus = ?",
		"DELETE FROM ingests WHERE corpus = ?",
		"DELETE FROM corpora WHERE corpus = ?",
	}, corpus)
}

// retire removes documents from their corpus, and keeps the sentences of those that a run rests on.
func (db *DB) retire(ctx context.Context, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	const chosen = " WHERE doc_id IN (SELECT unnest(?::BIGINT[]))"
	err := db.execEach(ctx, []string{
		"INSERT INTO retired_sentences SELECT doc_id, position, text, tokens FROM sentences" + chosen + " AND doc_id IN (SELECT doc_id FROM period_documents)",
		"DELETE FROM sentences" + chosen,
		"DELETE FROM documents" + chosen,
	}, ids)
	if err != nil {
		return err
	}
	return db.exec(ctx, prune)
}
