package store

import (
	"errors"
	"slices"
	"testing"

	sqlfiles "lexshift/sql"
)

// entriesOf returns what a file's catalog holds, without upgrading the file.
func entriesOf(t *testing.T, file File) []catalogEntry {
	db, err := start(t.Context(), file)
	check(t, err)
	check(t, db.attach(t.Context(), true))
	entries, err := db.catalogEntries(t.Context())
	check(t, errors.Join(err, db.close()))
	return entries
}

func TestTheListsOfEachFormatAreThoseOfItsCatalog(t *testing.T) {
	t.Parallel()
	if len(sqlfiles.Formats) != len(migrations) {
		t.Fatal("sql/schema.go needs an element of Formats for each migration")
	}
	for format := 1; format <= len(migrations); format++ {
		file := empty(t)
		if format < len(migrations) {
			file, _ = thawed(t, format)
		}
		listed := allOf(sqlfiles.Formats[:format])
		unseen := map[string][]string{"table": listed.Tables, "view": listed.Views, "macro": listed.Macros}
		for _, entry := range entriesOf(t, file) {
			at := slices.Index(unseen[entry.Kind], entry.Name)
			if at < 0 {
				t.Errorf("sql/schema.go must list the %s %s for format %d", entry.Kind, entry.Name, format)
				continue
			}
			unseen[entry.Kind] = slices.Delete(unseen[entry.Kind], at, at+1)
			if format < len(migrations) && entry.Kind != "table" && !slices.Contains(listed.Comments, entry.Comment) {
				t.Errorf("sql/schema.go must list the comment %q, of %s, for format %d", entry.Comment, entry.Name, format)
			}
		}
		for kind, names := range unseen {
			if len(names) > 0 {
				t.Errorf("sql/schema.go lists for format %d what is no %s there: %v", format, kind, names)
			}
		}
	}
}

func TestEverythingStoredHasAComment(t *testing.T) {
	t.Parallel()
	missing := ask(t, empty(t), `SELECT name FROM (
		SELECT table_name AS name, database_name, comment FROM duckdb_tables()
		UNION ALL SELECT view_name, database_name, comment FROM duckdb_views()
		UNION ALL SELECT table_name || '.' || column_name, database_name, comment
			FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
		UNION ALL SELECT function_name, database_name, comment FROM duckdb_functions()
	) WHERE database_name = 'lexshift' AND comment IS NULL`)
	if missing != nil {
		t.Error("no comment on", missing)
	}
}

func TestRunTablesAreAllThatHaveARun(t *testing.T) {
	t.Parallel()
	tables := ask(t, empty(t), `SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
		WHERE column_name = 'run' AND table_name NOT IN ('judged_uses', 'judgments') ORDER BY 1`)
	if !slices.Equal(tables, slices.Sorted(slices.Values(sqlfiles.RunTables()))) {
		t.Errorf("the tables with a run are %v, and sql/schema.go lists %v", tables, sqlfiles.RunTables())
	}
}

func TestDroppingARunLeavesTheUsersTablesAlone(t *testing.T) {
	t.Parallel()
	file := upgraded(t, releasedFormats)
	check(t, file.Use(t.Context(), Write, func(db *DB) error {
		check(t, db.exec(t.Context(), "CREATE TABLE mine AS SELECT 'words' AS run"))
		_, err := db.Drop(t.Context(), Removal{Runs: []string{"words"}})
		wantAnswers(t, db, map[string]string{"FROM mine": "words", "SELECT DISTINCT run FROM changes": "uses"})
		return err
	}))
}
