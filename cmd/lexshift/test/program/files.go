package program

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	_ "github.com/duckdb/duckdb-go/v2" // the driver for ReleasedDatabase
)

// WriteFile writes a text to a file of this name in a new folder, and returns its path.
func WriteFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Check(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// Root returns the folder of the module, in which the test's own folder lies.
func Root(t *testing.T) string {
	t.Helper()
	folder, err := os.Getwd()
	Check(t, err)
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Dir(folder)
	}
	t.Fatal("the test's folder is in no module")
	return ""
}

// ReadSource returns the text of a file of the module, such as go.mod.
func ReadSource(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(Root(t), name))
	Check(t, err)
	return string(text)
}

// ReleasedDump returns the SQL that makes, of an empty DuckDB file, a database as a release wrote it. It has the runs words and uses.
func ReleasedDump(t *testing.T, format int) string {
	t.Helper()
	dump := ReadSource(t, fmt.Sprintf("store/testdata/format%d.sql", format))
	return "BEGIN;\n" + dump + ";\nCOMMIT;\n"
}

// ReleasedDatabase returns the path of a new file that holds ReleasedDump.
func ReleasedDatabase(t *testing.T, format int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "old.duckdb")
	db, err := sql.Open("duckdb", path)
	Check(t, err)
	_, err = db.ExecContext(t.Context(), ReleasedDump(t, format))
	Check(t, errors.Join(err, db.Close()))
	return path
}
