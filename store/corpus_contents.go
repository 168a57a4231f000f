package store

import (
	"encoding/json"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/date"
	"lexshift/internal/input/ingest"
)

func (s ingestStore) Contents(name string) (contents ingest.Contents, err error) {
	contents.Paths, err = s.db.Strings(s.ctx, "SELECT path FROM corpus_paths WHERE corpus = ? ORDER BY position", name)
	if err != nil {
		return contents, err
	}
	err = s.db.row(s.ctx, "SELECT coalesce(max(doc_id), 0) FROM (SELECT doc_id FROM documents UNION ALL SELECT doc_id FROM period_documents)").Scan(&contents.LastID)
	if err != nil {
		return contents, err
	}
	var read corpus.Document
	var row ingest.Document
	err = s.db.each(s.ctx, "SELECT source, doc_id, tokens, path, text_hash, facts::VARCHAR FROM documents WHERE corpus = ? ORDER BY doc_id", []any{name},
		[]any{&read.Source, &row.ID, &row.Tokens, &read.Root, &read.Hash, &row.StoredFacts}, func() error {
			d := row
			d.Document = new(read)
			contents.Documents = append(contents.Documents, &d)
			return json.Unmarshal([]byte(d.StoredFacts), &d.Record)
		})
	return contents, err
}

func (s ingestStore) Retire(documents []int64) error { return s.db.retire(s.ctx, documents) }

func (s ingestStore) AddPaths(corpus string, earlier int, paths []string) error {
	return appendAll(s.db, "corpus_paths", paths, func(w *rowWriter, i int, path string) { w.add(corpus, int32(earlier+i+1), path) })
}

func (s ingestStore) SaveDocuments(corpus string, documents []*ingest.Document) error {
	ids := []int64{}
	for _, d := range documents {
		if d.StoredFacts != "" {
			ids = append(ids, d.ID)
		}
	}
	if len(ids) > 0 {
		if err := s.db.exec(s.ctx, "DELETE FROM documents WHERE doc_id IN (SELECT unnest(?::BIGINT[]))", ids); err != nil {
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
