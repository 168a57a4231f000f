package store

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	sqlfiles "lexshift/sql"
)

// inChild runs the calling test again in another process, where childFile finds the file. It returns once that has printed "ready".
func inChild(t *testing.T, file File, role string) (kill func()) {
	if testing.Short() {
		t.Skip("starts other processes")
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "CHILD_DATABASE="+file.Path, "CHILD_ROLE="+role)
	_, err := child.StdinPipe()
	check(t, err)
	said, err := child.StdoutPipe()
	check(t, errors.Join(err, child.Start()))
	kill = func() { _, _ = child.Process.Kill(), child.Wait() }
	t.Cleanup(kill)
	lines := bufio.NewReader(said)
	if line, _ := lines.ReadString('\n'); line != "ready\n" {
		rest, _ := io.ReadAll(lines)
		t.Fatalf("the child (%s) says %s%s", role, line, rest)
	}
	return kill
}

// childFile returns what inChild was given. The role is empty in the first process.
func childFile() (file File, role string) {
	return File{Path: os.Getenv("CHILD_DATABASE"), Wait: time.Hour}, os.Getenv("CHILD_ROLE")
}

func readyUntilKilled(*DB) error {
	fmt.Println("ready")
	_, err := io.ReadAll(os.Stdin)
	return err
}

func nothing(*DB) error { return nil }

// firstFormat returns a file of the first release, to which its owner has done what the script says, and the rows that thawed gives.
func firstFormat(t *testing.T, script string) (File, map[string]string) {
	file, contents := thawed(t, 1)
	db, err := sql.Open("duckdb", file.Path)
	check(t, err)
	_, err = db.Exec("SELECT 1; " + script)
	check(t, errors.Join(err, db.Close()))
	file.Wait = time.Hour
	return file, contents
}

// checkWhole demands the released rows, and answers from the current format's columns, views and macros.
func checkWhole(t *testing.T, file File, contents map[string]string, format int) {
	t.Helper()
	readers := Readers{File: file}
	check(t, readers.Read(t.Context(), func(db *DB) error {
		answers := map[string]string{
			"FROM lexshift_format": fmt.Sprint(format),
			"SELECT string_agg(kind, ' ' ORDER BY position) FROM runs": "words usages",
			"SELECT count(*) FROM run_warnings":                        "0",
			"SELECT count(*) > 0 FROM concordance('words', 'Mouse')":   "true",
			"SELECT count(*) > 0 FROM senses":                          "true",
		}
		for _, expected := range []map[string]string{answers, contents} {
			for query, want := range expected {
				if got, err := db.Strings(t.Context(), query); err != nil || !slices.Equal(got, []string{want}) {
					t.Errorf("%s gives %.100q, %v", query, got, err)
				}
			}
		}
		if _, err := db.Script(t.Context(), "CREATE TABLE lost (a INTEGER)"); err == nil {
			t.Error("a reader could write")
		}
		_, err := db.Confined(t.Context(), "FROM concordance('words', 'Mouse')", 1)
		return err
	}))
}

func TestAnOlderFileAnswersWhileAnotherProcessReadsIt(t *testing.T) {
	if file, role := childFile(); role != "" {
		migrations = migrations[:1]
		check(t, file.Use(t.Context(), Read, readyUntilKilled))
		return
	}
	file, contents := firstFormat(t, "CREATE TABLE shifts AS SELECT 'mine' AS a")
	before, err := os.ReadFile(file.Path)
	check(t, err)
	kill := inChild(t, file, "reader")
	checkWhole(t, file, contents, 1)
	if got := ask(t, file, "SELECT a FROM lexshift.shifts"); !slices.Equal(got, []string{"mine"}) {
		t.Errorf("got %v", got)
	}
	if after, err := os.ReadFile(file.Path); err != nil || !bytes.Equal(before, after) {
		t.Error("the file changed", err)
	}
	kill()
	checkWhole(t, file, contents, len(migrations))
}

// notes keeps what it is told.
type notes struct {
	Silent
	text strings.Builder
}

func (n *notes) Note(format string, args ...any) { fmt.Fprintf(&n.text, format+"\n", args...) }

func TestAnUpgradeRenamesTheOwnersTablesAndViewsThatAreInItsWay(t *testing.T) {
	script := `CREATE TABLE "Shifts" (a VARCHAR PRIMARY KEY, b INTEGER); INSERT INTO shifts VALUES ('table', 1); CREATE UNIQUE INDEX by_b ON shifts (b);
		CREATE VIEW ingests AS SELECT 'view' AS a; CREATE TABLE my_ingests AS SELECT 'bystander' AS a;
		CREATE MACRO run_warnings() AS 'macro'; CREATE SCHEMA other; CREATE TABLE other.run_commands AS SELECT 'elsewhere' AS a;
		CREATE INDEX by_method ON runs (method)`
	file, contents := firstFormat(t, script)
	told := &notes{}
	file.Report = told
	check(t, file.Use(t.Context(), Write, nothing))
	checkWhole(t, file, contents, len(migrations))
	got := ask(t, file, `SELECT concat_ws(' ', *COLUMNS(*), run_warnings()) FROM (SELECT a FROM my_shifts), my_my_ingests, my_ingests, other.run_commands`)
	if !slices.Equal(got, []string{"table view bystander elsewhere macro"}) {
		t.Errorf("got %q", got)
	}
	for _, want := range []string{"from format 1 to", "Shifts is now named my_Shifts", "my_Shifts has all its rows", "ingests is now named my_my_ingests"} {
		if strings.Count(told.text.String(), want) != 1 {
			t.Errorf("%q is not once in %s", want, &told.text)
		}
	}
}

func TestAnOlderFileAnswersWhenATableInTheWayCannotBeRenamed(t *testing.T) {
	file, _ := firstFormat(t, "CREATE TABLE shifts (a INTEGER PRIMARY KEY); CREATE TABLE refers (a INTEGER REFERENCES shifts (a))")
	checkWhole(t, file, nil, 1)
	if err := file.Use(t.Context(), Write, nothing); err == nil || !strings.Contains(err.Error(), "needs the name of your table shifts") {
		t.Errorf("got %v", err)
	}
}

func TestAnUpgradeTakesNoneOfAReleasedFormatForTheOwners(t *testing.T) {
	for format := 1; format < len(sqlfiles.Migrations()); format++ {
		file, _ := thawed(t, format)
		db, err := start(t.Context(), file)
		check(t, err)
		check(t, db.attach(t.Context(), true))
		found, err := db.inTheWay(t.Context(), format)
		check(t, errors.Join(err, db.close()))
		if found != nil {
			t.Errorf("sql/released.go must list these for format %d: %v", format, found)
		}
	}
}

func TestAKilledUpgradeLeavesAWholeFile(t *testing.T) {
	if file, role := childFile(); role != "" {
		if role == "half way" {
			migrations = append(migrations, "COPY (SELECT 'ready') TO '/dev/stdout' (HEADER false); SELECT sum(range) FROM range(100_000_000_000)")
		}
		check(t, file.Use(t.Context(), Write, readyUntilKilled))
		return
	}
	for _, role := range []string{"half way", "with half of its log", "before its checkpoint"} {
		file, contents := firstFormat(t, `CREATE TABLE shifts AS SELECT 'indexed' AS a; CREATE INDEX by_a ON shifts (a); CREATE VIEW ingests AS SELECT 'view';
			CREATE TABLE run_warnings (a VARCHAR PRIMARY KEY); INSERT INTO run_warnings VALUES ('keyed')`)
		inChild(t, file, role)()
		if log, err := os.Stat(file.Path + ".wal"); role == "with half of its log" {
			check(t, err)
			check(t, os.Truncate(file.Path+".wal", log.Size()/2))
		}
		checkWhole(t, file, contents, len(migrations))
		check(t, file.Use(t.Context(), Write, nothing))
		if got := ask(t, file, "FROM my_shifts UNION FROM my_ingests UNION FROM my_run_warnings ORDER BY 1"); !slices.Equal(got, []string{"indexed", "keyed", "view"}) {
			t.Errorf("killed %s: got %v", role, got)
		}
	}
}
