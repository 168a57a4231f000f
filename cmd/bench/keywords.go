package main

import (
	"fmt"
	"slices"
)

// shuffledYears is SQL that gives the documents each other's years. It takes a seed.
const shuffledYears = `
	UPDATE documents d SET year = other.year, date = other.date
	FROM (SELECT doc_id, row_number() OVER (ORDER BY md5(doc_id || ' %d')) AS place FROM documents) shuffled
	JOIN (SELECT year, date, row_number() OVER (ORDER BY year, date) AS place FROM documents) other USING (place)
	WHERE shuffled.doc_id = d.doc_id`

// keywords counts the keywords of the UN speeches, and those that are found once their years are shuffled, which are all false.
func (b *bench) keywords() {
	const shuffles = 10
	database := b.fresh("keywords.duckdb")
	reading := ungdcDecades[:slices.Index(ungdcDecades, "--periods")]
	b.lexshift(append([]string{"ingest", database, b.corpus("ungdc")}, reading...)...)
	comparisons := [][]string{{"--split", "1990"}, {"--periods", "1970..1979,2010..2019"}, {"--split", "1990", "--unit", "country"}}
	sure := func(flags []string) outcome {
		return b.lexshift(append([]string{"keywords", database, "--max-q", "0.05", "--top", "0", "--format", "csv"}, flags...)...)
	}
	for _, flags := range comparisons {
		found := sure(flags)
		b.show(fmt.Sprint(flags, ": words with q <= .05"), float64(len(records(found))))
		b.show("  seconds", found.seconds)
	}
	byChance := make([]int, len(comparisons))
	for seed := 1; seed <= shuffles; seed++ {
		b.lexshift("sql", database, "--write", fmt.Sprintf(shuffledYears, seed))
		for i, flags := range comparisons {
			byChance[i] += len(records(sure(flags)))
		}
	}
	for i, flags := range comparisons {
		b.atMost(fmt.Sprint(flags, ": the same in ten shuffles of the years"), float64(byChance[i]), 2)
	}
}
