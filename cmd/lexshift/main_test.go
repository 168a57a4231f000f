package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"lexshift/cmd/lexshift/internal/console"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/cmd/lexshift/test/script"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts, and docs/reference/commands.md")

func TestMain(m *testing.M) {
	console.AnswerIfChild()
	testscript.Main(m, map[string]func(){"lexshift": main, "fakepython": program.FakePython})
}

// skipIfShort skips a test that trains on the demo's corpus, which takes seconds, under -short.
func skipIfShort(t interface{ Skip(...any) }) {
	if testing.Short() {
		t.Skip("this trains on the demo's corpus")
	}
}

// TestScripts runs the scripts that need only a small corpus. Those that train on the demo's are in test/methods and test/studies.
func TestScripts(t *testing.T) {
	t.Parallel()
	script.Run(t, *update)
}
