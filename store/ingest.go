package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/ingest"
)

// Texts says what File.Ingest reads, and how. It has a field for each flag of lexshift ingest.
type Texts = ingest.Request

// Ingest does what lexshift ingest does: it reads texts into the file, which it creates if need be, and reports what it did.
// It stores everything or nothing, and returns a result for each corpus; only a benchmark in several languages makes more than one.
func (f File) Ingest(ctx context.Context, texts Texts) ([]ingest.Result, error) {
	pending, err := f.BeginIngest(ctx, texts)
	if err != nil {
		return nil, err
	}
	if err := pending.Commit(ctx); err != nil {
		return nil, err
	}
	return pending.Results, nil
}

// PendingIngest is an ingest that has read its texts and not yet stored them.
// It holds the file's write lock until Commit or Rollback, exactly one of which must be called.
type PendingIngest struct {
	// Results say what the ingest does to each corpus.
	Results []ingest.Result

	db  *DB
	job ingest.Job
	// isSparing says that the texts were read within the low limit of ingestMemory.
	isSparing bool
}

// BeginIngest reads texts into an open transaction, so that the caller can look at the outcome before it is stored.
func (f File) BeginIngest(ctx context.Context, texts Texts) (*PendingIngest, error) {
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
	db, err := f.open(ctx, mode)
	if err != nil {
		return nil, f.advise(err)
	}
	p := &PendingIngest{db: db, job: job, isSparing: true}
	reading, _ := ingestMemory(f.Memory)
	err = db.within(ctx, reading, func() error { return p.read(ctx) })
	if outOfMemory(err) {
		err = p.readWithMoreMemory(ctx)
	}
	if err != nil {
		return nil, p.Rollback(ctx, err)
	}
	return p, nil
}

// read begins the transaction, and reads the texts into it and into the index.
func (p *PendingIngest) read(ctx context.Context) (err error) {
	if err := p.db.begin(ctx); err != nil {
		return err
	}
	if p.db.unadopted {
		if err := p.db.migrate(ctx, 0); err != nil {
			return err
		}
	}
	if p.Results, err = ingest.Run(ctx, ingestStore{ctx: ctx, db: p.db}, p.job, p.db.file.Report); err != nil {
		return err
	}
	debug.FreeOSMemory() // of the documents' entries, which leaves their room to the index and the commit
	if p.isSparing {
		if err := p.db.setLimit(ctx, indexMemory(p.db.file.Memory)); err != nil {
			return err
		}
	}
	return p.db.completeIndex(ctx)
}

// readWithMoreMemory starts again under DuckDB's usual limit. A huge sentence or Parquet row group has to be in memory whole.
func (p *PendingIngest) readWithMoreMemory(ctx context.Context) error {
	p.db.file.Report.Note("This input needs more than the usual memory, so the ingest starts again with more.")
	p.db.rollback(ctx)
	p.isSparing = false
	if err := p.db.limitMemory(ctx); err != nil {
		return err
	}
	return p.read(ctx)
}

// DB returns the database as the ingest would leave it. It is only for reading, and reports nothing.
func (p *PendingIngest) DB() *DB {
	silent := *p.db
	silent.file.Report = Silent{}
	return &silent
}

// Commit stores the texts, closes the file, and reports what the ingest did.
func (p *PendingIngest) Commit(ctx context.Context) error {
	err := p.commit(ctx)
	if outOfMemory(err) && p.isSparing {
		err = p.commitWithMoreMemory(ctx)
	}
	if err != nil {
		return p.Rollback(ctx, err)
	}
	err = p.db.checkpoint(ctx)
	if err := errors.Join(err, p.db.close()); err != nil {
		return p.db.file.advise(err)
	}
	for _, result := range p.Results {
		p.job.Summarise(result, p.db.file.Report)
	}
	return nil
}

func (p *PendingIngest) commit(ctx context.Context) error {
	if p.isSparing {
		_, committing := ingestMemory(p.db.file.Memory)
		if err := p.db.setLimit(ctx, committing); err != nil {
			return err
		}
	}
	return p.db.end(ctx)
}

// commitWithMoreMemory reads the texts again, since a failed commit ends its transaction, and commits them.
// It refuses to give up other texts than those that the caller was shown.
func (p *PendingIngest) commitWithMoreMemory(ctx context.Context) error {
	shown := p.Results
	if err := p.readWithMoreMemory(ctx); err != nil {
		return err
	}
	sameLosses := func(a, b ingest.Result) bool { return a.Replaced == b.Replaced && slices.Equal(a.Removed, b.Removed) }
	if !slices.EqualFunc(shown, p.Results, sameLosses) {
		return fmt.Errorf("the texts changed while they were read, so nothing is stored in %s; repeat the command", p.db.file.Path)
	}
	return p.commit(ctx)
}

// Rollback stores nothing and closes the file, which it removes if BeginIngest created it. The cause, which may be nil, is why
// the caller gives up. It is returned, worded as File.Use would and together with any failure to close the file.
func (p *PendingIngest) Rollback(ctx context.Context, cause error) error {
	p.db.rollback(ctx)
	p.db.removeIfNew(ctx)
	return p.db.file.advise(errors.Join(cause, p.db.close()))
}

// Preview does what lexshift ingest --preview does: it returns how the first documents of some of the files would be read.
// It stores nothing, and creates no file.
func (f File) Preview(ctx context.Context, texts Texts) (examples []ingest.Example, err error) {
	job, err := texts.Job(f.Reporter())
	if err != nil {
		return nil, err
	}
	mode := Read
	if len(texts.Tables) > 0 {
		mode = Adopt
	} else if _, err := os.Stat(f.Path); err != nil { // an empty database stands in
		folder, err := os.MkdirTemp("", "lexshift-preview")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		f.Path = filepath.Join(folder, "empty.duckdb")
		mode = Create
	}
	err = f.Use(ctx, mode, func(db *DB) (err error) {
		examples, err = ingest.Preview(ctx, ingestStore{ctx: ctx, db: db, rows: corpus.PreviewRows}, job, f.Reporter())
		return err
	})
	return examples, err
}

// ingestStore is the ingest.Store of one transaction. That interface documents its methods.
type ingestStore struct {
	ctx  context.Context
	db   *DB
	rows int // the most that are read of a table, or 0 for all
}

func (s ingestStore) Path() string { return s.db.file.Path }
