package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"lexshift/internal/vec"
)

// training compares skip-gram with gensim's on the same tokens: two periods of UN speeches, about 3M tokens each.
func (b *bench) training() {
	var folders []string
	for year := 2000; year <= 2015; year++ {
		folders = append(folders, filepath.Join(b.corpus("ungdc"), fmt.Sprintf("Session %d - %d", year-1945, year)))
	}
	database := b.fresh("training.duckdb")
	whole := b.lexshift(slices.Concat([]string{"run", database, "--split", "2008"}, folders)...)
	b.show("tokens, in millions", b.query(database, "SELECT sum(tokens) / 1e6 AS n FROM periods")["n"])
	b.atMost("peak memory of run, MB", whole.megabytes, 1000)

	measured := series{}
	kernels := map[string][]string{vec.Kernel(): withThreads}
	if vec.Kernel() == "avx512" {
		kernels["avx2"] = withAVX2
	}
	for seed := 1; seed <= 3; seed++ {
		for kernel, environment := range kernels {
			name := fmt.Sprint(kernel, "-", seed)
			execute(environment, b.path("lexshift"), "train", database, "--split", "2008", "--seed", strconv.Itoa(seed), "--name", name)
			measured.add(kernel, b.query(database, "SELECT (seconds->>'train')::DOUBLE AS seconds FROM runs WHERE run = '"+name+"'"))
		}
		if !b.alone {
			run, similarity := fmt.Sprint(vec.Kernel(), "-", seed), filepath.Join(b.corpus("samples"), "similarity")
			measured.add("gensim", b.gensim("--seed", strconv.Itoa(seed), "compare", database, run, similarity).numbers())
		}
	}
	for _, target := range []struct {
		kernel string
		ratio  float64
	}{{"avx512", 10}, {"avx2", 6}, {"go", 0}} {
		if kernels[target.kernel] == nil {
			continue
		}
		seconds := measured.mean(target.kernel + "seconds")
		b.show("seconds to train and align, "+target.kernel, seconds)
		if !b.alone {
			b.atLeast("  times as fast as gensim's train()", measured.mean("gensimseconds")/seconds, target.ratio)
		}
	}
	if b.alone {
		return
	}
	for _, test := range []string{"wordsim353", "simlex999", "analogies"} {
		ours := measured.mean("gensim" + test + "_lexshift")
		b.show(test+", mean of 3 seeds and both periods", ours)
		b.atLeast("  less gensim's", ours-measured.mean("gensim"+test), -0.02)
		b.atLeast("  less gensim's, when its vectors are centred too", ours-measured.mean("gensim"+test+"_centred"), -0.02)
	}
}
