package evidence

import (
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/store"
)

// The kinds of uses that can be asked for.
const (
	NewUses        = "new"
	OldUses        = "old"
	TypicalUses    = "typical"
	RandomUses     = "random"
	CollocatesKind = "collocates"
)

// UseKinds returns them all.
func UseKinds() []string { return []string{NewUses, OldUses, TypicalUses, RandomUses, CollocatesKind} }

// UsesQuery says which uses to show.
type UsesQuery struct {
	store.Pair
	Words []string // as the run spells them
	Top   int      // for each word
	Seed  uint64   // of the random sample
	Unit  string   // "" is the run's
}

// novelAmong is how many uses in each period the new and old ones are sought among.
const novelAmong = 2000

var useColumns = []string{"word", "period", "year", "source", "title", "text", "char_start", "char_end", "kind", "telling", "novelty", "doc_id", "position", "meta"}

// Uses returns rows of one of UseKinds, word by word. The collocates have the columns of the macro of that name.
func Uses(ctx context.Context, db *store.DB, q UsesQuery, kind string) (store.Table, error) {
	if err := NeedsText(ctx, db, q.Run); err != nil {
		return store.Table{}, err
	}
	switch kind {
	case CollocatesKind:
		return eachWord(q.Words, func(word string) (store.Table, error) { return Collocates(ctx, db, q.Pair, word, q.Unit, q.Top) })
	case TypicalUses:
		return eachWord(q.Words, func(word string) (store.Table, error) { return typicalUses(ctx, db, q, word) })
	case RandomUses:
		return randomUses(ctx, db, q)
	}
	if err := NeedsAnalysis(ctx, db, q.Run, "new and old uses"); err != nil {
		return store.Table{}, err
	}
	return novelUses(ctx, db, q, kind)
}

// eachWord returns the rows of a table for each word, one after the other.
func eachWord(words []string, read func(word string) (store.Table, error)) (all store.Table, err error) {
	for _, word := range words {
		table, err := read(word)
		if err != nil {
			return all, err
		}
		all.Columns, all.Rows = table.Columns, append(all.Rows, table.Rows...)
	}
	return all, nil
}

// sampleOfPair reads the words' uses in the pair's periods, and returns the places of those periods too.
func sampleOfPair(ctx context.Context, db *store.DB, q UsesQuery, limit int) (sample *uses.Sample, a, b int, err error) {
	sample, err = db.Sample(ctx, store.SampleOf{Run: q.Run, Words: q.Words, Periods: []string{q.A, q.B}, Limit: limit, Seed: q.Seed, Unit: q.Unit})
	return sample, sample.Place(q.A), sample.Place(q.B), err
}

// novelUses returns each word's new uses, its old ones, or both. Where the other period has no use, all are as new as each
// other, and the earliest are taken.
func novelUses(ctx context.Context, db *store.DB, q UsesQuery, kinds ...string) (store.Table, error) {
	q.Seed = 0
	sample, a, b, err := sampleOfPair(ctx, db, q, novelAmong)
	if err != nil || sample.Pooled.Words == nil {
		return NewTable(nil, useColumns...), err
	}
	space := uses.NewSpace(sample)
	ordinary := space.Ordinary(uses.Whole)
	var chosen []uses.Use
	var rows []Row
	for _, word := range q.Words {
		for _, kind := range kinds {
			some, others := sample.In(word, b), sample.In(word, a)
			if kind == OldUses {
				some, others = others, some
			}
			sample.SortByDate(some)
			for _, n := range space.MostNovel(some, others, ordinary, q.Top) {
				r := Row{"word": word, "kind": kind, "telling": orNil(strings.Join(n.Telling, ", "))}
				if len(others) > 0 {
					r["novelty"] = n.Novelty
				}
				chosen, rows = append(chosen, n.Use), append(rows, r)
			}
		}
	}
	return quoted(ctx, db, q.Run, sample, chosen, rows)
}

// randomUses returns a sample of each word's uses, half from each period as far as it has so many, in order of date.
func randomUses(ctx context.Context, db *store.DB, q UsesQuery) (store.Table, error) {
	sample, a, b, err := sampleOfPair(ctx, db, q, q.Top)
	if err != nil {
		return store.Table{}, err
	}
	var chosen []uses.Use
	var rows []Row
	for _, word := range q.Words {
		sides := [2][]uses.Use{sample.In(word, a), sample.In(word, b)}
		for side, size := range halves(q.Top, len(sides[0]), len(sides[1])) {
			slices.SortFunc(sides[side], uses.ByLot)
			sample.SortByDate(sides[side][:size])
			for _, u := range sides[side][:size] {
				chosen, rows = append(chosen, u), append(rows, Row{"word": word, "kind": RandomUses})
			}
		}
	}
	return quoted(ctx, db, q.Run, sample, chosen, rows)
}

// halves shares a number of rows between two periods. One that has too few leaves the rest to the other.
func halves(rows, inFirst, inSecond int) [2]int {
	first := min(inFirst, max(rows/2, rows-inSecond))
	return [2]int{first, min(inSecond, rows-first)}
}

// quoted adds to each row the sentence and the source of its use, and returns the rows with useColumns and any further ones.
func quoted(ctx context.Context, db *store.DB, run string, sample *uses.Sample, chosen []uses.Use, rows []Row, further ...string) (store.Table, error) {
	quotations, err := db.Quote(ctx, run, store.Places(sample, chosen))
	for i, quotation := range quotations {
		r, d := rows[i], sample.Documents[chosen[i].Document]
		r["source"], r["title"], r["text"], r["meta"], r["doc_id"], r["position"] = quotation.Source, d.Title, quotation.Text, quotation.Meta, d.ID, chosen[i].Position
		if d.Period != uses.None {
			r["period"] = sample.Periods[d.Period].Name
		}
		if d.Date.Known {
			r["year"] = d.Date.Year
		}
		if quotation.End > 0 {
			r["char_start"], r["char_end"] = quotation.Start, quotation.End
		}
	}
	return NewTable(rows, slices.Concat(useColumns, further)...), err
}

// typicalUses returns the sentences that explain shows, half for each period.
func typicalUses(ctx context.Context, db *store.DB, q UsesQuery, word string) (store.Table, error) {
	table, err := typicalSentences(ctx, db, WordQuery{Pair: q.Pair, Word: word, Sentences: uint(q.Top)})
	periods := append(Groups(Rows(table), "period"), nil, nil)
	var rows []Row
	for side, size := range halves(q.Top, len(periods[0]), len(periods[1])) {
		rows = append(rows, periods[side][:size]...)
	}
	for _, r := range rows {
		r["word"], r["kind"] = word, TypicalUses
	}
	return NewTable(rows, useColumns...), err
}

// Collocates returns the words that a word gained or lost as company between a pair's periods, so many in all, the lost
// ones first. For a very frequent word they are counted in a sample of the documents. The empty unit is the run's.
func Collocates(ctx context.Context, db *store.DB, pair store.Pair, word, unit string, top int) (store.Table, error) {
	counts, err := db.Query(ctx, "SELECT min(count) AS count, min(documents) AS documents FROM vocabulary WHERE run = ? AND word = ? AND period IN (?, ?)", pair.Run, word, pair.A, pair.B)
	if err != nil {
		return counts, err
	}
	fewest := Rows(counts)[0]
	table, err := db.Query(ctx, `SELECT $2 AS word, * EXCLUDE (rank) FROM collocates($1, $2, period_a := $3, period_b := $4, unit := $5, every := $6)
		WHERE status <> 'kept' QUALIFY row_number() OVER (PARTITION BY status ORDER BY rank) <= $7 ORDER BY status DESC, rank`,
		pair.Run, word, pair.A, pair.B, orNil(unit), SamplingStep(fewest.Int("count")/2, fewest.Int("documents")/2), top)
	byStatus := append(Groups(Rows(table), "status"), nil, nil)
	sizes := halves(top, len(byStatus[0]), len(byStatus[1]))
	return NewTable(slices.Concat(byStatus[0][:sizes[0]], byStatus[1][:sizes[1]]), table.Columns...), err
}

// orNil returns NULL for the empty text.
func orNil(text string) any {
	if text == "" {
		return nil
	}
	return text
}
