package store

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	sqlfiles "lexshift/sql"
)

// migrate takes the file from a format to the current one in one transaction, and reports what it did. Format 0 is an empty file.
func (db *DB) migrate(ctx context.Context, from int) error {
	var notes []string
	err := db.commit(ctx, func() (err error) {
		if notes, err = db.freeNames(ctx, from); err != nil {
			return err
		}
		if err := db.applyMigrations(ctx, from); err != nil {
			return err
		}
		joined, err := db.joinedJudgmentNotes(ctx, from)
		if err != nil {
			return err
		}
		notes = append(notes, joined...)
		return db.exec(ctx, "DELETE FROM lexshift_format; INSERT INTO lexshift_format VALUES (?)", len(migrations))
	})
	if from == 0 {
		return err
	} else if err != nil {
		return db.notUpgraded(from, err)
	}
	db.file.Report.Note("Upgraded %s from format %d to %d, which an earlier lexshift cannot open.", db.file.Path, from, len(migrations))
	for _, note := range notes {
		db.file.Report.Note("%s", note)
	}
	return nil
}

func (db *DB) notUpgraded(from int, cause error) error {
	return fmt.Errorf("%s stays at format %d, since the step to format %d failed: %w", db.file.Path, from, len(migrations), cause)
}

// judgmentsJoined is the format in which a corpus took over its runs' judgments.
const judgmentsJoined = 3

// applyMigrations runs the scripts that follow a format, defines the views and macros, and works out what SQL alone cannot.
func (db *DB) applyMigrations(ctx context.Context, from int) error {
	err := db.execEach(ctx, append(slices.Clone(migrations[from:]), sqlfiles.Definitions()))
	if err != nil || from == 0 || from >= judgmentsJoined {
		return err
	}
	corpora, err := db.Strings(ctx, "SELECT DISTINCT coalesce(corpus, '') FROM judgments")
	for _, corpus := range corpora {
		if err := db.summariseJoinedJudgments(ctx, corpus); err != nil {
			return err
		}
	}
	return err
}

var createdTable = regexp.MustCompile(`CREATE TABLE (\w+)`)

// tablesNamed returns, once each, the names that a pattern's first group finds in scripts.
func tablesNamed(pattern *regexp.Regexp, scripts []string) (names []string) {
	for _, match := range pattern.FindAllStringSubmatch(strings.Join(scripts, "\n"), -1) {
		if !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

// ownObject is a TABLE, VIEW or MACRO that the file's owner made.
type ownObject struct{ kind, name string }

// inTheWay returns the owner's objects, in a file of the given format, whose names the current format needs.
func (db *DB) inTheWay(ctx context.Context, from int) (found []ownObject, err error) {
	if from == 0 {
		return nil, nil
	}
	tables := tablesNamed(createdTable, migrations[from:])
	var defined []string
	if from < len(sqlfiles.Migrations()) {
		defined = sqlfiles.DefinedSince(from)
	}
	var object ownObject
	err = db.each(ctx, `SELECT DISTINCT kind, name FROM (
		SELECT 'TABLE' AS kind, table_name AS name, database_name, schema_name FROM duckdb_tables()
		UNION ALL SELECT 'VIEW', view_name, database_name, schema_name FROM duckdb_views()
		UNION ALL SELECT 'MACRO', function_name, database_name, schema_name FROM duckdb_functions()
	) WHERE database_name = ? AND schema_name = 'main'
		AND (lower(name) IN string_split(?, ' ') OR kind <> 'MACRO' AND lower(name) IN string_split(?, ' ')) ORDER BY name`,
		[]any{catalog, strings.Join(defined, " "), strings.Join(tables, " ")}, []any{&object.kind, &object.name}, func() error {
			found = append(found, object)
			return nil
		})
	return found, err
}

// freeNames renames the owner's tables and views that are in the way: shifts becomes my_shifts, or my_my_shifts if that is
// taken. It returns what to tell the owner. DuckDB cannot rename a macro, so one of those is an error.
func (db *DB) freeNames(ctx context.Context, from int) (notes []string, err error) {
	objects, err := db.inTheWay(ctx, from)
	if err != nil {
		return nil, err
	}
	taken, err := db.Strings(ctx, "SELECT lower(table_name) FROM information_schema.tables")
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		if object.kind == "MACRO" {
			return nil, fmt.Errorf("lexshift needs the name of your macro %s; define it under another name and drop it, in a DuckDB client", object.name)
		}
		name := "my_" + object.name
		for slices.Contains(taken, strings.ToLower(name)) {
			name = "my_" + name
		}
		copied, err := db.rename(ctx, object, name)
		if err != nil {
			return nil, fmt.Errorf("lexshift needs the name of your %s %s; give it another in a DuckDB client (%w)", strings.ToLower(object.kind), object.name, err)
		}
		notes = append(notes, fmt.Sprintf("Your own %s is now named %s, since lexshift needs that name. Change your queries, views and macros that use it.", object.name, name))
		if copied {
			notes = append(notes, name+" has all its rows, but DuckDB could not move its indexes, constraints and defaults; make them again if you need them.")
		}
	}
	return notes, nil
}

// rename gives a table or view another name. DuckDB renames no table that has an index of CREATE INDEX, and crashes
// if one transaction both drops the index and renames the table, so the rows of such a table are copied.
func (db *DB) rename(ctx context.Context, object ownObject, to string) (copied bool, err error) {
	err = db.row(ctx, "SELECT count(*) > 0 FROM duckdb_indexes() WHERE database_name = ? AND schema_name = 'main' AND table_name = ?", catalog, object.name).Scan(&copied)
	if err != nil {
		return false, err
	}
	if copied {
		return true, db.exec(ctx, fmt.Sprintf("CREATE TABLE %s AS FROM %s; DROP TABLE %[2]s", identifier(to), identifier(object.name)))
	}
	return false, db.exec(ctx, fmt.Sprintf("ALTER %s %s RENAME TO %s", object.kind, identifier(object.name), identifier(to)))
}
