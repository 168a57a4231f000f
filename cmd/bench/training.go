package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"lexshift/internal/vec"
)

var similarityTests = []string{"wordsim353", "simlex999", "analogies"}

// sessions returns the folders of the UN speeches from 2000 to 2015: two periods of about 3M tokens, split at 2008.
func (b *bench) sessions() (folders []string) {
	for year := 2000; year <= 2015; year++ {
		folders = append(folders, filepath.Join(b.corpus("ungdc"), fmt.Sprintf("Session %d - %d", year-1945, year)))
	}
	return folders
}

// speeches returns a new database of the sessions.
func (b *bench) speeches() string {
	database := b.fresh("speeches.duckdb")
	b.lexshift(append([]string{"ingest", database}, b.sessions()...)...)
	return database
}

// training compares skip-gram with gensim's on the same tokens.
func (b *bench) training() {
	database := b.fresh("training.duckdb")
	whole := b.lexshift(slices.Concat([]string{"run", database, "--split", "2008"}, b.sessions())...)
	b.show("tokens, in millions", b.query(database, "SELECT sum(tokens) / 1e6 AS n FROM periods")["n"])
	b.atMost("peak memory of run, MB", whole.megabytes, 1000)

	measured := series{}
	for seed := 1; seed <= 3; seed++ {
		for _, k := range kernels() {
			name := fmt.Sprint(k.name, "-", seed)
			execute(k.environment, b.path("lexshift"), "train", database, "--split", "2008", "--seed", strconv.Itoa(seed), "--name", name, "--no-test")
			measured.add(k.name, b.query(database, "SELECT (seconds->>'train')::DOUBLE AS seconds FROM runs WHERE run = '"+name+"'"))
		}
		if !b.alone {
			run, similarity := fmt.Sprint(vec.Kernel(), "-", seed), filepath.Join(b.corpus("samples"), "similarity")
			measured.add("gensim", b.gensim("--seed", strconv.Itoa(seed), "compare", database, run, similarity).numbers())
		}
	}
	for _, k := range kernels() {
		seconds := measured.mean(k.name + "seconds")
		b.show("seconds to train and align, "+k.name, seconds)
		if !b.alone {
			b.atLeast("  times as fast as gensim's train()", measured.mean("gensimseconds")/seconds, map[string]float64{"avx512": 18, "avx2": 13}[k.name])
		}
	}
	if b.alone {
		return
	}
	for _, test := range similarityTests {
		ours := measured.mean("gensim" + test + "_lexshift")
		b.show(test+", mean of 3 seeds and both periods", ours)
		b.atLeast("  less gensim's", ours-measured.mean("gensim"+test), -0.01)
	}
}
