//go:build unix

// Package process has the tests that need the built program: that a command which is killed, locked out or short of disk
// loses nothing, how much memory it takes, and that another module can use the exported Go.
// It does not link DuckDB, so it costs nothing under -short, which skips it all.
package process

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// folder is first on PATH, and receives the program.
var folder string

func TestMain(m *testing.M) {
	var err error
	if folder, err = os.MkdirTemp("", "lexshift-test"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		panic(err)
	}
	m.Run()
}

// build puts lexshift on PATH, building it at the first call. Under -short it skips the test instead.
func build(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this builds the program")
	}
	if err := buildOnce(); err != nil {
		t.Fatal(err)
	}
}

var buildOnce = sync.OnceValue(func() error {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	// go test reuses a result until something that the test read has changed, and cannot see what the compiler reads.
	// Listing the module's folders makes every source file count.
	root := strings.TrimSpace(string(module))
	if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		return err
	}); err != nil {
		return err
	}
	command := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", folder, "lexshift/cmd/lexshift")
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
})

// lexshift runs the program and returns its standard output. If it fails, so does the test.
func lexshift(t *testing.T, args ...string) string {
	t.Helper()
	return program.Output(t, exec.CommandContext(t.Context(), "lexshift", args...))
}

// whileANotebookReads calls do while this process has the lock that a DuckDB client takes on a file that it reads.
func whileANotebookReads(t *testing.T, path string, do func()) {
	t.Helper()
	file, err := os.Open(path)
	program.Check(t, err)
	program.Check(t, syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_RDLCK}))
	do()
	program.Check(t, file.Close())
}
