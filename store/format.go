package store

import (
	"context"
	"fmt"
	"strings"

	sqlfiles "lexshift/sql"
)

// migrations is a variable so that a test can play a later release.
var migrations = sqlfiles.Migrations()

// open attaches the file at the current format. It is first examined read-only,
// so that one which is refused stays untouched.
func (db *DB) open(ctx context.Context, mode Mode) error {
	version, err := db.attachAndCheck(ctx, true, mode)
	if err != nil || mode == Read && version == len(migrations) {
		return err
	}
	// Asked again under the write lock: another process may have come between.
	version, err = db.attachAndCheck(ctx, false, mode)
	if db.unadopted = mode == Adopt && version == 0; err == nil && version < len(migrations) && !db.unadopted {
		err = db.migrate(ctx, version)
	}
	if err == nil && mode == Read {
		err = db.attach(ctx, true)
	}
	return err
}

// attachAndCheck returns the file's format version, which is 0 for a database with nothing in it.
func (db *DB) attachAndCheck(ctx context.Context, readOnly bool, mode Mode) (version int, err error) {
	if err := db.attach(ctx, readOnly); err != nil {
		return 0, err
	}
	var tables, markers int
	err = db.row(ctx, `SELECT count(*), count(*) FILTER (table_name = 'lexshift_format')
		FROM information_schema.tables WHERE table_catalog = ?`, catalog).Scan(&tables, &markers)
	if err != nil || tables == 0 && mode == Create || markers == 0 && mode == Adopt {
		return 0, err
	}
	if markers == 0 || db.row(ctx, "SELECT version FROM lexshift_format").Scan(&version) != nil || version < 1 {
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

func (db *DB) migrate(ctx context.Context, from int) error {
	return db.transaction(ctx, func() error {
		for version := from; version < len(migrations); version++ {
			if err := db.exec(ctx, migrations[version]); err != nil {
				return fmt.Errorf("%s stays at format %d, since the step to format %d failed: %w", db.file.Path, from, version+1, err)
			}
		}
		if err := db.exec(ctx, sqlfiles.Definitions()); err != nil {
			return err
		}
		return db.exec(ctx, "DELETE FROM lexshift_format; INSERT INTO lexshift_format VALUES (?)", len(migrations))
	})
}

// adopt adds lexshift's tables to a file that has only its owner's, within the caller's transaction. It replaces nothing.
func (db *DB) adopt(ctx context.Context) error {
	if !db.unadopted {
		return nil
	}
	script := strings.Join(migrations, "\n") + strings.ReplaceAll(sqlfiles.Definitions(), "CREATE OR REPLACE", "CREATE")
	if err := db.exec(ctx, script+"INSERT INTO lexshift_format VALUES (?)", len(migrations)); err != nil {
		return fmt.Errorf("%s uses a name that lexshift needs (%w); rename that there, and try again. The file is untouched", db.file.Path, err)
	}
	db.unadopted = false
	return nil
}
