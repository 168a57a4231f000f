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

// locate settles the absolute paths of the file and of the folder for what does not fit in memory, unless it has done so before.
func (db *DB) locate(ctx context.Context) (err error) {
	if db.path != "" {
		return nil
	}
	// An absolute path cannot be taken for :memory:, md: or a URL.
	if db.path, err = filepath.Abs(disk.Target(db.file.Path)); err != nil {
		return err
	}
	db.spill = disk.ScratchName(db.path)
	return db.exec(ctx, "SET temp_directory = "+Literal(db.spill))
}

// detachStatement lets go of the file, if that is attached.
const detachStatement = "USE memory; DETACH DATABASE IF EXISTS " + catalog

// attachStatement returns the SQL that attaches the database at an absolute path, in the place of any that is attached.
func attachStatement(path string, readOnly bool) string {
	options := storageVersion
	if readOnly {
		options = "READ_ONLY"
	}
	const statement = detachStatement + "; ATTACH %[2]s AS %[1]s (TYPE duckdb, %[3]s); USE %[1]s"
	return fmt.Sprintf(statement, catalog, Literal(path), options)
}

// attach attaches the file and takes its lock. While another process holds that, it keeps trying for File.Wait.
func (db *DB) attach(ctx context.Context, readOnly bool) error {
	if err := db.locate(ctx); err != nil {
		return err
	}
	db.guardSpill() // replaying a log may need it
	if !readOnly {
		defer stopAsking(db.path)
	}
	began := time.Now()
	told := false
	for {
		err := db.attachOnce(ctx, readOnly)
		if !errors.Is(err, ErrBusy) {
			return err
		}
		if !readOnly {
			askReadersToYield(db.path)
		}
		if time.Since(began) >= db.file.Wait {
			return err
		}
		if !told && time.Since(began) > time.Second {
			db.file.Report.Note("%s. Waiting up to %v (see --wait).", err, db.file.Wait)
			told = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// attachOnce is attach without waiting. The error is an ErrBusy if another process holds the file.
func (db *DB) attachOnce(ctx context.Context, readOnly bool) error {
	if err := db.mendTornBlocks(ctx, readOnly); err != nil {
		return err
	}
	before, errBefore := os.Stat(db.path)
	if err := db.exec(ctx, attachStatement(db.path, readOnly)); err != nil {
		return db.notAttached(err)
	}
	after, _ := os.Stat(db.path)
	if errBefore == nil && !os.SameFile(before, after) { // compact has just put another file in its place
		return db.attachOnce(ctx, readOnly)
	}
	db.writing = !readOnly
	db.guardSideFiles()
	return nil
}

// lockHolder finds the program and the process that hold a file, in DuckDB's refusal to attach it.
var lockHolder = regexp.MustCompile(`(?:held|open) in\s+(.*?\(PID \d+\))`)

// notAttached words DuckDB's refusal to attach the file.
func (db *DB) notAttached(refusal error) error {
	if strings.Contains(refusal.Error(), "not a valid DuckDB database file") {
		return db.foreign()
	}
	if strings.Contains(refusal.Error(), "created with a newer version of DuckDB") {
		return fmt.Errorf("%s was begun by a newer DuckDB than lexshift has, and is untouched; save its table as a Parquet file, "+
			"or begin the database with config={'storage_compatibility_version': 'v1.1.3'}", db.file.Path)
	}
	if damage := db.file.damage(refusal); damage != nil {
		return damage
	}
	if cause := unlessHeld(refusal, db.path); cause != nil {
		return fmt.Errorf("%s %w", db.file.Path, cause)
	}
	return db.busy(refusal)
}

// busy returns the ErrBusy for DuckDB's refusal to attach a file that is held.
func (db *DB) busy(refusal error) error {
	holder := "another process"
	if match := lockHolder.FindStringSubmatch(refusal.Error()); match != nil {
		holder = match[1]
	}
	return fmt.Errorf("%s %w by %s; let it finish, or close the connection there (in a notebook: con.close())",
		db.file.Path, ErrBusy, holder)
}
