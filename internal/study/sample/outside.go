package sample

import (
	"context"
	"errors"
	"slices"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
	"lexshift/internal/progress"
	"lexshift/store"
)

// DocumentsOutside returns the documents that a sample with Outside adds to some periods of a run, or for nil to all.
func DocumentsOutside(ctx context.Context, db *store.DB, run string, periods []string) ([]uses.Document, error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return nil, err
	}
	if others, err := hasOtherDocuments(ctx, db, run, stored.Corpus); err != nil || !others {
		return nil, err
	}
	r, err := outline(ctx, db, Of{Run: run, Periods: periods, Outside: true}, "")
	return slices.DeleteFunc(r.sample.Documents, func(d uses.Document) bool { return d.Period != uses.None }), err
}

// hasOtherDocuments reports whether a corpus has dated documents that a run lacks.
func hasOtherDocuments(ctx context.Context, db *store.DB, run, corpus string) (bool, error) {
	found, err := db.Strings(ctx, `SELECT source FROM documents ANTI JOIN (FROM period_documents WHERE run = $1) USING (doc_id)
		WHERE corpus = $2 AND year IS NOT NULL LIMIT 1`, run, corpus)
	return len(found) > 0, err
}

// dateSpan is the first and the last date of a period's documents.
type dateSpan struct{ first, last date.Date }

// addDocumentsOutside adds the corpus's dated documents that lie before, between or after the sample's periods, and in the same
// groups as those. For the time of a period, the run's own record of its documents stands.
func (r reader) addDocumentsOutside(ctx context.Context, unitField string) error {
	if others, err := hasOtherDocuments(ctx, r.db, r.of.Run, r.params.Corpus); err != nil || !others {
		return err
	}
	groups, err := r.db.Strings(ctx, `SELECT DISTINCT coalesce(group_name, '') FROM periods
		WHERE run = $1 AND ($2 OR list_contains($3::VARCHAR[], period))`, r.of.Run, r.of.Periods == nil, append([]string{}, r.of.Periods...))
	if err != nil {
		return err
	}
	selection := store.Selection{Corpus: r.params.Corpus, Paths: r.params.Paths, Where: r.params.Where, By: r.params.By, Unit: unitField}
	documents, _, err := r.db.Documents(ctx, selection, progress.Silent{})
	if err != nil && !errors.As(err, new(store.NoDocumentsError)) {
		return err
	}
	size, err := store.SelectOne[struct {
		Documents int `db:"documents"`
	}](ctx, r.db, "SELECT count(*) AS documents FROM documents WHERE corpus = ?", r.params.Corpus)
	if err != nil {
		return err
	}
	r.sample.Narrowed = len(documents) < size.Documents
	inRun := map[int64]bool{}
	for _, d := range r.sample.Documents {
		inRun[d.ID] = true
	}
	spans := r.dateSpans()
	for _, d := range documents {
		if !inRun[d.ID] && slices.Contains(groups, d.Group) && liesOutside(d.Date, spans) {
			r.sample.Documents = append(r.sample.Documents, uses.Document{
				ID: d.ID, Period: uses.None, Stratum: uses.None, Date: d.Date, Tokens: d.Tokens, Unit: d.Unit, Title: d.Title,
			})
		}
	}
	return nil
}

// dateSpans returns the span of each period that is to be read, by its place.
func (r reader) dateSpans() map[int]dateSpan {
	spans := map[int]dateSpan{}
	for _, d := range r.sample.Documents {
		if !d.Date.Known || !r.of.has(r.sample.Periods[d.Period].Name) {
			continue
		}
		span, seen := spans[d.Period]
		if !seen || d.Date.Compare(span.first) < 0 {
			span.first = d.Date
		}
		if !seen || d.Date.Compare(span.last) > 0 {
			span.last = d.Date
		}
		spans[d.Period] = span
	}
	return spans
}

// liesOutside reports whether a date is known, and within none of some spans. Without any span, no date is.
func liesOutside(d date.Date, spans map[int]dateSpan) bool {
	for _, span := range spans {
		if d.Compare(span.first) >= 0 && d.Compare(span.last) <= 0 {
			return false
		}
	}
	return d.Known && len(spans) > 0
}
