package store

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/invocation"
	"lexshift/internal/say"
	sqlfiles "lexshift/sql"
)

// Removal names what Drop is to remove.
type Removal struct {
	Runs []string
	// Corpus is removed whole, unless Documents names some of its documents. With those, the empty name is the only corpus.
	Corpus string
	// Documents are each a document's source or its end, a file or folder of documents, or a doc_id.
	Documents []string
	// Force lets a corpus take with it the judgments of its uses, and people's corrections of its entries.
	Force   bool
	Command invocation.Command // recorded with a corpus that loses documents
}

// Dropped says what went with a Removal.
type Dropped struct {
	Documents []string // their sources
	Judgments JudgmentCount
}

// Drop removes runs, and then documents or a corpus: all of it or nothing.
func (db *DB) Drop(ctx context.Context, r Removal) (dropped Dropped, err error) {
	for _, run := range r.Runs {
		if _, err := db.FindRun(ctx, run); err != nil {
			return dropped, err
		}
	}
	err = db.Transaction(ctx, func() (err error) {
		for _, run := range r.Runs {
			if err := db.clear(ctx, run, sqlfiles.RunTables()...); err != nil {
				return err
			}
		}
		if r.Documents != nil {
			dropped.Documents, err = db.dropDocuments(ctx, r)
		} else if r.Corpus != "" {
			dropped.Judgments, err = db.dropCorpus(ctx, r.Corpus, r.Force)
		}
		if err != nil {
			return err
		}
		return db.exec(ctx, prune)
	})
	return dropped, err
}

// prune removes the evidence that neither a corpus nor a run needs any more.
const prune = `
	DELETE FROM retired_sentences WHERE doc_id NOT IN (SELECT doc_id FROM period_documents);
	DELETE FROM marked_uses WHERE doc_id NOT IN (SELECT doc_id FROM period_documents UNION SELECT doc_id FROM documents);
	DELETE FROM foreign_marks WHERE doc_id NOT IN (SELECT doc_id FROM period_documents UNION SELECT doc_id FROM documents);
	DELETE FROM entry_uses WHERE doc_id NOT IN (SELECT doc_id FROM documents);
	DELETE FROM ingest_warnings WHERE doc_id NOT IN (SELECT doc_id FROM documents) AND doc_id IS NOT NULL;
	DELETE FROM earlier_tokens e WHERE NOT EXISTS (
		FROM period_documents d JOIN (SELECT run, (params->>'$.normalisation.spelling.version')::INTEGER AS version FROM runs) r USING (run)
		WHERE d.doc_id = e.doc_id AND r.version <= e.version)`

// dropCorpus removes a corpus that has no runs, and returns the judgments that went with it. Without force, it fails if there are any,
// or if people have corrected an entry.
func (db *DB) dropCorpus(ctx context.Context, corpus string, force bool) (judged JudgmentCount, err error) {
	if _, err := db.FindCorpus(ctx, corpus); err != nil {
		return judged, err
	}
	runs, err := db.Strings(ctx, "SELECT run FROM runs WHERE corpus = ? ORDER BY position", corpus)
	if err != nil {
		return judged, err
	}
	if len(runs) > 0 {
		return judged, fmt.Errorf("the corpus %q still has runs; name them too, each with --run: %s", corpus, strings.Join(runs, ", "))
	}
	if judged, err = db.countJudgments(ctx, "corpus = ?", corpus); err != nil {
		return judged, err
	}
	corrected, err := db.CorrectedEntries(ctx, corpus)
	if err != nil {
		return judged, err
	}
	if len(corrected) > 0 && !force {
		return judged, WouldLoseCorrections{Words: corrected, Judgments: judged}
	}
	if judged.Judgments > 0 && !force {
		return judged, WouldLoseJudgments{judged}
	}
	if err := db.unindex(ctx, "doc_id IN (SELECT doc_id FROM documents WHERE corpus = "+Literal(corpus)+")"); err != nil {
		return judged, err
	}
	statements := []string{"DELETE FROM sentences WHERE doc_id IN (SELECT doc_id FROM documents WHERE corpus = ?)"}
	for _, table := range []string{
		"documents", "corpus_paths", "spelling_files", "ingests", "ingest_warnings", "judgments", "judged_uses", "index_folds",
		"entries", "entry_senses", "entry_uses", "entry_vectors", "entry_edits", "entry_lexicon", "corpora",
	} {
		statements = append(statements, "DELETE FROM "+table+" WHERE corpus = ?")
	}
	return judged, db.execEach(ctx, statements, corpus)
}

// dropDocuments takes the named documents out of their corpus, and returns their sources.
func (db *DB) dropDocuments(ctx context.Context, r Removal) (sources []string, err error) {
	corpus, err := db.FindCorpus(ctx, r.Corpus)
	if err != nil {
		return nil, err
	}
	found := map[int64]string{}
	for _, name := range r.Documents {
		if err := db.findDocuments(ctx, corpus, name, found); err != nil {
			return nil, err
		}
	}
	if err := db.retire(ctx, slices.Collect(maps.Keys(found))); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Values(found)), db.recordChange(ctx, corpus, r.Command)
}

// findDocuments adds to found, by id, the sources of the documents that a name stands for. It takes the name for a path from
// the working folder; failing that, for the end of one file's path, with or without a document's mark; and last for a doc_id.
func (db *DB) findDocuments(ctx context.Context, corpus, name string, found map[int64]string) error {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		absolute = filepath.Join(folder, filepath.Base(absolute))
	}
	var id int64
	var source, file string
	var byPath bool
	files := map[string]bool{}
	err = db.Each(ctx, `SELECT doc_id, source, file, way = 1 FROM (
		SELECT doc_id, source, source[:length(source) - length(coalesce(facts->>'mark', ''))] AS file, CASE
			WHEN $2 IN (source, file) OR starts_with(file, $2 || $4) THEN 1
			WHEN $3 IN (source, file) OR ends_with(source, $4 || $3) OR ends_with(file, $4 || $3) THEN 2
			WHEN doc_id::VARCHAR = $3 THEN 3 END AS way
		FROM documents WHERE corpus = $1) WHERE way IS NOT NULL QUALIFY way = min(way) OVER ()`,
		[]any{corpus, absolute, filepath.FromSlash(name), string(filepath.Separator)}, []any{&id, &source, &file, &byPath}, func() error {
			found[id], files[file] = source, true
			return nil
		})
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		return fmt.Errorf("the corpus %s has no document %q; give its path or file name, as the column source of the table documents has it", corpus, name)
	case len(files) > 1 && !byPath:
		return fmt.Errorf("%q could be %s; put the folder before it", name, say.Some(slices.Sorted(maps.Keys(files))))
	}
	return nil
}

// retire removes documents from their corpus, and keeps the sentences of those that a run rests on.
func (db *DB) retire(ctx context.Context, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	if err := db.unindex(ctx, idAmong(ids)); err != nil {
		return err
	}
	chosen := " WHERE " + idAmong(ids)
	err := db.execEach(ctx, []string{
		"INSERT INTO retired_sentences SELECT doc_id, position, text, tokens FROM sentences" + chosen + " AND doc_id IN (SELECT doc_id FROM period_documents)",
		"DELETE FROM sentences" + chosen,
		"DELETE FROM documents" + chosen,
	})
	if err != nil {
		return err
	}
	return db.exec(ctx, prune)
}
