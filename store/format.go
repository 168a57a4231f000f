package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	sqlfiles "lexshift/sql"
)

// migrations is a variable so that a test can play a later release.
var migrations = sqlfiles.Migrations()

// open attaches the file at the current format. It is first examined read-only,
// so that one which is refused stays untouched.
func (db *DB) open(ctx context.Context, mode Mode) error {
	version, err := db.attachAndCheck(ctx, true, mode)
	if err != nil {
		return err
	}
	if mode != Read {
		return db.openToWrite(ctx, mode)
	}
	if version < len(migrations) || db.file.hasLog() { // no writer has the file now, so a log is left over
		if version, err = db.reopenUpToDate(ctx); err != nil {
			return err
		}
	}
	if version < len(migrations) {
		return db.openOlder(ctx, version)
	}
	return nil
}

// reopenUpToDate is for a reader. It upgrades the file and moves a log into it, if it can do so at once, and returns the format that
// the file then has. One that is read-only, open in another process or on a full disk stays as it is.
func (db *DB) reopenUpToDate(ctx context.Context) (version int, err error) {
	if err := db.exec(ctx, "USE memory; DETACH "+catalog); err != nil {
		return 0, err
	}
	// The attempt has its own instance, since a failed write can leave one unusable.
	impatient := db.file
	impatient.Wait = 0
	writer, err := start(ctx, impatient)
	if err != nil {
		return 0, err
	}
	if writer.openToWrite(ctx, Write) == nil {
		_ = writer.finish(ctx) // the next command that writes reports a failure
	}
	_ = writer.close()
	version, err = db.attachAndCheck(ctx, true, Read)
	if err == nil && db.file.hasLog() {
		db.file.Report.Note("The latest changes are only in %s, and a copy of %s alone lacks them. "+
			"Keep the two together until a command has the room and the right to move them in.", db.file.logPath(), db.file.Path)
	}
	return version, err
}

// openToWrite takes the write lock and upgrades an older file. It asks for the format again, since another process may have come between.
func (db *DB) openToWrite(ctx context.Context, mode Mode) error {
	version, err := db.attachAndCheck(ctx, false, mode)
	if db.unadopted = mode == Adopt && version == 0; err != nil || version == len(migrations) || db.unadopted {
		return err
	}
	return db.migrate(ctx, version)
}

// attachAndCheck returns the file's format version, which is 0 for a database with nothing in it.
func (db *DB) attachAndCheck(ctx context.Context, readOnly bool, mode Mode) (version int, err error) {
	if err := db.attach(ctx, readOnly); err != nil {
		return 0, err
	}
	var columns, markers int
	err = db.row(ctx, `SELECT count(*), count(*) FILTER (schema_name = 'main' AND table_name = 'lexshift_format' AND column_name = 'version')
		FROM duckdb_columns() WHERE database_name = ?`, catalog).Scan(&columns, &markers)
	if err != nil || columns == 0 && mode == Create || markers == 0 && mode == Adopt {
		return 0, err
	}
	if markers > 0 {
		if err := db.row(ctx, "SELECT coalesce(max(try_cast(version AS INTEGER)), 0) FROM lexshift_format").Scan(&version); err != nil {
			return 0, fmt.Errorf("%s cannot be read: %w", db.file.Path, err)
		}
	}
	if version < 1 {
		return 0, db.foreign()
	}
	if version > len(migrations) {
		return 0, fmt.Errorf("%s has format %d, from a newer lexshift than this one, which reads up to format %d; upgrade lexshift. The file is untouched",
			db.file.Path, version, len(migrations))
	}
	return version, nil
}

func (db *DB) foreign() error {
	return fmt.Errorf("%s is not a lexshift database, and is untouched; the first argument names a database that lexshift made, or a new file such as corpus.duckdb", db.file.Path)
}

// adopt adds lexshift's tables to a file that has only its owner's, within the caller's transaction. It replaces nothing.
func (db *DB) adopt(ctx context.Context) error {
	if !db.unadopted {
		return nil
	}
	script := strings.Join(migrations, "\n") + strings.ReplaceAll(sqlfiles.Definitions(), "CREATE OR REPLACE", "CREATE")
	err := db.exec(ctx, script+"INSERT INTO lexshift_format VALUES (?)", len(migrations))
	if refusal, found := errors.AsType[*duckdb.Error](err); found && refusal.Type == duckdb.ErrorTypeCatalog {
		return fmt.Errorf("%s uses a name that lexshift needs (%w); rename that there, and try again. The file is untouched", db.file.Path, err)
	}
	db.unadopted = err != nil
	return err
}
