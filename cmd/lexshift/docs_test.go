package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"lexshift/store"
)

func TestCommandReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/reference/commands.md"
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

func TestSQLExamplesGiveRows(t *testing.T) {
	skipIfShort(t)
	page, err := os.ReadFile("../../docs/reference/sql.md")
	if err != nil {
		t.Fatal(err)
	}
	_, script, _ := strings.Cut(string(page), "```sql\n")
	script, _, _ = strings.Cut(script, "```")
	file := store.File{Path: trainedDemo.copy(t)}
	if err := file.Use(t.Context(), store.Read, func(db *store.DB) error {
		results, err := db.Script(t.Context(), script)
		for i, result := range results {
			if len(result.Rows) == 0 {
				t.Errorf("example %d gives no rows", i+1)
			}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
}
