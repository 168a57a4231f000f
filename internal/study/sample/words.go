package sample

import (
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/vec"
	"lexshift/store"
)

// ReadVectors returns a sample that has only the pooled vectors of some words, and neither documents nor uses.
func ReadVectors(ctx context.Context, db *store.DB, run string, words []string) (*uses.Sample, error) {
	r := reader{db: db, of: Of{Run: run}, sample: new(uses.Sample)}
	collector := uses.NewCollector(r.sample, uses.Plan{}, tokenise.Rules{}, tokenise.Reading{})
	for _, word := range words {
		collector.Intern(word)
	}
	return r.sample, r.readPooled(ctx, collector)
}

// readPooled sets the vectors of the sample's words, and the centre, which a few hundred words from all frequencies give.
func (r reader) readPooled(ctx context.Context, collector *uses.Collector) error {
	const query = `
		SELECT word, _bytes(vector), position % (SELECT 1 + count(*) // 500 FROM pooled_embeddings WHERE run = $1) = 0 AS central
		FROM pooled_embeddings
		WHERE run = $1 AND (central OR position <= $2 OR word IN (SELECT unnest(string_split($3, chr(10)))))
		ORDER BY position`
	var rows, central [][]float32
	var word string
	var vector store.Vector
	var isCentral bool
	args := []any{r.of.Run, r.of.Rivals, asLines(r.sample.Words)}
	err := r.db.Each(ctx, query, args, []any{&word, &vector, &isCentral}, func() error {
		row := slices.Clone(vector)
		r.sample.Pooled.Words = append(r.sample.Pooled.Words, collector.Intern(word))
		rows = append(rows, row)
		if isCentral {
			central = append(central, row)
		}
		return nil
	})
	if err != nil || rows == nil {
		return err
	}
	r.sample.Pooled.Vectors = vec.FromRows(rows)
	directions := vec.FromRows(central)
	directions.NormaliseRows()
	r.sample.Centre = directions.Mean()
	return nil
}

// readCounts sets how often each period uses the sample's words. With Rivals, every word of three uses or more becomes one of them.
func (r reader) readCounts(ctx context.Context, collector *uses.Collector) error {
	const query = `
		SELECT word, p.position - 1, count FROM vocabulary JOIN periods p USING (run, period)
		WHERE run = $1 AND count > 0 AND ($2 AND count >= 3 OR word IN (SELECT unnest(string_split($3, chr(10)))))`
	var word string
	var period int
	var count int64
	args := []any{r.of.Run, r.of.Rivals > 0, asLines(r.sample.Words)}
	err := r.db.Each(ctx, query, args, []any{&word, &period, &count}, func() error {
		id := collector.Intern(word)
		r.makeRoomForCounts(period)
		r.sample.Periods[period].Uses[id] = count
		return nil
	})
	for period := range r.sample.Periods {
		r.makeRoomForCounts(period)
	}
	return err
}

// makeRoomForCounts gives a period a count, at first 0, for every word that the sample has met.
func (r reader) makeRoomForCounts(period int) {
	p := &r.sample.Periods[period]
	p.Uses = append(p.Uses, make([]int64, len(r.sample.Words)-len(p.Uses))...)
}

// asLines joins words for a query to split again, since the driver binds a long list a value at a time.
func asLines(words []string) string { return strings.Join(words, "\n") }
