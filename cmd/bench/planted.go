package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// plantedSet is a recipe for tools/plant.
type plantedSet struct {
	name, corpus string
	flags        []string
}

var (
	quiet     = plantedSet{"quiet", "ungdc", []string{"--years", "2005-2014"}}
	unchanged = plantedSet{"unchanged", "ungdc", []string{"--years", "2005-2014", "--pairs", "0"}}
	drifting  = plantedSet{"drifting", "ungdc", []string{"--years", "1995-2010", "--split", "2003"}}
	farApart  = plantedSet{"far-apart", "sotu", []string{"--split", "1900"}}
)

func (b *bench) plant(args ...string) outcome {
	return execute(nil, "python3", append([]string{filepath.Join(b.material, "tools", "plant")}, args...)...)
}

func (b *bench) plantedCorpus(set plantedSet, seed int) string {
	return b.once(fmt.Sprint(set.name, "-", seed), func(folder string) {
		b.plant(slices.Concat([]string{"make", b.corpus(set.corpus), folder, "--seed", strconv.Itoa(seed)}, set.flags)...)
	})
}

// grade judges the ranking that a program printed, and adds what the program cost.
func (b *bench) grade(folder string, ranked outcome) map[string]float64 {
	check(os.WriteFile(b.path("ranking.csv"), ranked.stdout, 0o644))
	grades := b.plant("grade", folder, b.path("ranking.csv")).numbers()
	grades["seconds"] = ranked.seconds
	return grades
}

// rankPlanted runs the product with its defaults and leaves the run in planted.duckdb.
func (b *bench) rankPlanted(environment []string, folder string) map[string]float64 {
	return b.grade(folder, execute(environment, b.path("lexshift"),
		"run", b.fresh("planted.duckdb"), filepath.Join(folder, "before"), filepath.Join(folder, "after"), "--tokenized", "--top", "0", "--format", "csv"))
}

func (b *bench) planted() {
	measured := series{}
	for seed := 1; seed <= 3; seed++ {
		measured.add("", b.rankPlanted(withThreads, b.plantedCorpus(quiet, seed)))
	}
	b.atLeast("quiet: average precision, mean of seeds 1-3", measured.mean("average_precision"), 0.65)
}
