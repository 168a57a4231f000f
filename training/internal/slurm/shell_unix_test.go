//go:build unix

package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAShellReadsAScriptsWordsAsTheyWereGiven(t *testing.T) {
	folder := filepath.Join(t.TempDir(), `it's "$HOME" 100%`)
	check(t, os.Mkdir(folder, 0o755))
	check(t, os.WriteFile(filepath.Join(folder, "here"), []byte("found"), 0o644))
	run := func(environment string, words ...string) string {
		shell := exec.CommandContext(t.Context(), "sh")
		shell.Env = append(os.Environ(), environment)
		shell.Stdin = strings.NewReader(Script(folder, words...))
		printed, err := shell.Output()
		check(t, err)
		return string(printed)
	}
	if got := run("", "cat", "here"); got != "found" {
		t.Errorf("in the folder, it reads %q", got)
	}
	for _, text := range []string{"", "a b", "it's", "''", `\`, "$HOME `pwd` *", "two\nlines", "ș"} {
		if got := run("", "printf", "'[%s]'", Quote(text)); got != "["+text+"]" {
			t.Errorf("%q arrives as %s", text, got)
		}
	}
	for environment, want := range map[string]string{"SLURM_ARRAY_TASK_ID=7": "7\n", "SLURM_ARRAY_TASK_ID=": "0\n"} {
		if got := run(environment, "echo", IndexWord); got != want {
			t.Errorf("with %s the index is %q", environment, got)
		}
	}
}

// standIn makes a script the only program on PATH.
func standIn(t *testing.T, name, script string) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script), 0o755))
	t.Setenv("PATH", folder)
}

func TestSubmitReturnsTheNumberAndPassesOnRemarks(t *testing.T) {
	standIn(t, "sbatch", `read -r script; echo "got $script" >&2; echo "42;cluster"`)
	var report notes
	number, err := Job{Script: "a script\n"}.Submit(t.Context(), &report)
	if !Installed() || number != "42" || err != nil || !slices.Equal(report.lines, []string{"got a script"}) {
		t.Errorf("it gives %q, the notes %q and %v", number, report.lines, err)
	}
}

func TestARefusalIsAnErrorWithTheSitesReason(t *testing.T) {
	standIn(t, "sbatch", `echo "no such partition" >&2; exit 1`)
	var report notes
	_, err := Job{}.Submit(t.Context(), &report)
	if err == nil || !slices.Equal(report.lines, []string{"no such partition"}) {
		t.Errorf("it gives the notes %q and %v", report.lines, err)
	}
}

func TestArrayLimitAsksTheCluster(t *testing.T) {
	standIn(t, "scontrol", `[ "$*" = "show config" ] && echo "MaxArraySize = 7"`)
	if got := ArrayLimit(t.Context()); got != 7 || Installed() {
		t.Errorf("the limit is %d, and sbatch is installed: %v", got, Installed())
	}
	standIn(t, "scontrol", "exit 1")
	if got := ArrayLimit(t.Context()); got != 1000 {
		t.Errorf("where the configuration is hidden, the limit is %d", got)
	}
}

func TestAJobThatNeedsNoGPUGivesUpAsMuchAsTheClusterAllows(t *testing.T) {
	const (
		elsewhere = "--cpus-per-task=1 --time=2:00:00 --mem=9G"
		beside    = "--cpus-per-task=1 -pgpu --time=2:00:00 --mem=9G"
		withGPU   = "-pgpu --time=2:00:00 -G1 --cpus-per-gpu=4 --mem-per-gpu=9G"
	)
	for site, c := range map[string]struct{ accepts, defaultLimit, want, note string }{
		"time enough":                 {"*", "2:00:00", elsewhere, "also goes without -pgpu."},
		"no limit on time":            {"*", "UNLIMITED", elsewhere, "also goes without -pgpu."},
		"a short default partition":   {"*", "01:00:00", beside, ""},
		"no default partition":        {"*-pgpu*", "", beside, ""},
		"nothing but jobs with a GPU": {"*-G1*", "", withGPU, "but asks for one"},
	} {
		standIn(t, "sbatch", `
			case "$*" in `+c.accepts+`) ;; *) exit 1 ;; esac
			case "$*" in
				*-pgpu*--test-only) echo "Job 1 to start in partition gpu" >&2 ;;
				*--test-only) echo "Job 1 to start in partition main" >&2 ;;
				*) echo "$*" ;;
			esac`)
		scontrol := "#!/bin/sh\n[ \"$*\" = 'show partition main' ] && echo MaxTime=" + c.defaultLimit
		check(t, os.WriteFile(filepath.Join(os.Getenv("PATH"), "scontrol"), []byte(scontrol), 0o755))

		var report notes
		job := Job{Options: Options{Passed: strings.Fields(withGPU)}, Cores: 1, WithoutGPU: true}
		arguments, err := job.Submit(t.Context(), &report)
		check(t, err)
		if !strings.HasPrefix(arguments, "--job-name=lexshift "+c.want+" --parsable") {
			t.Errorf("on a site with %s, sbatch gets %s", site, arguments)
		}
		if noted := strings.Join(report.lines, " "); !strings.Contains(noted, c.note) || (noted == "") != (c.note == "") {
			t.Errorf("on a site with %s, the notes are %q", site, noted)
		}
	}
}

func TestAJobKeepsItsPartitionIfNoGPUWasAskedFor(t *testing.T) {
	standIn(t, "sbatch", `echo "$*"`)
	job := Job{Options: Options{Passed: []string{"-plong", "--gres=scratch:1"}}, WithoutGPU: true}
	arguments, err := job.Submit(t.Context(), &notes{})
	if err != nil || !strings.Contains(arguments, " -plong --gres=scratch:1 ") {
		t.Errorf("sbatch gets %s, with %v", arguments, err)
	}
}
