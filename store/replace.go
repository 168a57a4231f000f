package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"lexshift/internal/disk"
)

// create makes an empty database under another name first, so that a crash leaves a whole one or none.
// It reports false if another process was quicker.
func (f File) create(ctx context.Context) (created bool, err error) {
	draft := disk.NewDraft(disk.Target(f.Path))
	defer draft.Discard()
	scratch := f
	scratch.Path = draft.Scratch
	db, err := start(ctx, scratch)
	if err != nil {
		return false, err
	}
	err = inOrder(
		func() error { return db.attach(ctx, false) },
		// The migrations find no rows here, so planning their queries and sharing them among threads would only take time.
		func() error { return db.exec(ctx, "SET threads = 1; PRAGMA disable_optimizer") },
		func() error { return db.commit(ctx, func() error { return db.applyMigrations(ctx, 0) }) },
		func() error { return db.exec(ctx, "CHECKPOINT") })
	if err := errors.Join(err, db.close()); err != nil {
		return false, draftError{err, draft}
	}
	if _, err := os.Stat(draft.Path); err == nil {
		return false, nil
	}
	// The log of a deleted database would be replayed into this one.
	_ = os.Remove(draft.Path + logEnd)
	return draft.PublishNew()
}

// draftError is an error in making a draft, worded with the name that the user gave and not the scratch name.
type draftError struct {
	cause error
	draft disk.Draft
}

func (e draftError) Error() string {
	return strings.ReplaceAll(e.cause.Error(), e.draft.Scratch, e.draft.Path)
}
func (e draftError) Unwrap() error { return e.cause }

// Compact copies the database into a new file, which leaves out the space of what was deleted, and puts that in its place.
// Until then the old file is untouched. It returns the bytes before and after.
func (f File) Compact(ctx context.Context) (before, after int64, err error) {
	err = f.Use(ctx, Write, func(db *DB) error {
		disk.Sweep(db.path) // under the write lock, no other process has a scratch file here
		db.guardSpill()
		// DuckDB makes the copy under the umask, so it lies in a closed folder until it has the database's mode.
		folder := disk.ScratchName(db.path)
		if err := os.Mkdir(folder, 0o700); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		draft := disk.Draft{Path: db.path, Scratch: filepath.Join(folder, "copy")}
		var old, copied os.FileInfo
		err := inOrder(
			func() error { return db.checkpoint(ctx) },
			func() error { return db.exec(ctx, "PRAGMA disable_checkpoint_on_shutdown") },
			func() (err error) { old, err = os.Stat(db.path); return err },
			func() error { return db.copyTo(ctx, draft.Scratch) },
			func() (err error) { copied, err = os.Stat(draft.Scratch); return err },
			ctx.Err)
		if err != nil {
			return err
		}
		db.stopWriting()
		if before, after = old.Size(), min(old.Size(), copied.Size()); after == before {
			return db.letGo(ctx, "compacted")
		}
		// Both files stay locked until this process lets go, so nobody can write to the old one in vain.
		if err := db.letGo(ctx, catalog, "compacted"); err != nil {
			return err
		}
		return draft.Publish()
	})
	return before, after, err
}

func (db *DB) copyTo(ctx context.Context, path string) error {
	attach := fmt.Sprintf("ATTACH %s AS compacted (TYPE duckdb, %s)", Literal(path), storageVersion)
	if err := db.exec(ctx, attach+"; DETACH compacted"); err != nil {
		return err
	}
	disk.AccessOf(db.path).Impose(path) // while the copy is closed, or this would drop its lock
	if err := db.exec(ctx, attach+"; COPY FROM DATABASE "+catalog+" TO compacted; CHECKPOINT compacted"); err != nil {
		if failure, ok := errors.AsType[*duckdb.Error](err); ok && failure.Type == duckdb.ErrorTypeConstraint {
			return errors.New("DuckDB cannot copy the tables of your own that have foreign keys, so the file stays as it was; make them again without the keys")
		}
		return err
	}
	tables, err := db.Query(ctx, "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = ?", catalog)
	for _, row := range tables.Rows {
		name, equal := identifier(row[0].(string))+"."+identifier(row[1].(string)), false
		if err := db.row(ctx, fmt.Sprintf("SELECT (SELECT count(*) FROM %s.%[2]s) = (SELECT count(*) FROM compacted.%[2]s)", catalog, name)).Scan(&equal); err != nil || !equal {
			return errors.Join(err, fmt.Errorf("the copy of %s is not whole, so the file stays as it was", name))
		}
	}
	return err
}
