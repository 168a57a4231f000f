package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"lexshift/internal/disk"
)

// overlay is the catalog that makes a file of an older format look current to a reader. It has the tables that later
// formats add, a migrated copy of those that they change, and all views and macros. It is searched before the file.
const overlay = "lexshift_overlay"

// searchPath returns the statement that lets a connection find the tables by their bare names.
func (db *DB) searchPath() string {
	if db.overlaid {
		return fmt.Sprintf("SET search_path = '%s.main,%s.main'", overlay, catalog)
	}
	return "USE " + catalog
}

// openOlder lets a file that has to stay at an older format be read through an overlay.
func (db *DB) openOlder(ctx context.Context, version int) error {
	if err := db.attachOverlay(ctx, version); err != nil {
		return db.notUpgraded(version, err)
	}
	hidden, err := db.inTheWay(ctx, version)
	for _, object := range hidden {
		db.file.Report.Note("lexshift now uses the name %s. Until %s can be upgraded, your own is %s.%[1]s.", object.name, db.file.Path, catalog)
	}
	return err
}

var changedTable = regexp.MustCompile(`(?:ALTER TABLE|UPDATE|INSERT INTO|DELETE FROM|COMMENT ON TABLE|COMMENT ON COLUMN) (\w+)`)

// attachOverlay builds the overlay in a temporary file. One in memory could not be made read-only, and would accept writes and lose them.
func (db *DB) attachOverlay(ctx context.Context, from int) (err error) {
	folder, err := os.MkdirTemp("", "lexshift")
	if err != nil {
		return err
	}
	// DuckDB keeps the file open, so it needs no name for long. Where it must keep that, closing the database removes it.
	if db.overlayFolder = folder; disk.ReplacesOpenFiles {
		defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	}
	db.overlaid = true
	attach := fmt.Sprintf("ATTACH %s AS %s", literal(filepath.Join(folder, "overlay.duckdb")), overlay)
	var copies []string
	for _, table := range tablesNamed(changedTable, migrations[from:]) {
		if slices.Contains(tablesNamed(createdTable, migrations[:from]), table) {
			copies = append(copies, fmt.Sprintf("CREATE TABLE %s AS FROM %s.%[1]s", table, catalog))
		}
	}
	if err := db.execEach(ctx, []string{attach, db.searchPath()}); err != nil {
		return err
	}
	if err := db.Transaction(ctx, func() error {
		if err := db.execEach(ctx, copies); err != nil {
			return err
		}
		return db.applyMigrations(ctx, from)
	}); err != nil {
		return err
	}
	return db.execEach(ctx, []string{"USE memory", "DETACH " + overlay, attach + " (READ_ONLY)", db.searchPath()})
}
