package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

// lotOf returns SQL for a sentence's lot. It squares twice modulo a prime, since DuckDB's own hash differs between its versions.
func lotOf(seed uint64) string {
	mixed := fmt.Sprintf("((doc_id %% %[1]d * 1103515245 + position::BIGINT * 214013001 + %[2]d) %% %[1]d)", uses.Lots, seed%uses.Lots*742938285%uses.Lots)
	for range 2 {
		mixed = fmt.Sprintf("((%[1]s * %[1]s + 12345) %% %[2]d)", mixed, uses.Lots)
	}
	return mixed
}

// holds returns SQL for whether a sentence's tokens hold a word. The quick search for its letters spares most sentences the exact one.
func holds(word string) string {
	return fmt.Sprintf("CASE WHEN contains(tokens, %s) THEN contains(' ' || tokens || ' ', %s) END", literal(word), literal(" "+word+" "))
}

// sampledByWord is SQL that is true of every sentence whose words draw their own lots. It counts bytes, which is quicker than characters.
var sampledByWord = fmt.Sprint("strlen(tokens) > ", uses.LongestSentence)

// fewWords is the most that the database looks for itself. For more, it is quicker to hand over every sentence.
const fewWords = 48

// collect gives the collector the sentences that it may want.
func (db *DB) collect(ctx context.Context, of SampleOf, documents []extent, spelling int, plan uses.Plan, sample *uses.Sample, collector *uses.Collector) (err error) {
	type row struct {
		id int64
		uses.Sentence
	}
	var r row
	query := pagedQuery[row]{row: &r, targets: []any{&r.id, &r.Position, &r.Tokens, &r.Text, &r.Lot, &r.Reprint}, sparse: len(of.Words) <= fewWords}
	wanted, text := []string{"true"}, "''"
	if query.sparse {
		wanted = []string{fmt.Sprint("lot < ", plan.Background), sampledByWord}
		for _, word := range slices.Sorted(maps.Keys(plan.Bars)) {
			wanted = append(wanted, fmt.Sprintf("CASE WHEN lot < %d THEN %s END", plan.Bars[word], holds(word)))
		}
	}
	if of.Cases {
		text = "text"
	}
	query.sql = fmt.Sprintf(`SELECT doc_id, position, tokens, %s, lot, r.run IS NOT NULL FROM (SELECT *, %s AS lot FROM %s)
		LEFT JOIN (SELECT run, doc_id, position FROM reprints WHERE run = %s) r USING (doc_id, position) WHERE (%s) AND `, text, lotOf(of.Seed), sentencesAt(spelling), literal(of.Run), strings.Join(wanted, " OR "))
	places := make(map[int64]int32, len(sample.Documents))
	for i, d := range sample.Documents {
		places[d.ID] = int32(i)
	}
	pages := func(yield func([]row) bool) { err = query.read(ctx, db, documents, yield) }
	// The next sentences are read while these are searched.
	for page := range parallel.Map(pages, 1, func(page []row) []row { return page }) {
		for _, found := range page {
			found.Document = places[found.id]
			collector.Add(found.Sentence)
		}
	}
	collector.Finish()
	return err
}

// readPooled sets the vectors of the sample's words, and the centre, which a few hundred words from all frequencies give.
func (db *DB) readPooled(ctx context.Context, of SampleOf, sample *uses.Sample, collector *uses.Collector) error {
	var rows, central [][]float32
	var word string
	var vector floatList
	var isCentral bool
	err := db.each(ctx, `SELECT word, vector, position % (SELECT 1 + count(*) // 500 FROM pooled_embeddings WHERE run = $1) = 0 AS central FROM pooled_embeddings
		WHERE run = $1 AND (central OR position <= $2 OR word IN (SELECT unnest(string_split($3, chr(10))))) ORDER BY position`,
		[]any{of.Run, of.Rivals, asLines(sample.Words)}, []any{&word, &vector, &isCentral}, func() error {
			sample.Pooled.Words, rows = append(sample.Pooled.Words, collector.Intern(word)), append(rows, slices.Clone(vector))
			if isCentral {
				central = append(central, rows[len(rows)-1])
			}
			return nil
		})
	if err != nil || rows == nil {
		return err
	}
	directions := vec.FromRows(central)
	directions.NormaliseRows()
	sample.Pooled.Vectors, sample.Centre = vec.FromRows(rows), directions.Mean()
	return nil
}

// readCounts sets how often each period uses the sample's words. With Rivals, every word of three uses or more becomes one of them.
func (db *DB) readCounts(ctx context.Context, of SampleOf, sample *uses.Sample, collector *uses.Collector) error {
	var word string
	var period int
	var count int64
	err := db.each(ctx, `SELECT word, p.position - 1, count FROM vocabulary JOIN periods p USING (run, period)
		WHERE run = $1 AND count > 0 AND ($2 AND count >= 3 OR word IN (SELECT unnest(string_split($3, chr(10)))))`, []any{of.Run, of.Rivals > 0, asLines(sample.Words)},
		[]any{&word, &period, &count}, func() error {
			id, p := collector.Intern(word), &sample.Periods[period]
			p.Uses = append(p.Uses, make([]int64, len(sample.Words)-len(p.Uses))...)
			p.Uses[id] = count
			return nil
		})
	for i, p := range sample.Periods {
		sample.Periods[i].Uses = append(p.Uses, make([]int64, len(sample.Words)-len(p.Uses))...)
	}
	return err
}

// asLines joins words for a query to split again, since the driver binds a long list a value at a time.
func asLines(words []string) string { return strings.Join(words, "\n") }
