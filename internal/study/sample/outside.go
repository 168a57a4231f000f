package sample

import (
	"context"
	"errors"
	"slices"

	"lexshift/internal/analysis/uses"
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

// addDocumentsOutside adds the corpus's dated documents that the run lacks, of any year and in the same groups as the sample's
// periods. A text that has replaced one of the run's own is left out, and so are all if those periods have no dates.
func (r reader) addDocumentsOutside(ctx context.Context, unitField string) error {
	isDated := func(d uses.Document) bool { return d.Date.Known && r.of.has(r.sample.Periods[d.Period].Name) }
	if !slices.ContainsFunc(r.sample.Documents, isDated) {
		return nil
	}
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
	// A text that was moved as well as changed is known by its title and date.
	replacing, err := documentIDs(ctx, r.db, `
		WITH gone AS (FROM period_documents ANTI JOIN documents USING (doc_id) WHERE run = $1)
		SELECT doc_id FROM documents SEMI JOIN gone USING (source) WHERE corpus = $2
		UNION SELECT d.doc_id FROM documents d JOIN gone g ON d.title = g.title AND d.year = g.year AND d.date IS NOT DISTINCT FROM g.date
		WHERE corpus = $2`,
		r.of.Run, r.params.Corpus)
	if err != nil {
		return err
	}
	inRun := map[int64]bool{}
	for _, id := range replacing {
		inRun[id] = true
	}
	for _, d := range r.sample.Documents {
		inRun[d.ID] = true
	}
	for _, d := range documents {
		if !inRun[d.ID] && slices.Contains(groups, d.Group) && d.Date.Known {
			r.sample.Documents = append(r.sample.Documents, uses.Document{
				ID: d.ID, Period: uses.None, Stratum: uses.None, Date: d.Date, Tokens: d.Tokens, Unit: d.Unit, Title: d.Title,
			})
		}
	}
	return nil
}
