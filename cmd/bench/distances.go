package main

import (
	"context"
	"fmt"
	"time"

	"lexshift/internal/progress"
	"lexshift/store"
)

// distances times the Go functions against DuckDB's built-in cosine on 250,000 pairs of 100 dimensions.
func (b *bench) distances() {
	ctx := context.Background()
	file := store.File{Path: b.fresh("distances.duckdb"), Report: progress.Silent{}}
	check(file.Use(ctx, store.Create, func(db *store.DB) error {
		must(db.Script(ctx, fmt.Sprintf(`SET threads = %d; CREATE TABLE pairs AS
			SELECT list_transform(range(100), lambda j: sin(i + j * j))::FLOAT[] AS a, list_transform(range(100), lambda j: cos(i * j + 1))::FLOAT[] AS b
			FROM range(250000) t(i); CHECKPOINT`, threads)))
		seconds := series{}
		functions := []string{"list_cosine_distance", "cosine_distance", "canberra_distance"}
		const rounds = 9
		for range rounds {
			for _, function := range functions {
				began := time.Now()
				must(db.Query(ctx, "SELECT sum("+function+"(a, b)) FROM pairs"))
				seconds[function] = append(seconds[function], time.Since(began).Seconds())
			}
		}
		b.show("seconds for the built-in list_cosine_distance, median of 9", seconds.median(functions[0]))
		for _, function := range functions[1:] {
			b.atMost(function+", times the built-in", seconds.median(function)/seconds.median(functions[0]), 1.5)
		}
		return nil
	}))
}
