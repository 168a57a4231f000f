package sample

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/store"
)

// holds returns SQL for whether a sentence's tokens hold a word. The quick search for its letters spares most sentences the exact one.
func holds(word string) string {
	return fmt.Sprintf("CASE WHEN contains(tokens, %s) THEN contains(' ' || tokens || ' ', %s) END",
		store.Literal(word), store.Literal(" "+word+" "))
}

// holdsAny returns SQL that is true of every sentence that holds one of some forms. For more than a few, it is true of all.
func holdsAny(forms []string) string {
	if len(forms) == 0 {
		return "false"
	} else if len(forms) > fewWords {
		return "true"
	}
	var conditions []string
	for _, form := range forms {
		conditions = append(conditions, holds(form))
	}
	return "(" + strings.Join(conditions, " OR ") + ")"
}

// fewWords is the most that the database looks for itself. For more, it is quicker to hand over every sentence.
const fewWords = 48

// wantedBy returns SQL that is true of every sentence from which a plan may take a use.
func (r reader) wantedBy(plan uses.Plan) string {
	wanted := []string{fmt.Sprint("lot < ", plan.Background), store.SampledByWord}
	for _, word := range slices.Sorted(maps.Keys(plan.Thresholds)) {
		wanted = append(wanted, fmt.Sprintf("CASE WHEN lot < %d THEN %s END", plan.Thresholds[word], holdsAny(r.forms[word])))
	}
	return strings.Join(wanted, " OR ")
}

// storedSentence is a sentence with the id of its document.
type storedSentence struct {
	documentID int64
	uses.Sentence
	foreign string // the numbers of Foreign joined by spaces, which is quicker to scan than a list
}

// sentenceQuery returns the query for those of some sentences that a plan may want.
func (r reader) sentenceQuery(plan uses.Plan, sentences Source) store.PagedQuery[storedSentence] {
	row := new(storedSentence)
	query := store.PagedQuery[storedSentence]{
		Row:     row,
		Targets: []any{&row.documentID, &row.Position, &row.Tokens, &row.Text, &row.Lot, &row.Reprint, &row.foreign},
		Sparse:  len(slices.Concat(slices.Collect(maps.Values(r.forms))...)) <= fewWords,
	}
	wanted := "true"
	if query.Sparse {
		wanted = r.wantedBy(plan)
	}
	text := "''"
	if r.of.Cases {
		text = "text"
	}
	query.SQL = fmt.Sprintf(`SELECT doc_id, position, tokens, %s, lot, r.run IS NOT NULL, coalesce(bounds, '') FROM (SELECT *, %s AS lot FROM %s)
		LEFT JOIN (SELECT run, doc_id, position FROM reprints WHERE run = %[4]s) r USING (doc_id, position)
		LEFT JOIN (SELECT doc_id, position, string_agg(token_start || ' ' || token_end, ' ' ORDER BY token_start) AS bounds
			FROM foreign_spans WHERE run = %[4]s GROUP BY ALL) USING (doc_id, position)
		WHERE (%s) AND `,
		text, store.LotOf(r.of.Seed), sentences.sentences(r.params), store.Literal(r.of.Run), wanted)
	return query
}

// collect gives the collector the sentences that it may want.
func (r reader) collect(ctx context.Context, plan uses.Plan, collector *uses.Collector) (err error) {
	var toRead []store.Extent
	places := make(map[int64]int32, len(r.sample.Documents))
	for i, d := range r.sample.Documents {
		places[d.ID] = int32(i)
		if d.Period == uses.None || r.of.has(r.sample.Periods[d.Period].Name) {
			toRead = append(toRead, store.Extent{ID: d.ID, Tokens: d.Tokens})
		}
	}
	sentences, err := r.source(ctx, plan)
	if err != nil {
		return err
	}
	pages := func(yield func([]storedSentence) bool) {
		err = r.sentenceQuery(plan, sentences).Read(ctx, r.db, toRead, yield)
	}
	// The next sentences are read while these are searched.
	for page := range parallel.Map(pages, 1, func(page []storedSentence) []storedSentence { return page }) {
		for _, found := range page {
			found.Document = places[found.documentID]
			for number := range strings.FieldsSeq(found.foreign) {
				bound, _ := strconv.Atoi(number) // the query wrote it
				found.Foreign = append(found.Foreign, bound)
			}
			collector.Add(found.Sentence)
		}
	}
	collector.Finish()
	return err
}
