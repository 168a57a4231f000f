package main

import (
	"fmt"
	"strconv"
)

// shards measures one model on two cores beside one, and what training in shards does to the ranking.
func (b *bench) shards() {
	database, seconds := b.speeches(), series{}
	train := func(name string, shards, threads int, flags ...string) {
		b.lexshift(append([]string{"train", database, "--split", "2008", "--method", "sgns-vi", "--no-test", "--name", name,
			"--shards", strconv.Itoa(shards), "--threads", strconv.Itoa(threads)}, flags...)...)
		seconds.add(fmt.Sprint(shards, " ", threads), b.query(database, `SELECT (seconds->>'train')::DOUBLE AS " s" FROM runs WHERE run = '`+name+"'"))
	}
	for round := range 3 {
		train(fmt.Sprint("whole-", round), 1, 1)
		train(fmt.Sprint("halves-", round), 2, 2)
		train(fmt.Sprint("two-", round), 1, 2, "--seeds", "2")
	}
	for _, threads := range []int{1, 3, 16} {
		train(fmt.Sprint("halves-on-", threads), 2, threads)
	}
	train("eighths", 8, 1)
	b.atLeast("one model in 2 shards on 2 threads, times as fast as whole on 1", seconds.median("1 1 s")/seconds.median("2 2 s"), 1.7)
	b.show("  two whole models on 2 threads, which is what the machine allows", 2*seconds.median("1 1 s")/seconds.median("1 2 s"))
	b.show("time of 2 shards on 1 thread, over the whole model's", seconds.median("2 1 s")/seconds.median("1 1 s"))
	b.show("  of 8 shards", seconds.median("8 1 s")/seconds.median("1 1 s"))
	b.atMost("distinct vectors of a word on 1, 2, 3 and 16 threads", b.query(database,
		"SELECT max(n) AS n FROM (SELECT count(DISTINCT vector) AS n FROM embeddings WHERE run LIKE 'halves%' GROUP BY period, word)")["n"], 1)

	for _, shards := range []string{"1", "2", "8"} {
		measured := series{}
		for seed := 1; seed <= 3; seed++ {
			folder := b.plantedCorpus(quiet, seed)
			grades, database := b.rankPlanted(withThreads, folder, "--shards", shards)
			measured.add("", map[string]float64{"score": grades["average_precision"], "cosine": b.precision(folder, database, cosineAlone)})
		}
		b.show("--shards "+shards+" on quiet: average precision of score, mean of seeds 1-3", measured.mean("score"))
		b.show("  of the standardised cosine alone", measured.mean("cosine"))
	}
}
