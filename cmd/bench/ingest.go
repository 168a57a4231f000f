package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// ingest reads all UN speeches, and then three copies of them.
func (b *bench) ingest() {
	database := b.fresh("ingest.duckdb")
	once := b.lexshift("ingest", database, b.corpus("ungdc"))
	millions := b.query(database, "SELECT sum(tokens) / 1e6 AS n FROM documents")["n"]
	b.show("tokens, in millions", millions)
	b.atLeast("millions of tokens a second", millions/once.seconds, 1.5)
	b.atMost("peak memory, MB", once.megabytes, 1000)

	copies := b.once("ungdc-thrice", func(folder string) {
		for i := range 3 {
			check(os.Symlink(must(filepath.Abs(b.corpus("ungdc"))), filepath.Join(folder, fmt.Sprint("copy", i))))
		}
	})
	thrice := b.lexshift("ingest", b.fresh("ingest.duckdb"), copies)
	b.atMost("three times the input: times as long", thrice.seconds/once.seconds, 3.5)
	b.atMost("  times the memory", thrice.megabytes/once.megabytes, 1.3)
}
