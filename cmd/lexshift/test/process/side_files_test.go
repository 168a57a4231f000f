//go:build unix

package process

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/demo"
	"lexshift/cmd/lexshift/test/program"
)

// demoCorpus returns a database with the demo's texts and no run.
func demoCorpus(t *testing.T) string {
	build(t)
	texts, path := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	program.Check(t, demo.Write(texts, 1))
	lexshift(t, "ingest", path, texts)
	return path
}

var smallRun = scenario{args: []string{"train", "--split", "1950", "--epochs", "1", "--dim", "4", "--no-test", "--wait", "0"}}

// The log of a small change fits under a limit on the size of files that the database itself is past.
func TestSuccessIsNotSaidOfWhatIsOnlyInTheLog(t *testing.T) {
	path := demoCorpus(t)
	cramped := func(args ...string) string {
		notes, err := exec.Command("sh", append([]string{"-c", `ulimit -f 4000; exec lexshift "$@"`, "sh"}, args...)...).CombinedOutput()
		return fmt.Sprint(err, "\n", string(notes))
	}
	wantRefusal := func(success string, args ...string) {
		t.Helper()
		notes := cramped(args...)
		program.WantAll(t, notes, "exit status 1", "only in "+path+".wal", "free some space")
		if strings.Contains(notes, success) {
			t.Errorf("%s says %q:\n%s", args[0], success, notes)
		}
	}
	runsInCopy := func() string {
		alone := copyOf(t, filepath.Dir(path), t.TempDir())
		_ = os.Remove(alone + ".wal")
		return lexshift(t, "sql", alone, "SELECT count(*) AS runs FROM runs", "--format", "csv")
	}

	wantRefusal("Stored", smallRun.on(path)...)
	wantRefusal("already", smallRun.on(path)...)
	program.WantAll(t, cramped("info", path), "<nil>", "only in "+path+".wal", "sgns-op-1")
	program.WantAll(t, cramped("compact", path), "exit status 1", "free some space")
	notes, err := exec.Command("lexshift", smallRun.on(path)...).CombinedOutput()
	program.WantAll(t, fmt.Sprint(err, string(notes)), "<nil>", "The run sgns-op-1 has these texts and settings already")
	program.WantAll(t, runsInCopy(), "runs\n1\n")

	wantRefusal("Removed", "drop", path, "sgns-op-1")
	program.WantAll(t, cramped("sql", path, "--write", "CREATE TABLE mine AS SELECT 1"), "exit status 1", "only in "+path+".wal")
	lexshift(t, "info", path)
	program.WantAll(t, runsInCopy(), "runs\n0\n")
	if left, _ := filepath.Glob(path + ".*"); left != nil {
		t.Errorf("%v is left", left)
	}
}

func TestKeptTasksTakeTheModeOfTheDatabase(t *testing.T) {
	corpus := demoCorpus(t)
	for mode, folderMode := range map[fs.FileMode]fs.FileMode{0o600: 0o700, 0o660: 0o770} {
		path := copyOf(t, filepath.Dir(corpus), t.TempDir())
		program.Check(t, os.Chmod(path, mode))
		whileANotebookReads(t, path, func() {
			notes, _ := exec.Command("lexshift", smallRun.on(path)...).CombinedOutput()
			program.WantAll(t, string(notes), "tasks are finished and kept")
		})
		program.Check(t, filepath.Walk(path+".work", func(name string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode() != mode && info.Mode() != fs.ModeDir|folderMode {
				t.Errorf("%s has the mode %v beside a database of %v", name, info.Mode(), mode)
			}
			return err
		}))
	}
}
