//go:build unix

package process

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

var tearEvery = flag.Int("tear-every", 17, "with -kills, each command is also killed in the middle of every so many of its writes")

// testTornWrites kills each command inside its writes to the database and the log, where a random kill seldom falls.
func testTornWrites(t *testing.T, scenarios []scenario) {
	if runtime.GOOS != "linux" {
		t.Skip("this preloads a library")
	}
	library := filepath.Join(t.TempDir(), "tear.so")
	program.Output(t, exec.Command("cc", "-shared", "-fPIC", "-o", library, "testdata/tear.c", "-ldl"))
	torn := 0
	for i, s := range scenarios {
		for write := 1 + i%*tearEvery; ; write += *tearEvery {
			path := copyOf(t, s.start, t.ArtifactDir())
			command := exec.Command("lexshift", s.on(path)...)
			command.Env = append(os.Environ(), "LD_PRELOAD="+library, fmt.Sprint("TEAR_AT=", write))
			notes, err := command.CombinedOutput()
			if err == nil {
				break // it has fewer writes
			}
			if command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
				t.Fatalf("%s: %v\n%s", s.name, err, notes)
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
