package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"lexshift/training"
)

// cpuToTrain returns the seconds of a run's counting and training when the whole process has one thread.
func (b *bench) cpuToTrain(database, name string, flags ...string) float64 {
	execute([]string{"GOMAXPROCS=1"}, b.path("lexshift"), append([]string{"train", database, "--split", "2008", "--no-test", "--name", name}, flags...)...)
	return b.query(database, "SELECT (seconds->>'count')::DOUBLE + (seconds->>'train')::DOUBLE AS seconds FROM runs WHERE run = '"+name+"'")["seconds"]
}

// variants times the other kinds of skip-gram, which read the same tokens as sgns-op.
func (b *bench) variants() {
	database, measured := b.speeches(), series{}
	for round := range 3 {
		for _, method := range []string{"sgns-op", "sgns-wi", "sgns-vi"} {
			measured[method] = append(measured[method], b.cpuToTrain(database, fmt.Sprint(method, round), "--method", method))
		}
	}
	b.show("sgns-op: CPU seconds, mean of 3", measured.mean("sgns-op"))
	for _, method := range []string{"sgns-wi", "sgns-vi"} {
		b.atLeast(method+": its tokens per CPU second, times those", measured.mean("sgns-op")/measured.mean(method), 0.8)
	}
}

// methods prints the table of docs/reference/benchmarks.md. A seed makes both the planted corpus and the training.
func (b *bench) methods() {
	measured := series{}
	latin, gold := b.latinDatabase()
	for seed := 1; seed <= 5; seed++ {
		train := func(database, method string, flags ...string) {
			b.lexshift(append([]string{"train", database, "--method", method, "--seed", strconv.Itoa(seed), "--name", "trial"}, flags...)...)
		}
		for _, set := range []plantedSet{quiet, drifting, farApart} {
			folder := b.plantedCorpus(set, seed)
			database := b.ingestPlanted(folder)
			for _, method := range training.WordMethods() {
				train(database, method)
				measured.add(method+set.name, map[string]float64{
					"": b.precision(folder, database, "changes"), "cosine": b.precision(folder, database, cosineAlone),
				})
				b.lexshift("drop", database, "trial")
			}
		}
		for _, method := range training.WordMethods() {
			train(latin, method, "--window", "10")
			b.lexshift("eval", latin, gold)
			measured.add(method+"latin", b.query(latin, `SELECT max(spearman) FILTER (metric = 'score') AS rho, max(spearman) FILTER (metric = 'cosine') AS cosine FROM evaluations`))
			b.lexshift("drop", latin, "trial")
		}
	}
	fmt.Println("| Method | quiet | cosine | drifting | cosine | far apart | cosine | Latin | cosine |")
	for _, method := range training.WordMethods() {
		fmt.Printf("| `%s` |", method)
		for _, name := range []string{"quiet", "quietcosine", "drifting", "driftingcosine", "far-apart", "far-apartcosine", "latinrho", "latincosine"} {
			mean, deviation := stat.MeanStdDev(measured[method+name], nil)
			fmt.Print(strings.ReplaceAll(fmt.Sprintf(" %.2f ± %.2f |", mean, deviation), "0.", "."))
		}
		fmt.Println()
	}
	for _, method := range training.WordMethods() {
		b.atLeast(method+": average precision of the standardised cosine on quiet", measured.mean(method+"quietcosine"), 0.35)
	}
}

// times gives the seconds of train, with the test, under each method.
func (b *bench) times() {
	database := b.ingestPlanted(b.plantedCorpus(quiet, 1))
	for _, method := range training.WordMethods() {
		b.show(method+": seconds on quiet, seed 1", b.lexshift("train", database, "--method", method).seconds)
	}
}

// frequency measures GloVeInit's claim that GloVe's distances follow frequency less than skip-gram's do.
func (b *bench) frequency() {
	methods, measured := [][]string{
		{"--method", "glove-vi"}, {"--preset", "gloveinit"}, {"--method", "sgns-vi"},
		{"--method", "sgns-vi", "--normalise"}, {"--method", "sgns-vi", "--centre"}, {"--method", "glove-op"}, {"--method", "sgns-op"},
	}, series{}
	for seed := 1; seed <= 3; seed++ {
		database := b.ingestPlanted(b.plantedCorpus(unchanged, seed))
		for _, flags := range methods {
			b.lexshift(slices.Concat([]string{"train", database, "--no-test", "--name", "trial", "--seed", strconv.Itoa(seed)}, flags)...)
			measured.add(strings.Join(flags, " "), b.query(database, "SELECT "+rhoWithCount("distance")+" AS rho"))
			b.lexshift("drop", database, "trial")
		}
	}
	fmt.Println("  Spearman's rho between cosine distance and frequency in unchanged, mean of seeds 1-3")
	for _, flags := range methods {
		b.show(strings.Join(flags, " "), measured.mean(strings.Join(flags, " ")+"rho"))
	}
}

func (b *bench) ingestPlanted(folder string) string {
	database := b.fresh("planted.duckdb")
	b.lexshift("ingest", database, filepath.Join(folder, "before"), filepath.Join(folder, "after"), "--tokenized")
	return database
}
