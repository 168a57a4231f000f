package process

import (
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

// DuckDB's own limit does not cover what an expression allocates, so only the process shows a sentence that is copied for each use.
func TestTextWithoutPunctuationTakesLittleMemory(t *testing.T) {
	build(t)
	folder, _ := program.Unpunctuated(t)
	path := filepath.Join(t.TempDir(), "a.duckdb")
	lexshift(t, "run", path, folder, "--split", "1950", "--dim", "8", "--epochs", "1", "--name", "a", "--min-tokens", "1")
	for _, args := range [][]string{
		{"explain", path, "thé"},
		{"concordance", path, "thé", "--order", "left", "--top", "2000", "--format", "csv"},
		{"sql", path, "FROM collocates('a', 'thé')"},
		{"report", path, filepath.Join(t.TempDir(), "report.html"), "thé"},
		{"annotate", path, "export", filepath.Join(t.TempDir(), "uses.jsonl"), "thé", "--uses", "1000"},
	} {
		command := exec.CommandContext(t.Context(), "lexshift", args...)
		program.Output(t, command)
		if megabytes := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; megabytes > 500 {
			t.Errorf("%s took %d MB", args[0], megabytes)
		}
	}
}
