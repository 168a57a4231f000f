package program

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// CalledAs returns the name under which this process was started, without folder or extension.
func CalledAs() string {
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// PutSelfOnPath gives the running binary further names in a new folder, and puts that first on PATH.
// With CalledAs, a test's binary can then stand in for other programs, and nothing has to be built.
func PutSelfOnPath(folder string, names ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		if runtime.GOOS == "windows" {
			name += ".exe"
		}
		if err := linkOrCopy(self, filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func linkOrCopy(from, to string) error {
	// Windows could not remove a link to a program that is running.
	if runtime.GOOS != "windows" && os.Link(from, to) == nil {
		return nil
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o755)
}

// OneDuckDBThread has DuckDB start no threads of its own, in this process and its children, unless the environment gives a number.
// Tests run side by side on small tables, where a second thread gains nothing and costs a fifth of their processor time.
// The variable is the one from which DuckDB takes its default on Linux. The race step of .ci/run sets it higher.
func OneDuckDBThread() error {
	const variable = "SLURM_CPUS_ON_NODE"
	if os.Getenv(variable) != "" {
		return nil
	}
	return os.Setenv(variable, "1")
}
