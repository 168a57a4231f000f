package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// shapes runs the main job on very many periods, and on very many documents, all cut from the UN speeches.
func (b *bench) shapes() {
	var words []string
	for _, line := range strings.Split(string(b.lexshift("sql", b.speeches(), "SELECT tokens FROM sentences ORDER BY doc_id, position", "--format", "csv").stdout), "\n")[1:] {
		words = append(words, strings.Fields(strings.NewReplacer(`"`, "", ",", "").Replace(line))...)
	}
	// table writes documents of equal length, which take their years in turn.
	table := func(documents, tokens, years int) string {
		return filepath.Join(b.once(fmt.Sprint("documents-", documents), func(folder string) {
			rows := []string{"year,text"}
			for i := range documents {
				rows = append(rows, fmt.Sprint(2000-i%years, ",", strings.Join(words[i*tokens:(i+1)*tokens], " ")))
			}
			check(os.WriteFile(filepath.Join(folder, "texts.csv"), []byte(strings.Join(rows, "\n")), 0o644))
		}), "texts.csv")
	}
	many := b.lexshift("run", b.fresh("shapes.duckdb"), table(400, 940, 400), "--every", "1", "--min-tokens", "0")
	b.atMost("400 periods of 940 tokens: peak memory, MB", many.megabytes, 600)
	b.show("  bytes of notes", float64(len(many.stderr)))

	var ingests, trainings []outcome
	for _, documents := range []int{100_000, 1_000_000} {
		database := b.fresh("shapes.duckdb")
		ingests = append(ingests, b.lexshift("ingest", database, table(documents, 5, 20)))
		trainings = append(trainings, b.lexshift("train", database, "--split", "1991"))
	}
	for i, both := range [][]outcome{ingests, trainings} {
		b.atMost([]string{"ingest", "train"}[i]+" of a million documents of 5 tokens: time over that of 100,000", both[1].seconds/both[0].seconds, 11)
		b.show("  seconds", both[1].seconds)
		b.atMost("  peak memory, MB", both[1].megabytes, 800)
	}
}
