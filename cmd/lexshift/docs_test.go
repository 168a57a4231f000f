package main

import (
	"fmt"
	"os"
	"testing"
)

func TestCommandReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/commands.md"
	want := "# Commands\n\nThis page is the program's own help. `go test ./cmd/lexshift -update` rewrites it.\n\n```\n" + overview() + "```\n"
	for _, c := range commands {
		want += fmt.Sprintf("\n## %s\n\n```\n%s```\n", c.name, c.help())
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is stale; run go test ./cmd/lexshift -update (%v)", path, err)
	}
}
