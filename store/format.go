package store

import (
	"context"
	"fmt"
)

// attachAndCheck attaches the file and returns its format. That is 0 for a file without lexshift's tables, if the mode accepts
// the file. A file from a newer lexshift, and any other that is no lexshift database, is an error.
func (db *DB) attachAndCheck(ctx context.Context, readOnly bool, mode Mode) (format int, err error) {
	if err := db.attach(ctx, readOnly); err != nil {
		return 0, err
	}
	if err := db.checkWhole(ctx, mode); err != nil {
		return 0, err
	}
	// The usual file answers this at once. Only if it does not is the catalog asked for the reason, which takes far longer.
	const formatQuery = "SELECT coalesce(max(try_cast(version AS INTEGER)), 0) FROM " + catalog + ".main.lexshift_format"
	if err := db.row(ctx, formatQuery).Scan(&format); err != nil {
		return 0, db.withoutFormat(ctx, mode, err)
	}
	if format < 1 {
		return 0, db.foreign()
	}
	if format > len(migrations) {
		const refusal = "%s has format %d, from a newer lexshift than this one, which reads up to format %d; " +
			"upgrade lexshift. The file is untouched"
		return 0, fmt.Errorf(refusal, db.file.Path, format, len(migrations))
	}
	return format, nil
}

// withoutFormat is for a file whose format could not be read, for the given cause. It returns nil if the mode accepts the file.
func (db *DB) withoutFormat(ctx context.Context, mode Mode, cause error) error {
	var isEmpty, hasFormat bool
	err := db.row(ctx, `
		SELECT count(*) = 0, count(*) FILTER (schema_name = 'main' AND table_name = 'lexshift_format' AND column_name = 'version') > 0
		FROM duckdb_columns() WHERE database_name = ?`, catalog).Scan(&isEmpty, &hasFormat)
	switch {
	case err != nil:
		return err
	case hasFormat:
		return fmt.Errorf("%s cannot be read: %w", db.file.Path, cause)
	case mode == Adopt, mode == Create && isEmpty:
		return nil
	}
	return db.foreign()
}

func (db *DB) foreign() error {
	return fmt.Errorf("%s is not a lexshift database, and is untouched; "+
		"the first argument names a database that lexshift made, or a new file such as corpus.duckdb", db.file.Path)
}
