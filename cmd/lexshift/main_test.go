package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/console"
	"lexshift/cmd/lexshift/test/program"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts, and docs/reference/commands.md")

var long = flag.Bool("long", false, "also run the slowest tests, and the sweeps over every method and flag")

// sharedFolder holds the fixtures that tests share, until the last test has ended.
var sharedFolder string

// TestMain puts this binary on PATH as lexshift, for the few tests that need a process of its own, and as fakepython.
func TestMain(m *testing.M) {
	console.AnswerIfChild()
	switch program.CalledAs() {
	case "lexshift":
		main()
	case "fakepython":
		program.FakePython()
		return
	}
	var err error
	sharedFolder, err = os.MkdirTemp("", "lexshift-test")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(sharedFolder) }()
	if err := program.PutSelfOnPath(filepath.Join(sharedFolder, "bin"), "lexshift", "fakepython"); err != nil {
		panic(err)
	}
	if err := program.OneDuckDBThread(); err != nil {
		panic(err)
	}
	// No test downloads a model, or finds one in the user's cache, but for the guide's examples on real texts.
	for _, name := range []string{"HF_HUB_OFFLINE", "HF_HUB_CACHE", "HF_HOME"} {
		usersHub[name] = os.Getenv(name)
	}
	if err := errors.Join(os.Setenv("HF_HUB_OFFLINE", "1"), os.Setenv("HF_HUB_CACHE", sharedFolder), os.Setenv("HF_HOME", sharedFolder)); err != nil {
		panic(err)
	}
	m.Run()
}

// usersHub has the variables that say where models are kept, as they were before the tests set them.
var usersHub = map[string]string{}

// skipIfShort skips a test that takes seconds, under -short.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this takes seconds")
	}
}

// skipUnlessLong skips one of the slowest tests, except under -long, so that the others end well within Go's ten minutes.
// It must be the test's first line, since .ci/run finds these tests by that.
func skipUnlessLong(t *testing.T) {
	t.Helper()
	if !*long {
		t.Skip("this is slow, and so needs -long")
	}
}

// outcome is how a command ended.
type outcome struct {
	status         int
	stdout, stderr string
}

func (o outcome) String() string {
	return fmt.Sprintf("exit status %d\n%s%s", o.status, o.stderr, o.stdout)
}

// attempt runs a command in the test's process, with nothing on its standard input.
//
// Commands may run at once if each has its own database, since the locks on a file do not work within one process.
// A relative path starts from the process's folder, so a test that gives one calls t.Chdir and not t.Parallel.
func attempt(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := execute(t.Context(), newCall(strings.NewReader(""), &stdout, &stderr), args)
	return outcome{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

// succeed is attempt for a command that must succeed.
func succeed(t *testing.T, args ...string) outcome {
	t.Helper()
	ended := attempt(t, args...)
	if ended.status != 0 {
		t.Fatalf("lexshift %q: %v", args, ended)
	}
	return ended
}

// lexshift runs a command that must succeed, and returns its standard output.
func lexshift(t *testing.T, args ...string) string {
	t.Helper()
	return succeed(t, args...).stdout
}

// said runs a command that must succeed, and returns its notes followed by its standard output.
func said(t *testing.T, args ...string) string {
	t.Helper()
	ended := succeed(t, args...)
	return ended.stderr + ended.stdout
}

// printedRows runs a command that prints one table, and returns its rows.
func printedRows[Row any](t *testing.T, args ...string) (rows []Row) {
	t.Helper()
	printed := lexshift(t, append(args, "--format", "json")...)
	program.Check(t, json.Unmarshal([]byte(printed), &rows))
	return rows
}
