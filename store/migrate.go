package store

import (
	"context"
	"errors"
	"fmt"

	sqlfiles "lexshift/sql"
)

// migrations is a variable so that a test can play an earlier or a later release.
var migrations = sqlfiles.Migrations()

// judgmentsJoined is the format in which a corpus took over its runs' judgments.
const judgmentsJoined = 3

// indexAdded is the format in which the file got its index.
const indexAdded = 3

// upgrade takes the file from an older format to the current one in one transaction, and reports what it did.
func (db *DB) upgrade(ctx context.Context, from int) error {
	var notes []string
	err := db.commit(ctx, func() (err error) {
		if err := db.migrate(ctx, from); err != nil {
			return err
		}
		notes, err = db.joinedJudgmentNotes(ctx, from)
		return err
	})
	if errors.As(err, new(namesInTheWay)) {
		return err
	}
	if err != nil {
		return fmt.Errorf("%s stays at format %d, since the step to format %d failed: %w", db.file.Path, from, len(migrations), err)
	}
	db.file.Report.Note("Upgraded %s from format %d to %d, which an earlier lexshift cannot open.", db.file.Path, from, len(migrations))
	for _, note := range notes {
		db.file.Report.Note("%s", note)
	}
	return nil
}

// migrate takes the file from a format to the current one, within the caller's transaction.
// Format 0 is a file without lexshift's tables. Whatever the user has stored stays as it is.
func (db *DB) migrate(ctx context.Context, from int) error {
	if err := db.checkNames(ctx, from); err != nil {
		return err
	}
	return db.applyMigrations(ctx, from)
}

// applyMigrations is migrate for a file that is known to have no name in the way.
func (db *DB) applyMigrations(ctx context.Context, from int) error {
	if err := db.execEach(ctx, migrations[from:]); err != nil {
		return err
	}
	if err := db.exec(ctx, sqlfiles.Definitions()); err != nil {
		return err
	}
	if 0 < from && from < judgmentsJoined {
		if err := db.summariseAllJudgments(ctx); err != nil {
			return err
		}
	}
	if 0 < from && from < indexAdded {
		if err := db.indexOlderFile(ctx); err != nil {
			return err
		}
	}
	return db.exec(ctx, "DELETE FROM lexshift_format; INSERT INTO lexshift_format VALUES (?)", len(migrations))
}

// summariseAllJudgments works out again what the judgments say of each run, which SQL alone cannot.
func (db *DB) summariseAllJudgments(ctx context.Context) error {
	corpora, err := db.Strings(ctx, "SELECT DISTINCT coalesce(corpus, '') FROM judgments")
	if err != nil {
		return err
	}
	for _, corpus := range corpora {
		if err := db.summariseJoinedJudgments(ctx, corpus); err != nil {
			return err
		}
	}
	return nil
}

// indexOlderFile builds the index in little memory. A very long document may be one huge sentence, and so gets DuckDB's usual limit.
func (db *DB) indexOlderFile(ctx context.Context) error {
	var longest int64
	if err := db.row(ctx, "SELECT coalesce(max(tokens), 0) FROM documents").Scan(&longest); err != nil {
		return err
	}
	if longest > pageTokens {
		return db.completeIndex(ctx)
	}
	return db.within(ctx, indexMemory(db.file.Memory), func() error { return db.completeIndex(ctx) })
}
