package store

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/ingest"
	"lexshift/internal/input/metadata"
	"lexshift/internal/progress"
)

func (s ingestStore) Contents(name string, visit func(ingest.StoredDocument)) (contents ingest.Contents, err error) {
	if contents.Paths, err = s.db.corpusPaths(s.ctx, name); err != nil {
		return contents, err
	}
	err = s.db.row(s.ctx, `SELECT coalesce(max(doc_id), 0) FROM (
		SELECT doc_id FROM documents UNION ALL SELECT doc_id FROM period_documents UNION ALL SELECT doc_id FROM judged_uses)`).Scan(&contents.LastID)
	if err != nil {
		return contents, err
	}
	var d ingest.StoredDocument
	var facts string
	const query = "SELECT doc_id, source, tokens, path, text_hash, facts::VARCHAR, doc_id IN (SELECT doc_id FROM marked_uses) FROM documents WHERE corpus = ?"
	err = s.db.eachDocument(s.ctx, "documents", query, []any{name},
		[]any{&d.ID, &d.Source, &d.Tokens, &d.Root, &d.Hash, &facts, &d.IsUse}, func() error {
			var record struct {
				Mark          string
				Strip         []string
				Content       struct{ Date date.Date }
				EarlierHashes []string `json:"earlier_hashes"`
				Original      *metadata.Original
			}
			if err := json.Unmarshal([]byte(facts), &record); err != nil {
				return err
			}
			d.Mark, d.Strip, d.Date = record.Mark, record.Strip, record.Content.Date
			d.EarlierHashes, d.Original = record.EarlierHashes, record.Original
			visit(d)
			return nil
		})
	return contents, err
}

// corpusPaths returns the PATHs of a corpus, in the order in which they came.
func (db *DB) corpusPaths(ctx context.Context, name string) (paths []ingest.Path, err error) {
	err = db.decode(ctx, &paths, "SELECT coalesce(list({'Path': path, 'Earlier': earlier_paths} ORDER BY position), []) FROM corpus_paths WHERE corpus = ?", name)
	return paths, err
}

func (s ingestStore) Documents(ids []int64) (map[int64]*ingest.Document, error) {
	documents := make(map[int64]*ingest.Document, len(ids))
	if len(ids) == 0 {
		return documents, nil
	}
	var read corpus.Document
	var row ingest.Document
	err := s.db.Each(s.ctx, "SELECT source, doc_id, tokens, path, text_hash, facts::VARCHAR FROM documents WHERE "+idAmong(ids), nil,
		[]any{&read.Source, &row.ID, &row.Tokens, &read.Root, &read.Hash, &row.StoredFacts}, func() error {
			d := row
			d.Document = new(read)
			documents[d.ID] = &d
			return json.Unmarshal([]byte(d.StoredFacts), &d.Record)
		})
	return documents, err
}

// idAmong returns the condition that doc_id is one of some ids. Their range lets DuckDB pass over most of a table unread.
func idAmong(ids []int64) string {
	if len(ids) == 0 {
		return "false"
	}
	// The planner does not see uncommitted rows, and but for IS TRUE would build its hash table from the table and not from the ids.
	return fmt.Sprintf("doc_id BETWEEN %d AND %d AND doc_id IN (SELECT %s) IS TRUE", slices.Min(ids), slices.Max(ids), Unnested(ids))
}

func (s ingestStore) Retire(documents []int64) error { return s.db.retire(s.ctx, documents) }

func (s ingestStore) SetPaths(corpus string, paths []ingest.Path) error {
	if err := s.db.exec(s.ctx, "DELETE FROM corpus_paths WHERE corpus = ?", corpus); err != nil {
		return err
	}
	var left []string // the places that PATHs were moved from, where no file is to be doubted any more
	for _, p := range paths {
		left = append(left, p.Earlier...)
	}
	left = slices.DeleteFunc(left, func(path string) bool {
		return slices.ContainsFunc(paths, func(p ingest.Path) bool { return p.Path == path })
	})
	if err := s.db.exec(s.ctx, "DELETE FROM ingest_warnings WHERE corpus = ? AND list_contains(?::VARCHAR[], path)", corpus, append([]string{}, left...)); err != nil {
		return err
	}
	return appendAll(s.db, "corpus_paths", paths, func(w *rowWriter, i int, p ingest.Path) {
		w.add(corpus, int32(i+1), p.Path, append([]string{}, p.Earlier...))
	})
}

func (s ingestStore) ForgetWarnings(corpus string, documents []int64, paths, kinds []string) error {
	return s.db.exec(s.ctx, `DELETE FROM ingest_warnings WHERE corpus = $1 AND list_contains($2::VARCHAR[], kind) AND (`+idAmong(documents)+`
		OR len(list_filter($3::VARCHAR[], lambda root: path = root OR starts_with(path, root || $4))) > 0)`,
		corpus, kinds, append([]string{}, paths...), string(filepath.Separator))
}

func (s ingestStore) SaveWarnings(corpus string, warnings []ingest.Warning) error {
	return appendAll(s.db, "ingest_warnings", warnings, func(w *rowWriter, _ int, warning ingest.Warning) {
		w.add(corpus, warning.Kind, strings.ToValidUTF8(warning.Subject, "?"), orNull(warning.Document), orNull(warning.Path))
	})
}

// IngestWarnings returns, as sentences, what the ingests of a corpus found to doubt in some of its documents, and in the files that gave none.
// Given paths, it leaves out the files that came with others.
func (db *DB) IngestWarnings(ctx context.Context, name string, documents []analysis.Document, paths []string) (sentences []string, err error) {
	var warnings []ingest.Warning
	var w ingest.Warning
	var taken map[int64]bool
	const query = "SELECT kind, subject, coalesce(doc_id, 0), coalesce(path, '') FROM ingest_warnings WHERE corpus = ? ORDER BY rowid"
	err = db.Each(ctx, query, []any{name}, []any{&w.Kind, &w.Subject, &w.Document, &w.Path}, func() error {
		if taken == nil {
			taken = make(map[int64]bool, len(documents))
			for _, d := range documents {
				taken[d.ID] = true
			}
		}
		overlaps := func(path string) bool { return corpus.Within(w.Path, path) || corpus.Within(path, w.Path) }
		if taken[w.Document] || w.Document == 0 && (paths == nil || slices.ContainsFunc(paths, overlaps)) {
			warnings = append(warnings, w)
		}
		return nil
	})
	said := &progress.Warnings{Reporter: progress.Silent{}}
	ingest.ReportWarnings(warnings, said)
	return said.Lines(), err
}

func (s ingestStore) SaveDocuments(corpus string, documents []*ingest.Document) error {
	ids := []int64{}
	for _, d := range documents {
		if d.StoredFacts != "" {
			ids = append(ids, d.ID)
		}
	}
	if len(ids) > 0 {
		if err := s.db.exec(s.ctx, "DELETE FROM documents WHERE "+idAmong(ids)); err != nil {
			return err
		}
	}
	err := appendAll(s.db, "documents", documents, func(w *rowWriter, _ int, d *ingest.Document) {
		facts := d.Merged()
		year, day := dateColumns(facts.Date)
		w.add(d.ID, corpus, d.Source, facts.Title, year, day, d.Tokens, facts.Meta, d.Root, d.Hash, d.Record)
	})
	if err != nil {
		return err
	}
	return appendAll(s.db, "marked_uses", documents, func(w *rowWriter, _ int, d *ingest.Document) {
		if d.Target != nil {
			w.add(d.ID, int32(1), d.Target.Word, int32(d.Target.Start), int32(d.Target.End))
		}
	})
}

// dateColumns returns the values of the columns year and date. The first is NULL without a date, the second without a month.
func dateColumns(d date.Date) (year, day any) {
	if d.Known {
		year = int32(d.Year)
	}
	if d.Month > 0 {
		day = d.Start()
	}
	return year, day
}
