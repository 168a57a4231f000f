package evidence

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/study/findings"
	"lexshift/internal/study/sample"
	"lexshift/internal/study/search"
	"lexshift/internal/vec"
	"lexshift/store"
)

// Item is what sets the evidence for an item apart from that for a word. The run has no score, vector or cause for it.
type Item struct {
	// Forms have their counts in the whole corpus.
	Forms []search.Form
	// Words are those of the run that the forms are read as. The Changes of the evidence are those of the commonest.
	Words []string
	// Outside is set if the run's own texts lack it.
	Outside *OutsideRun
}

// HasPhrases reports whether any form has several words that the run did not join.
func (it Item) HasPhrases() bool {
	return slices.ContainsFunc(it.Forms, func(f search.Form) bool { return strings.Contains(f.Form, " ") && !slices.Contains(it.Words, f.Form) })
}

// mostResults is for how many of an item's words the run's own results are given.
const mostResults = 200

// readItem is ReadWord for an item. The word has its pair already.
func (w *Word) readItem(ctx context.Context, db *store.DB, q WordQuery) (err error) {
	about := q.Asked.about[q.Word]
	w.Item = &Item{Forms: about.forms, Outside: about.outside}
	own := Asked{Words: []string{q.Word}, Items: q.Asked.Items}
	if w.Item.Words, err = own.RunWords(ctx, db, q.Run); err != nil {
		return err
	}
	inPair := UsesQuery{Pair: w.Pair, Words: own.Words, Items: own.Items}
	readers := []partReader{
		into(&w.Dating, func(ctx context.Context, db *store.DB) (findings.Dating, error) {
			if w.OfGroups {
				return findings.Dating{}, nil
			}
			dating, err := findings.Date(ctx, db, w.Pair, own.Words, own.Items, "", runtime.GOMAXPROCS(0))
			noteUnscored(own.Items, dating.Onsets)
			return dating, err
		}),
		w.entryReader(q),
		into(&w.Telling, inPair.withTop(int(q.Sentences)).tellingUses),
		into(&w.Collocates, inPair.withTop(2*int(q.Collocates)).Collocates),
		into(&w.Sentences, q.typicalSentences),
		into(&w.Warnings, q.warnings),
		into(&w.History, q.ReadHistory),
		into(&w.Changes, func(ctx context.Context, db *store.DB) ([]store.RankedWord, error) {
			return resultsOf(ctx, db, w.Pair, w.Item.Words[:min(mostResults, len(w.Item.Words))])
		}),
	}
	judged := w.judgedReaders(q.Run, store.JudgedName(q.Word, about.isRegex))
	return shareOut(ctx, db, append(readers, judged...)...)
}

// resultsOf returns the results of some words in a pair, in their order.
func resultsOf(ctx context.Context, db *store.DB, pair store.Pair, words []string) ([]store.RankedWord, error) {
	return store.Select[store.RankedWord](ctx, db, `
		SELECT period_a, period_b, word, rank, score, distance, count_a, count_b, p, q, changed, note, model
		FROM word_changes($1, $2::VARCHAR[]) WHERE model = $3 AND period_a = $4 AND period_b = $5
		ORDER BY list_position($2::VARCHAR[], word)`, pair.Run, append([]string{}, words...), pair.Model, pair.A, pair.B)
}

// usesOfItem returns SQL for a table of an item's doc_id and uses.
func usesOfItem(item sample.Item) string {
	var ids, counts []int64
	for id, count := range item.Uses {
		ids = append(ids, id)
		counts = append(counts, count)
	}
	return fmt.Sprintf("(SELECT %s AS doc_id, %s AS uses)", store.Unnested(ids), store.Unnested(counts))
}

// itemHistory returns an item's counts in each period, and its first and last use in the corpus.
func itemHistory(ctx context.Context, db *store.DB, run string, item sample.Item) ([]InPeriod, error) {
	return store.Select[InPeriod](ctx, db, `
		WITH item AS MATERIALIZED `+usesOfItem(item)+`
		SELECT period, group_name, coalesce(uses, 0) AS count, 1e6 * coalesce(uses, 0) / tokens AS per_million,
			coalesce(having_it, 0) AS documents, first_in_period, first_title_in_period, attested.*
		FROM periods LEFT JOIN (
			SELECT period, sum(uses)::BIGINT AS uses, count(*) AS having_it, min(year) AS first_in_period,
				first(title ORDER BY year, date, source) AS first_title_in_period
			FROM period_documents JOIN item USING (doc_id) WHERE run = $1 GROUP BY period
		) USING (period), (
			SELECT min(year) AS first_year, min({'year': year, 'date': date, 'source': source, 'title': title}).title AS first_title,
				max(year) AS last_year, max({'year': year, 'date': date, 'source': source, 'title': title}).title AS last_title
			FROM documents JOIN item USING (doc_id) WHERE year IS NOT NULL
		) attested
		WHERE run = $1 ORDER BY position`, run)
}

// itemArgument returns an item's uses in a sample as the stored macro _collocates_in takes them.
func itemArgument(read *uses.Sample, name string) (string, error) {
	type use struct {
		Document int64    `json:"doc_id"`
		Position int32    `json:"position"`
		At       int32    `json:"place"`
		Window   []string `json:"words"`
	}
	var item struct {
		Counts map[string]int64 `json:"counts"`
		Uses   []use            `json:"uses"`
	}
	item.Counts = map[string]int64{}
	for _, p := range read.Periods {
		item.Counts[p.Name] = p.Uses[read.ID(name)]
	}
	for _, u := range read.Of[name] {
		window := slices.Repeat([]string{"\u00a0"}, 2*search.CollocateReach+1)
		for i := range window {
			if id := u.At(i - search.CollocateReach); id != uses.None {
				window[i] = read.Words[id]
			}
		}
		item.Uses = append(item.Uses, use{read.Documents[u.Document].ID, u.Position, u.Token, window})
	}
	argument, err := json.Marshal(item)
	return string(argument), err
}

// typicalOfItem is typicalSentences for an item, which has no vector of its own. A use is the more typical the nearer its
// context is to the mean of its period's, less that of the other periods'. Without a pooled model the choice is random.
func (q WordQuery) typicalOfItem(ctx context.Context, db *store.DB, item sample.Item) (sentences []Sentence, err error) {
	const soughtAmong = 2000 // uses in each period
	periods, err := itemHistory(ctx, db, q.Run, item)
	if err != nil {
		return nil, err
	}
	if q.narrowed() {
		periods = ShownPeriods(periods, q.Pair)
	}
	of := sample.Of{Run: q.Run, Words: []string{q.Word}, Items: q.Asked.Items, Limit: soughtAmong}
	for _, p := range periods {
		of.Periods = append(of.Periods, p.Period)
	}
	read, err := sample.Read(ctx, db, of)
	if err != nil {
		return nil, err
	}
	all := read.Of[q.Word]
	typicality := typicalities(read, all)
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(typicality[b], typicality[a]), uses.ByLot(all[a], all[b]))
	})
	chosen := choice{sample: read}
	for _, period := range of.Periods {
		ofPeriod := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return read.Period(&all[i]) != read.Place(period) })
		for _, i := range fromManyDocuments(all, ofPeriod, int(q.Sentences)) {
			chosen.add(all[i], Use{})
			sentences = append(sentences, Sentence{Typicality: typicality[i], Token: int(all[i].Token)})
		}
	}
	quoted, err := chosen.quoted(ctx, db, q.Run, sample.Source{})
	for i, use := range quoted {
		start, end := use.Span()
		s := &sentences[i]
		s.Quotation, s.DocumentID, s.Position, s.Spans = use.Quotation, use.DocumentID, use.Position, [][2]int{{start, end}}
	}
	return sentences, err
}

// typicalities returns how typical each use is of its period, or NaN for all if the sample has no pooled model.
func typicalities(read *uses.Sample, all []uses.Use) []float64 {
	typicality := slices.Repeat([]float64{math.NaN()}, len(all))
	if read.Pooled.Words == nil {
		return typicality
	}
	described := uses.NewSpace(read).Describe(all, uses.Context)
	counts := make([]float32, len(read.Periods))
	for i := range all {
		counts[read.Period(&all[i])]++
	}
	directions := vec.NewMatrix(len(counts), described.Dim)
	for i := range all {
		for period, count := range counts {
			weight := -1 / (float32(len(all)) - count)
			if period == read.Period(&all[i]) {
				weight = 1 / count
			}
			vec.AddScaled(directions.Row(period), weight, described.Row(i))
		}
	}
	for i := range all {
		typicality[i] = float64(vec.Dot(described.Row(i), directions.Row(read.Period(&all[i]))))
	}
	return typicality
}

// fromManyDocuments returns a few of the places of some uses, which have the best first. It takes one use of a sentence,
// and the best of each document before the second best of any.
func fromManyDocuments(all []uses.Use, best []int, few int) []int {
	within := map[int]int{} // by place, how many of its document are better
	taken := map[int32]int{}
	seen := map[[2]int32]bool{}
	var places []int
	for _, i := range best {
		if sentence := [2]int32{all[i].Document, all[i].Position}; !seen[sentence] {
			seen[sentence] = true
			within[i] = taken[all[i].Document]
			taken[all[i].Document]++
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return within[a] - within[b] })
	return places[:min(few, len(places))]
}
