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
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError demands an error that says all of some things.
func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func nothing(*DB) error { return nil }

func newFile(t *testing.T) File {
	return File{Path: filepath.Join(t.TempDir(), "test.duckdb")}
}

// builtOnce is a database that many tests need, since copying one is far quicker than building it again.
type builtOnce struct {
	once    sync.Once
	content []byte
}

// fixtures has a *builtOnce for each name.
var fixtures sync.Map

// fixture returns a copy of the database of a name. It calls build only the first time.
func fixture(t *testing.T, name string, build func() File) File {
	stored, _ := fixtures.LoadOrStore(name, &builtOnce{})
	built := stored.(*builtOnce)
	built.once.Do(func() { built.content = bytesOf(t, build()) })
	if built.content == nil {
		t.Fatalf("another test failed to build the database %q", name)
	}
	file := newFile(t)
	check(t, os.WriteFile(file.Path, built.content, 0o644))
	return file
}

func bytesOf(t *testing.T, file File) []byte {
	content, err := os.ReadFile(file.Path)
	check(t, err)
	return content
}

// wantUntouched demands, at the end of the test, that the file has the bytes that it has now, and no log.
func wantUntouched(t *testing.T, file File) {
	before := bytesOf(t, file)
	t.Cleanup(func() {
		if !bytes.Equal(before, bytesOf(t, file)) || file.hasLog() {
			t.Error("the file changed")
		}
	})
}

// empty returns a database with nothing stored in it.
func empty(t *testing.T) File {
	return fixture(t, "empty", func() File {
		file := newFile(t)
		check(t, file.Use(t.Context(), Create, nothing))
		return file
	})
}

// ingested returns a database with one document.
func ingested(t *testing.T) File {
	return fixture(t, "ingested", func() File { return ingestedText(t, "One sentence.") })
}

func ingestedText(t *testing.T, content string) File {
	file := empty(t)
	_, err := file.Ingest(t.Context(), textOf(t, content))
	check(t, err)
	return file
}

// textOf writes a text of the year 1900 into a new folder.
func textOf(t *testing.T, content string) Texts {
	path := filepath.Join(t.TempDir(), "1900.txt")
	check(t, os.WriteFile(path, []byte(content), 0o644))
	return Texts{Paths: []string{path}}
}

// inPlainDuckDB runs a script on the file as a notebook would, without lexshift.
func inPlainDuckDB(t *testing.T, file File, script string) {
	t.Helper()
	db, err := sql.Open("duckdb", file.Path)
	check(t, err)
	_, err = db.Exec(script)
	check(t, errors.Join(err, db.Close()))
}

func ask(t *testing.T, file File, query string) (values []string) {
	t.Helper()
	check(t, file.Use(t.Context(), Read, func(db *DB) (err error) {
		values, err = db.Strings(t.Context(), query)
		return err
	}))
	return values
}

// notes keeps what it is told.
type notes struct {
	Silent
	text strings.Builder
}

func (n *notes) Note(format string, args ...any) { fmt.Fprintf(&n.text, format+"\n", args...) }

// onNote calls a function at every note.
type onNote struct {
	Silent
	do func()
}

func (o onNote) Note(string, ...any) { o.do() }

// slow leaves a test out of the short ones, as it starts other processes or handles much data.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("is slow")
	}
}

// inChild runs the calling test again in another process, where childFile finds the file. It returns once that has printed "ready".
func inChild(t *testing.T, file File, role string) (kill func()) {
	test, _, _ := strings.Cut(t.Name(), "/")
	child := exec.Command(os.Args[0], "-test.run=^"+test+"$")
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

// holdVariable names the file that TestMain is to hold, in a process that heldByNotebook started.
const holdVariable = "HOLD_DATABASE"

// TestMain doubles as a notebook: another process that has a database open to read until its input ends.
func TestMain(m *testing.M) {
	path := os.Getenv(holdVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	db, err := sql.Open("duckdb", path+"?access_mode=read_only")
	if err != nil {
		os.Exit(1)
	}
	if errors.Join(db.Ping(), readyUntilKilled(nil), db.Close()) != nil {
		os.Exit(1)
	}
}

// heldByNotebook has another process read the file, which keeps every writer out until release is called or the test ends.
func heldByNotebook(t *testing.T, file File) (pid int, release func()) {
	notebook := exec.Command(os.Args[0])
	notebook.Env = append(os.Environ(), holdVariable+"="+file.Path)
	input, err := notebook.StdinPipe()
	check(t, err)
	said, err := notebook.StdoutPipe()
	check(t, errors.Join(err, notebook.Start()))
	release = func() { _, _ = input.Close(), notebook.Wait() }
	t.Cleanup(release)
	_, err = bufio.NewReader(said).ReadString('\n')
	check(t, err)
	return notebook.Process.Pid, release
}
