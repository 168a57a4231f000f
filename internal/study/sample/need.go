package sample

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/params"
	"lexshift/internal/postings"
	"lexshift/store"
)

// need says which sentences a question cannot do without, so that the index can lead to them.
type need struct {
	// forms are stored tokens or phrases, of which it needs every sentence.
	forms []string
	// lots says that it also needs every sentence whose lot, under the seed 0, is below this.
	lots uint32
	// run, unless empty, says that it needs no document outside that run.
	run string
}

// source returns the sentences that a plan may want: those that the reader was given, and for any word that they are not of,
// those that the index leads to.
func (r reader) source(ctx context.Context, plan uses.Plan) (Source, error) {
	given := r.of.Source
	if len(plan.Thresholds) > fewWords {
		return Source{}, nil
	} else if _, isCopied := plan.Thresholds[given.word]; isCopied && len(plan.Thresholds) == 1 {
		return given, nil
	}
	n := need{lots: plan.Background}
	if !r.of.Outside {
		n.run = r.of.Run
	}
	for word, threshold := range plan.Thresholds {
		switch {
		case word == given.word:
		case r.of.Seed == 0 && threshold <= postings.SampledLots:
			n.lots = max(n.lots, threshold)
		default:
			n.forms = append(n.forms, r.forms[word]...)
		}
	}
	further, err := n.source(ctx, r.db, r.params)
	if err != nil || further.table == "" || given.table == "" {
		return further, err
	}
	return Source{table: fmt.Sprintf("(FROM %s UNION ALL FROM %s ANTI JOIN %[1]s USING (doc_id, position))", given.table, further.table)}, nil
}

// source returns a subquery with all the sentences that are needed, and others. It has the index's sample, and the sentences
// with the forms from the documents that the index names. A document that the index does not show as the run had it, or that
// has a sentence too long to be sampled whole, is there in full.
func (n need) source(ctx context.Context, db *store.DB, run params.Run) (Source, error) {
	if n.lots > postings.SampledLots {
		return Source{}, nil
	}
	whole, err := documentIDs(ctx, db, `SELECT doc_id FROM earlier_tokens WHERE version >= $1
		UNION SELECT doc_id FROM index_sample WHERE tokens IS NULL AND $2 ORDER BY doc_id`, run.Normalisation.Spelling.Version, n.lots > 0)
	if err != nil {
		return Source{}, err
	}
	having, err := n.documents(ctx, db, run.Corpus)
	if err != nil {
		return Source{}, err
	}
	having = slices.DeleteFunc(having, func(id int64) bool {
		_, isWhole := slices.BinarySearch(whole, id)
		return isWhole
	})
	const from = "SELECT doc_id, position, text, tokens FROM "
	// This is store.SentencesAmong, but lets a further range of documents narrow the scan, as each page of a sample does.
	withForms := "FROM (SELECT doc_id, unnest([position]) AS position, text, unnest([tokens]) AS tokens FROM sentences WHERE " +
		store.DocumentAmong(having) + ") WHERE " + holdsAny(n.forms)
	parts := []string{from + "retired_sentences", from + store.SentencesAmong(whole, false)}
	if n.lots > 0 {
		parts = append(parts, fmt.Sprintf("%sindex_sample WHERE %s < %d AND NOT (%s)", from, store.LotOf(0), n.lots, store.DocumentAmong(whole)))
		withForms += fmt.Sprintf(" AND %s >= %d", store.LotOf(0), n.lots)
	}
	return Source{table: "(" + strings.Join(append(parts, withForms), " UNION ALL ") + ")"}, nil
}

// documents returns those of a corpus that may have one of the forms. A phrase goes by its longest word.
func (n need) documents(ctx context.Context, db *store.DB, corpus string) ([]int64, error) {
	if len(n.forms) == 0 {
		return nil, nil
	}
	var words []string
	for _, form := range n.forms {
		words = append(words, slices.MaxFunc(strings.Split(form, " "), func(a, b string) int { return len(a) - len(b) }))
	}
	slices.Sort(words)
	indexed, err := db.IndexedWords(ctx, corpus, store.WordAmong(slices.Compact(words)))
	if err != nil {
		return nil, err
	}
	query := "SELECT DISTINCT doc_id " + store.CountsOf(corpus, indexed)
	if n.run != "" {
		query += " AND doc_id IN (SELECT doc_id FROM period_documents WHERE run = " + store.Literal(n.run) + ")"
	}
	return documentIDs(ctx, db, query)
}

// documentIDs returns the one column of a query.
func documentIDs(ctx context.Context, db *store.DB, query string, args ...any) (ids []int64, err error) {
	var id int64
	err = db.Each(ctx, query, args, []any{&id}, func() error {
		ids = append(ids, id)
		return nil
	})
	return ids, err
}
