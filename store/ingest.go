package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/ingest"
)

// Texts says what File.Ingest reads, and how. It has a field for each flag of lexshift ingest.
type Texts = ingest.Request

// Ingest is Texts with its paths listed and its small files read.
type Ingest = ingest.Job

// Ingested says what an ingest did to one corpus.
type Ingested = ingest.Result

// Ingest does what lexshift ingest does: it reads texts into the file, which it creates if need be, and reports what it did.
// It stores everything or nothing, and returns a result for each corpus; only a benchmark in several languages makes more than one.
func (f File) Ingest(ctx context.Context, texts Texts) (done []Ingested, err error) {
	return f.IngestIf(ctx, texts, nil)
}

// Approval is shown a database as an ingest would leave it, and what that did. It must only read, and its error undoes the ingest.
type Approval func(db *DB, done []Ingested) error

// IngestIf is Ingest, but stores nothing unless approve, which may be nil, agrees. That gets a DB which reports nothing.
func (f File) IngestIf(ctx context.Context, texts Texts, approve Approval) (done []Ingested, err error) {
	job, err := texts.Job(f.Reporter())
	if err != nil {
		return nil, err
	}
	mode := Create
	if len(texts.Tables) > 0 {
		mode = Adopt
	} else if len(texts.Paths) == 0 {
		mode = Write
	}
	err = f.Use(ctx, mode, func(db *DB) error {
		done, err = db.ingestIf(ctx, job, approve)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, result := range done {
		job.Summarise(result, f.Reporter())
	}
	return done, nil
}

// Example shows how a document is read.
type Example = ingest.Example

// Preview does what lexshift ingest --preview does: it returns how the first documents of some of the files would be read.
// It stores nothing, and creates no file.
func (f File) Preview(ctx context.Context, texts Texts) (examples []Example, err error) {
	job, err := texts.Job(f.Reporter())
	if err != nil {
		return nil, err
	}
	mode := Read
	if _, err := os.Stat(f.Path); len(texts.Tables) > 0 {
		mode = Adopt
	} else if err != nil { // an empty database stands in
		folder, err := os.MkdirTemp("", "lexshift-preview")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		f.Path, mode = filepath.Join(folder, "empty.duckdb"), Create
	}
	err = f.Use(ctx, mode, func(db *DB) (err error) {
		examples, err = ingest.Preview(ctx, ingestStore{ctx, db, corpus.PreviewRows}, job, f.Reporter())
		return err
	})
	return examples, err
}

// Ingest stores the documents in one transaction.
func (db *DB) Ingest(ctx context.Context, job Ingest) (done []Ingested, err error) {
	return db.ingestIf(ctx, job, nil)
}

func (db *DB) ingestIf(ctx context.Context, job Ingest, approve Approval) (done []Ingested, err error) {
	unadopted := db.unadopted
	attempt := func(beforeCommit func() error) error {
		db.unadopted = unadopted // a failed attempt has rolled its tables back
		return db.Transaction(ctx, func() (err error) {
			if err := db.adopt(ctx); err != nil {
				return err
			}
			if done, err = ingest.Run(ctx, ingestStore{ctx, db, 0}, job, db.file.Report); err != nil {
				return err
			}
			debug.FreeOSMemory() // of the documents' entries, which leaves their room to the commit
			if err := db.ask(approve, done); err != nil {
				return err
			}
			return beforeCommit()
		})
	}
	reading, committing := ingestMemory(db.file.Memory)
	err = db.within(ctx, reading, func() error {
		return attempt(func() error { return db.setLimit(ctx, committing) })
	})
	if outOfMemory(err) && !errors.As(err, new(onlyInLog)) {
		// A huge sentence or Parquet row group has to be in memory whole.
		db.file.Report.Note("This input needs more than the usual memory, so the ingest starts again with more.")
		err = attempt(func() error { return nil })
	}
	return done, err
}

// ask calls an approval, if there is one, with the database silenced.
func (db *DB) ask(approve Approval, done []Ingested) error {
	if approve == nil {
		return nil
	}
	report := db.file.Report
	defer func() { db.file.Report = report }()
	db.file.Report = Silent{}
	return approve(db, done)
}

// ingestStore is the ingest.Store of one transaction. That interface documents its methods.
type ingestStore struct {
	ctx  context.Context
	db   *DB
	rows int // the most that are read of a table, or 0 for all
}

func (s ingestStore) Path() string { return s.db.file.Path }
