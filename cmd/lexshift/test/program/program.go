// Package program has what the tests of the commands, of the pages and of the built program share: texts, stand-ins and checks.
package program

import (
	"os/exec"
	"strings"
	"testing"
)

// Check ends the test on an error.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantAll fails the test for each part that the text lacks.
func WantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.1500s", part, text[max(0, strings.Index(text, "<main")):])
		}
	}
}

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
