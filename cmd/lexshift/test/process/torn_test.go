//go:build unix

package process

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

var tearEvery = flag.Int("tear-every", 17, "with -kills, each command is also killed in the middle of every so many of its writes")

// tearing returns a function that runs lexshift with the library of testdata/tear.c, which tears the write of a given number.
func tearing(t *testing.T, settings ...string) func(write int, args ...string) (*os.ProcessState, string) {
	if runtime.GOOS != "linux" {
		t.Skip("this preloads a library")
	}
	library := filepath.Join(t.TempDir(), "tear.so")
	program.Output(t, exec.Command("cc", "-shared", "-fPIC", "-o", library, "testdata/tear.c", "-ldl"))
	return func(write int, args ...string) (*os.ProcessState, string) {
		command := exec.Command("lexshift", args...)
		command.Env = slices.Concat(os.Environ(), settings, []string{"LD_PRELOAD=" + library, fmt.Sprint("TEAR_AT=", write)})
		notes, err := command.CombinedOutput()
		if command.ProcessState == nil {
			t.Fatal(err)
		}
		return command.ProcessState, string(notes)
	}
}

// testTornWrites kills each command inside its writes to the database and the log, where a random kill seldom falls.
func testTornWrites(t *testing.T, scenarios []scenario) {
	tear := tearing(t)
	torn := 0
	for i, s := range scenarios {
		for write := 1 + i%*tearEvery; ; write += *tearEvery {
			path := copyOf(t, s.start, t.ArtifactDir())
			end, notes := tear(write, s.on(path)...)
			if end.Success() {
				break // it has fewer writes
			}
			if end.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
				t.Fatalf("%s: %v\n%s", s.name, end, notes)
			}
			torn++
			s.recovers(t, path, fmt.Sprint("killed in write ", write))
		}
		t.Log(torn, "writes were torn up to the end of", s.name)
	}
	if torn == 0 {
		t.Error("that is none")
	}
}

// DuckDB puts a large commit straight into the file. The two settings make it do so with a small one.
func TestACommitThatSkipsTheLogMayBeTorn(t *testing.T) {
	build(t)
	texts, base := t.TempDir(), filepath.Join(t.TempDir(), "a.duckdb")
	program.Check(t, program.WriteSmallCorpus(texts))
	lexshift(t, "ingest", base, texts)
	lexshift(t, "sql", base, "--write", "CREATE TABLE mine AS SELECT 1 AS n FROM range(100)")
	const script = "SET wal_autocheckpoint = '1B'; SET auto_checkpoint_skip_wal_threshold = 0; UPDATE mine SET n = 2"
	for how, settings := range map[string][]string{"a kill": nil, "a full disk": {"TEAR_FAILS=1"}} {
		tear := tearing(t, settings...)
		mended := 0
		for write := 1; ; write++ {
			path := copyOf(t, filepath.Dir(base), t.TempDir())
			if end, _ := tear(write, "sql", path, "--write", script); end.Success() {
				break
			}
			said, err := exec.Command("lexshift", "sql", path, "SELECT 'sum ' || sum(n) FROM mine").CombinedOutput()
			if err != nil || !regexp.MustCompile("sum [12]00").Match(said) {
				t.Errorf("after %s in write %d: %v\n%s", how, write, err, said)
			}
			mended += bytes.Count(said, []byte("is now mended"))
		}
		if mended == 0 {
			t.Errorf("%s tore no block", how)
		}
	}
}
