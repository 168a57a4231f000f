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

// DocumentsBetween returns the documents that a sample with Between adds to some periods of a run.
func DocumentsBetween(ctx context.Context, db *store.DB, run string, periods []string) ([]uses.Document, error) {
	r, err := outline(ctx, db, Of{Run: run, Periods: periods, Between: true}, "")
	return slices.DeleteFunc(r.sample.Documents, func(d uses.Document) bool { return d.Period != uses.None }), err
}

// dateSpan is the first and the last date of a period's documents.
type dateSpan struct{ first, last date.Date }

// addDocumentsBetween adds the corpus's documents that lie between the sample's periods, and in the same groups as those.
func (r reader) addDocumentsBetween(ctx context.Context, unitField string) error {
	groups, err := r.db.Strings(ctx, `SELECT DISTINCT coalesce(group_name, '') FROM periods
		WHERE run = $1 AND ($2 OR list_contains($3::VARCHAR[], period))`, r.of.Run, r.of.Periods == nil, append([]string{}, r.of.Periods...))
	if err != nil {
		return err
	}
	selection := store.Selection{Corpus: r.params.Corpus, Paths: r.params.Paths, Where: r.params.Where, By: r.params.By, Unit: unitField}
	documents, _, err := r.db.Documents(ctx, selection, progress.Silent{})
	if errors.As(err, new(store.NoDocumentsError)) {
		return nil
	} else if err != nil {
		return err
	}
	inRun := map[int64]bool{}
	for _, d := range r.sample.Documents {
		inRun[d.ID] = true
	}
	spans := r.dateSpans()
	for _, d := range documents {
		if !inRun[d.ID] && slices.Contains(groups, d.Group) && liesBetween(d.Date, spans) {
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

// liesBetween reports whether a date is after one span and before another, and within none.
func liesBetween(d date.Date, spans map[int]dateSpan) bool {
	var followsOne, precedesOne bool
	for _, span := range spans {
		switch {
		case d.Compare(span.last) > 0:
			followsOne = true
		case d.Compare(span.first) < 0:
			precedesOne = true
		default:
			return false
		}
	}
	return followsOne && precedesOne
}
