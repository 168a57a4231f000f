// Package program builds lexshift for the tests that live outside its main package.
package program

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// folder is first on PATH, and receives the program.
var folder string

// Main runs a package's tests with a temporary folder for the program on PATH. Call it from TestMain.
func Main(m *testing.M) (status int) {
	var err error
	if folder, err = os.MkdirTemp("", "lexshift-test"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		panic(err)
	}
	return m.Run()
}

// Build puts lexshift on PATH, building it at the first call. Under -short it skips the test instead.
func Build(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this builds the program")
	}
	if err := build(); err != nil {
		t.Fatal(err)
	}
}

var build = sync.OnceValue(func() error {
	if ready := os.Getenv("LEXSHIFT_TEST_FOLDER"); ready != "" { // where the program lies for a system without Go
		return os.Setenv("PATH", ready+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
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

// Output runs a command and returns its standard output. If it fails, so does the test, with its standard error.
func Output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var notes strings.Builder
	command.Stderr = &notes
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, &notes)
	}
	return string(out)
}
