package store

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"lexshift/internal/period"
	"lexshift/internal/progress"
	sqlfiles "lexshift/sql"
)

// TestMain doubles as a notebook: another process that holds a database until its input ends.
func TestMain(m *testing.M) {
	if path := os.Getenv("HOLD_DATABASE"); path != "" {
		err := File{Path: path}.Use(context.Background(), Read, func(*DB) error {
			fmt.Println("holding")
			_, err := io.ReadAll(os.Stdin)
			return err
		})
		if err != nil {
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFile(t *testing.T) File {
	return File{Path: filepath.Join(t.TempDir(), "test.duckdb")}
}

// ingested returns a database with one document.
func ingested(t *testing.T) File { return ingestedText(t, "One sentence.") }

func ingestedText(t *testing.T, content string) File {
	file, text := newFile(t), filepath.Join(t.TempDir(), "1900.txt")
	check(t, os.WriteFile(text, []byte(content), 0o644))
	_, err := file.Ingest(t.Context(), Texts{Paths: []string{text}})
	check(t, err)
	return file
}

func ask(t *testing.T, file File, query string) (values []string) {
	t.Helper()
	check(t, file.Use(t.Context(), Read, func(db *DB) (err error) {
		values, err = db.Strings(t.Context(), query)
		return err
	}))
	return values
}

func TestASentenceLargerThanTheUsualMemoryIsStoredOnce(t *testing.T) {
	defer func(usual int64) { leastMemory = usual }(leastMemory)
	leastMemory = 4e6
	file := ingestedText(t, strings.Repeat("word,", 1_000_000)) // which has no space to be cut at
	if got := ask(t, file, "SELECT concat_ws(' ', d.tokens, length(s.tokens)) FROM documents d JOIN sentences s USING (doc_id)"); !slices.Equal(got, []string{"1000000 4999999"}) {
		t.Errorf("got %v", got)
	}
}

func TestAnOlderFileIsMigratedWholeOrNotAtAll(t *testing.T) {
	file, released := ingested(t), migrations
	defer func() { migrations = released }()

	migrations = append(slices.Clone(released), "CREATE TABLE later AS SELECT text FROM sentences", "SELECT error('broken')")
	if err := file.Use(t.Context(), Read, func(*DB) error { return nil }); err == nil || !strings.Contains(err.Error(), "stays at format") {
		t.Fatalf("got %v", err)
	}
	migrations = released
	if got := ask(t, file, "SELECT table_name FROM duckdb_tables() WHERE table_name = 'later'"); got != nil {
		t.Fatal("half of the migration stayed")
	}

	migrations = append(slices.Clone(released), "CREATE TABLE later AS SELECT text FROM sentences")
	want := fmt.Sprint(len(migrations), "One sentence.")
	if got := ask(t, file, "SELECT version || text FROM lexshift_format, later"); !slices.Equal(got, []string{want}) {
		t.Errorf("got %v", got)
	}
}

func TestSomeoneElsesDatabaseIsUntouched(t *testing.T) {
	file := newFile(t)
	other, err := sql.Open("duckdb", file.Path)
	check(t, err)
	_, err = other.Exec("CREATE TABLE documents AS SELECT 1 AS mine")
	check(t, errors.Join(err, other.Close()))
	before, err := os.ReadFile(file.Path)
	check(t, err)
	for _, mode := range []Mode{Read, Write, Create} {
		if err := file.Use(t.Context(), mode, func(*DB) error { return nil }); err == nil || !strings.Contains(err.Error(), "not a lexshift database") {
			t.Errorf("mode %d: %v", mode, err)
		}
	}
	if after, err := os.ReadFile(file.Path); err != nil || !bytes.Equal(before, after) {
		t.Error("the file changed", err)
	}
}

func TestEverythingStoredHasAComment(t *testing.T) {
	if missing := ask(t, ingested(t), `SELECT name FROM (
		SELECT table_name AS name, database_name, comment FROM duckdb_tables()
		UNION ALL SELECT view_name, database_name, comment FROM duckdb_views()
		UNION ALL SELECT table_name || '.' || column_name, database_name, comment FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
		UNION ALL SELECT function_name, database_name, comment FROM duckdb_functions()
	) WHERE database_name = 'lexshift' AND comment IS NULL`); missing != nil {
		t.Error("no comment on", missing)
	}
}

func TestDropKnowsEveryTableOfARun(t *testing.T) {
	tables := ask(t, ingested(t), "SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid) "+
		"WHERE column_name = 'run' AND table_name NOT IN ('judged_uses', 'judgments') ORDER BY 1")
	if !slices.Equal(tables, slices.Sorted(slices.Values(sqlfiles.RunTables()))) {
		t.Errorf("the tables with a run are %v, and drop clears %v", tables, sqlfiles.RunTables())
	}
}

func TestARunWhoseDocumentsHaveGoneStoresNothing(t *testing.T) {
	file := ingested(t)
	err := file.Use(t.Context(), Write, func(db *DB) error {
		_, err := db.SaveRun(t.Context(), Run{Corpus: "main", Method: "m", Documents: []Document{{ID: 1}, {ID: 2}},
			Periods: []Period{{Period: period.Period{Name: "a", Documents: []int{0}}}, {Period: period.Period{Name: "b", Documents: []int{1}}}}})
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "replaced or dropped during the training") {
		t.Errorf("got %v", err)
	}
	if left := ask(t, file, "SELECT run FROM runs UNION ALL SELECT run FROM periods UNION ALL SELECT run FROM period_documents"); left != nil {
		t.Errorf("rows left: %v", left)
	}
}

// onNote calls a function at every note.
type onNote struct {
	progress.Silent
	do func()
}

func (o onNote) Note(string, ...any) { o.do() }

func TestAWriterNamesTheHolderAndWaitsForIt(t *testing.T) {
	file := ingested(t)
	notebook := exec.Command(os.Args[0])
	notebook.Env = append(os.Environ(), "HOLD_DATABASE="+file.Path)
	input, err := notebook.StdinPipe()
	check(t, err)
	said, err := notebook.StdoutPipe()
	check(t, errors.Join(err, notebook.Start()))
	_, err = bufio.NewReader(said).ReadString('\n')
	check(t, err)

	check(t, file.Use(t.Context(), Read, nothing))
	holder := fmt.Sprintf("(PID %d)", notebook.Process.Pid)
	if runtime.GOOS == "windows" { // where not every system tells which it is
		holder = "is in use by"
	}
	if err := file.Use(t.Context(), Write, nothing); err == nil || !strings.Contains(err.Error(), holder) {
		t.Errorf("got %v", err)
	}
	file.Wait, file.Report = time.Hour, onNote{do: func() { _ = input.Close() }}
	check(t, file.Use(t.Context(), Write, nothing))
	check(t, notebook.Wait())
}
