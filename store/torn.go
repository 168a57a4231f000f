package store

import (
	"context"
	"errors"
	"fmt"
	"os"

	"lexshift/internal/duckfile"
)

// A checkpoint that is cut short can tear a block, as package duckfile explains. Its bytes do not tell that from real damage,
// so the log has to. A writer checks those blocks before it makes the log, and has a log beside the file during every checkpoint,
// if only an empty one. A mismatch beside a log is therefore mended, and any other is damage. What this cannot see is damage
// that strikes those few blocks while a log lies there, as when the two files are badly copied. The user is told of each mending.

// wasLeftWriting reports whether there is a log, even an empty one. Unless a writer holds the file, its last one did not end well.
func (f File) wasLeftWriting() bool {
	_, err := os.Stat(f.logPath())
	return err == nil
}

// mendTornBlocks is for a file that is about to be attached. The error is an ErrBusy if a writer holds the file.
func (db *DB) mendTornBlocks(ctx context.Context, readOnly bool) error {
	if readOnly && !db.file.wasLeftWriting() {
		return nil
	}
	// Closing the file below would drop the lock of an attached one.
	if err := db.exec(ctx, detachStatement); err != nil {
		return err
	}
	file, err := openLocked(db.path)
	if errors.Is(err, ErrBusy) {
		// Only DuckDB's refusal names the holder.
		if refusal := db.exec(ctx, attachStatement(db.path, true)); refusal != nil {
			return db.busy(refusal)
		}
		return db.mendTornBlocks(ctx, readOnly) // the holder has just gone
	} else if err != nil {
		return nil // DuckDB will say why
	}
	defer func() { _ = file.Close() }()
	mismatches := duckfile.Mismatches(file)
	if len(mismatches) == 0 {
		return nil
	}
	if !db.file.wasLeftWriting() {
		return fmt.Errorf("%s %w", db.file.Path, errCorrupt)
	}
	if db.file.KeepFormat || isReadOnly(db.path) {
		return fmt.Errorf("%s must be mended after a write that was cut short, and may not be changed now. Nothing is lost: "+
			"keep %s beside it, and run lexshift info %[1]s as a user who may write it", db.file.Path, db.file.logPath())
	}
	if err := reseal(db.path, mismatches); err != nil {
		return fmt.Errorf("%s could not be mended after a write that was cut short: %w", db.file.Path, err)
	}
	db.file.Report.Note("The last write to %s was cut short, and what it left half written is now mended. "+
		"If this file is a copy, which was made during that write or may not be whole, copy it again.", db.file.Path)
	return nil
}

// reseal needs only a reader's lock, since two processes that mend a file at once write the same bytes.
func reseal(path string, torn []duckfile.Mismatch) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	for _, block := range torn {
		if err := block.Reseal(file); err != nil {
			return err
		}
	}
	return file.Sync()
}
