package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"lexshift/internal/disk"
)

// catalog is the name under which the file is attached.
const catalog = "lexshift"

// storageVersion lets every DuckDB from 1.1 open the file.
const storageVersion = "STORAGE_VERSION 'v1.0.0'"

// ErrBusy says that another process held the file for longer than File.Wait.
var ErrBusy = errors.New("is in use")

var lockHolder = regexp.MustCompile(`(?:held|open) in\s+(.*?\(PID \d+\))`)

func (db *DB) attach(ctx context.Context, readOnly bool) error {
	// An absolute path cannot be taken for :memory:, md: or a URL.
	path, err := filepath.Abs(disk.Target(db.file.Path))
	if err != nil {
		return err
	}
	if db.spill == "" {
		db.path, db.spill = path, disk.ScratchName(path)
		if err := db.exec(ctx, "SET temp_directory = "+literal(db.spill)); err != nil {
			return err
		}
	}
	db.guardSpill() // replaying a log may need it
	options := storageVersion
	if readOnly {
		options = "READ_ONLY"
	}
	statement := fmt.Sprintf("USE memory; DETACH DATABASE IF EXISTS %[1]s; ATTACH %[2]s AS %[1]s (TYPE duckdb, %[3]s); USE %[1]s", catalog, literal(path), options)
	if !readOnly {
		defer stopAsking(path)
	}
	for began, told := time.Now(), false; ; {
		before, absent := os.Stat(path)
		err := db.exec(ctx, statement)
		after, _ := os.Stat(path)
		switch {
		case err == nil && absent == nil && !os.SameFile(before, after): // compact has just replaced it
			continue
		case err == nil:
			db.writing = !readOnly
			db.guardSideFiles()
			return nil
		case strings.Contains(err.Error(), "not a valid DuckDB database file"):
			return db.foreign()
		}
		if cause := unlessHeld(err, path); cause != nil {
			return fmt.Errorf("%s %w", db.file.Path, cause)
		}
		if !readOnly {
			askReadersToYield(path)
		}
		holder := "another process"
		if match := lockHolder.FindStringSubmatch(err.Error()); match != nil {
			holder = match[1]
		}
		busy := fmt.Errorf("%s %w by %s; let it finish, or close the connection there (in a notebook: con.close())", db.file.Path, ErrBusy, holder)
		if time.Since(began) >= db.file.Wait {
			return busy
		}
		if !told && time.Since(began) > time.Second {
			db.file.Report.Note("%s. Waiting up to %v (see --wait).", busy, db.file.Wait)
			told = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}
