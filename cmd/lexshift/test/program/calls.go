package program

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

// Lexshift runs the program and returns its standard output. If it fails, so does the test.
func Lexshift(t *testing.T, args ...string) string {
	t.Helper()
	return Output(t, exec.CommandContext(t.Context(), "lexshift", args...))
}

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

// Rows runs a command that prints one table, and returns its rows.
func Rows[Row any](t *testing.T, args ...string) (rows []Row) {
	t.Helper()
	Check(t, json.Unmarshal([]byte(Lexshift(t, append(args, "--format", "json")...)), &rows))
	return rows
}
