package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"lexshift/internal/disk"
)

// scratchName returns a new name beside a database, for something that a killed process may leave behind.
func scratchName(path string) string { return path + "." + rand.Text()[:12] + ".tmp" }

var scratchEnd = regexp.MustCompile(`^\.[A-Z2-7]{12}\.tmp(\.wal)?$`)

// create makes an empty database under another name first, so that a crash leaves a whole one or none.
// It reports false if another process was quicker.
func (f File) create(ctx context.Context) (created bool, err error) {
	f.Path = disk.Target(f.Path)
	draft := f
	draft.Path = scratchName(f.Path)
	defer func() { _, _ = os.Remove(draft.Path), os.Remove(draft.Path+".wal") }()
	db, err := start(ctx, draft)
	if err != nil {
		return false, err
	}
	err = inOrder(
		func() error { return db.attach(ctx, false) },
		func() error { return db.migrate(ctx, 0) },
		func() error { return db.exec(ctx, "CHECKPOINT") })
	if err := errors.Join(err, db.close()); err != nil {
		return false, errors.New(strings.ReplaceAll(err.Error(), draft.Path, f.Path))
	}
	if _, err := os.Stat(f.Path); err == nil {
		return false, nil
	}
	// The log of a deleted database would be replayed into this one.
	_ = os.Remove(f.Path + ".wal")
	if err = os.Link(draft.Path, f.Path); err != nil && !errors.Is(err, os.ErrExist) { // a file system without links
		err = disk.Rename(draft.Path, f.Path)
	} else if err != nil {
		return false, nil
	}
	return err == nil, err
}

// Compact copies the database into a new file, which leaves out the space of what was deleted, and puts that in its place.
// Until then the old file is untouched. It returns the bytes before and after.
func (f File) Compact(ctx context.Context) (before, after int64, err error) {
	err = f.Use(ctx, Write, func(db *DB) error {
		path, err := filepath.Abs(disk.Target(f.Path))
		if err != nil {
			return err
		}
		sweep(path)
		draft := scratchName(path)
		defer func() { _, _ = os.Remove(draft), os.Remove(draft+".wal") }()
		var old, copied os.FileInfo
		err = inOrder(
			func() error { return db.exec(ctx, "CHECKPOINT; PRAGMA disable_checkpoint_on_shutdown") },
			func() (err error) { old, err = os.Stat(path); return err },
			func() error { return db.copyTo(ctx, draft) },
			func() (err error) { copied, err = os.Stat(draft); return err },
			func() error { return os.Chmod(draft, old.Mode()) },
			ctx.Err)
		if err != nil {
			return err
		}
		if before, after = old.Size(), min(old.Size(), copied.Size()); after == before {
			return nil
		}
		// Both files stay locked until this process lets go, so nobody can write to the old one in vain.
		return disk.Rename(draft, path)
	})
	return before, after, err
}

func (db *DB) copyTo(ctx context.Context, path string) error {
	if err := db.exec(ctx, fmt.Sprintf("ATTACH %s AS compacted (TYPE duckdb, %s); COPY FROM DATABASE %s TO compacted; CHECKPOINT compacted", literal(path), storageVersion, catalog)); err != nil {
		if strings.Contains(err.Error(), "Violates foreign key") {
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

// sweep removes what killed processes left beside a database. Call it under the write lock, when no other has any.
func sweep(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if end, found := strings.CutPrefix(entry.Name(), filepath.Base(path)); found && scratchEnd.MatchString(end) {
			_ = os.RemoveAll(path + end)
		}
	}
}
