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
