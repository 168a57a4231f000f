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
	grades["seconds"], grades["cpu"] = ranked.seconds, ranked.cpu
	return grades
}

// cosineAlone is a ranking to which the context test adds nothing.
const cosineAlone = "(SELECT word, z AS score FROM scores WHERE metric = 'cosine')"

// precision is the average precision of the rows of a database's only run.
func (b *bench) precision(folder, database, rows string) float64 {
	return b.grade(folder, b.lexshift("sql", database, "SELECT word, score FROM "+rows+" WHERE score IS NOT NULL", "--format", "csv"))["average_precision"]
}

// rhoWithCount is SQL for Spearman's rho between a column of changes and frequency.
func rhoWithCount(column string) string {
	return fmt.Sprintf(`(SELECT corr(by_value, by_count) FROM (
		SELECT rank() OVER (ORDER BY %[1]s) AS by_value,
			rank() OVER (ORDER BY count_a + count_b) + count(*) OVER (PARTITION BY count_a + count_b) / 2 AS by_count
		FROM changes WHERE %[1]s IS NOT NULL))`, column)
}

// rankPlanted runs the product with its defaults and returns the grades and the database.
func (b *bench) rankPlanted(environment []string, folder string, flags ...string) (map[string]float64, string) {
	database := b.fresh(filepath.Base(folder) + ".duckdb")
	return b.grade(folder, execute(environment, b.path("lexshift"),
		append([]string{"run", database, filepath.Join(folder, "before"), filepath.Join(folder, "after"), "--tokenized", "--top", "0", "--format", "csv"}, flags...)...)), database
}

// planted measures how well the ranking finds known changes.
func (b *bench) planted() {
	for _, target := range []struct {
		set       plantedSet
		precision float64
	}{{quiet, 0.90}, {drifting, 0.62}, {farApart, 0.35}} {
		measured := series{}
		for seed := 1; seed <= 3; seed++ {
			folder := b.plantedCorpus(target.set, seed)
			grades, database := b.rankPlanted(withThreads, folder)
			measured.add("", grades)
			measured["cosine_average_precision"] = append(measured["cosine_average_precision"], b.precision(folder, database, cosineAlone))
		}
		b.atLeast(target.set.name+": average precision of score, mean of seeds 1-3", measured.mean("average_precision"), target.precision)
		if target.set.name != quiet.name {
			b.show("  of the standardised cosine alone", measured.mean("cosine_average_precision"))
			b.show("  planted words changed, of 40, mean", measured.mean("flagged_planted"))
			b.show("  all words changed, real changes among them, mean", measured.mean("flagged"))
			continue
		}
		b.atLeast("  of the standardised cosine alone", measured.mean("cosine_average_precision"), 0.65)
		b.atLeast("  planted words changed, of 40, worst seed", slices.Min(measured["flagged_planted"]), 28)
		b.atMost("  decoys changed, worst seed", slices.Max(measured["flagged_decoys"]), 1)
		b.atMost("  all words changed, worst seed", slices.Max(measured["flagged"]), 80)
	}
}

// calibration measures what is reported where nothing changed.
func (b *bench) calibration() {
	measured := series{}
	for seed := 1; seed <= 10; seed++ {
		_, database := b.rankPlanted(withThreads, b.plantedCorpus(unchanged, seed))
		measured.add("", b.query(database, `
			SELECT count_if(changed) AS changed, count_if(q <= 0.05) AS significant, count(p) AS tested,
				count_if(p < 0.05) AS "0.05", count_if(p < 0.001) AS "0.001", count_if(p < 0.0001) AS "0.0001", `+rhoWithCount("score")+` AS rho
			FROM changes WHERE score IS NOT NULL`))
	}
	share := func(below string) float64 { return measured.sum(below) / measured.sum("tested") }
	b.show("words tested in unchanged, seeds 1-10 together", measured.sum("tested"))
	b.atMost("words changed", measured.sum("changed"), 3)
	b.show("words with q <= .05, whatever their score", measured.sum("significant"))
	b.judge("share of p < .05", share("0.05"), share("0.05") >= 0.03 && share("0.05") <= 0.07, "from 0.03 to 0.07")
	b.atMost("share of p < .001", share("0.001"), 0.002)
	b.show("share of p < .0001", share("0.0001"))
	b.atMost("size of Spearman's rho between score and frequency, worst seed", max(slices.Max(measured["rho"]), -slices.Min(measured["rho"])), 0.05)
}

// pipeline times the whole job beside the usual gensim script, which has no test.
func (b *bench) pipeline() {
	folder := b.plantedCorpus(quiet, 1)
	var peer map[string]float64
	if !b.alone {
		peer = b.grade(folder, b.gensim("pipeline", filepath.Join(folder, "before"), filepath.Join(folder, "after")))
		b.show("gensim on quiet, seed 1: seconds", peer["seconds"])
		b.show("  average precision", peer["average_precision"])
		b.show("  words above mean + 1 sd", peer["flagged"])
		b.show("  planted words among them", peer["flagged_planted"])
	}
	for _, k := range kernels() {
		grades, _ := b.rankPlanted(k.environment, folder)
		b.show("lexshift run with "+k.name+": seconds", grades["seconds"])
		b.atLeast("  its use of two cores, %", 100*grades["cpu"]/grades["seconds"], 185)
		if !b.alone {
			b.atLeast("  times as fast", peer["seconds"]/grades["seconds"], map[string]float64{"avx512": 5.5, "avx2": 4.5}[k.name])
		}
	}
}

// latinDatabase returns a new database of semeval-latin, and the path of its graded labels.
func (b *bench) latinDatabase() (database, gold string) {
	folder, database := b.corpus("semeval-latin"), b.fresh("latin.duckdb")
	b.lexshift("ingest", database, filepath.Join(folder, "corpus1", "lemma"), filepath.Join(folder, "corpus2", "lemma"), "--tokenized")
	return database, filepath.Join(folder, "truth", "graded.txt")
}

// latin checks the ranking against people's judgments.
func (b *bench) latin() {
	database, gold := b.latinDatabase()
	measured := series{}
	for seed := 1; seed <= 5; seed++ {
		b.lexshift("train", database, "--window", "10", "--seed", strconv.Itoa(seed), "--name", strconv.Itoa(seed))
		b.lexshift("eval", database, gold)
		measured.add("", b.query(database, fmt.Sprintf("SELECT spearman, spearman_low, spearman_high FROM evaluations WHERE metric = 'score' AND run = '%d'", seed)))
	}
	b.atLeast("semeval-latin: Spearman's rho of score, window 10, mean of 5 seeds", measured.mean("spearman"), 0.40)
	b.show("  worst seed", slices.Min(measured["spearman"]))
	b.show("  best seed", slices.Max(measured["spearman"]))
	b.show("  95% bootstrap interval over the 40 words, mean lower end", measured.mean("spearman_low"))
	b.show("  mean upper end", measured.mean("spearman_high"))
}
