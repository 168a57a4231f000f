package main

import (
	"fmt"
	"math"
	"path/filepath"
)

// judgments imports NorDiaChange's judgments, and holds what follows from them to the published values and to the package krippendorff.
func (b *bench) judgments() {
	if b.norDiaChange == "" {
		fmt.Println("  skipped: it needs --nordiachange")
		return
	}
	for _, subset := range []string{"subset1", "subset2"} {
		database, folder := b.fresh("judged.duckdb"), filepath.Join(b.norDiaChange, subset)
		b.lexshift("run", database, folder)
		b.lexshift("annotate", database, "import", folder)
		got := b.query(database, `SELECT count(*) AS words, corr(ours, theirs) AS rho, avg(same::INTEGER) AS same, (SELECT alpha FROM judged_agreement WHERE word IS NULL) AS alpha FROM (
			SELECT rank() OVER (ORDER BY a) + (count(*) OVER (PARTITION BY a) - 1) / 2 AS ours, rank() OVER (ORDER BY b) + (count(*) OVER (PARTITION BY b) - 1) / 2 AS theirs, same
			FROM (SELECT round(j.graded, 9) AS a, round(g.graded, 9) AS b, j.changed = g.changed AS same FROM judged_changes j JOIN gold g ON lower(g.word) = j.word))`)
		b.show(subset+": words", got["words"])
		b.atLeast("  Spearman's rho with the published graded change", got["rho"], 0.9)
		b.show("  share with the published binary change", got["same"])
		if b.show("  alpha", got["alpha"]); !b.alone {
			b.atMost("  its distance from the package's", math.Abs(got["alpha"]-b.usagePeer("alpha", folder)["alpha"]), 1e-6)
		}
	}
}

// notebook times rank through the Python package and in the shell.
func (b *bench) notebook() {
	if b.alone {
		fmt.Println("  skipped: it needs Python")
		return
	}
	database := b.fresh("notebook.duckdb")
	b.lexshift("run", database, b.corpus("sotu"), "--split", "1900")
	const script = `import json, sys, time, lexshift
began = time.perf_counter()
lexshift.open(sys.argv[1]).rank(top=0)
print(json.dumps({"python": time.perf_counter() - began}))`
	measured := series{}
	for range 7 {
		measured.add("", execute([]string{"PYTHONPATH=cmd/python", "LEXSHIFT=" + b.path("lexshift")}, b.python, "-c", script, database).numbers())
		measured.add("", map[string]float64{"shell": b.lexshift("rank", database, "--top", "0", "--format", "csv").seconds})
	}
	b.atMost("seconds that a study's first rank of all words takes more than the shell's", measured.median("python")-measured.median("shell"), 0.3)
}
