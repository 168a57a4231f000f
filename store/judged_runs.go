package store

import (
	"context"

	"lexshift/internal/analysis/judged"
)

// RunsSharingJudgments returns the runs in which the judgments of a corpus may count.
// For the empty name, those are the runs of vectors without text.
func (db *DB) RunsSharingJudgments(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, "SELECT run FROM runs WHERE "+inCorpus, corpus)
}

// RunForJudgments reads what decides how the judgments of a run's corpus count in the run.
func (db *DB) RunForJudgments(ctx context.Context, name string) (run judged.Run, err error) {
	in, err := db.JudgingOf(ctx, name)
	if err != nil {
		return run, err
	}
	if run.Slicing, err = db.SlicingOf(ctx, name); err != nil {
		return run, err
	}
	if run.Drawn, err = db.drawnLocations(ctx, in); err != nil {
		return run, err
	}
	if run.Spellings, err = db.judgedSpellings(ctx, in); err != nil {
		return run, err
	}
	err = db.decode(ctx, &run.Pairs, "SELECT list([period_a, period_b] ORDER BY position) FROM period_pairs WHERE run = ?", name)
	return run, err
}

// SlicingOf returns a run's periods with their years, and the field that it is grouped by.
func (db *DB) SlicingOf(ctx context.Context, run string) (slicing judged.Slicing, err error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return slicing, err
	}
	slicing.By = stored.By
	err = db.decode(ctx, &slicing.Periods, `
		SELECT list({'Name': period, 'First': first_year, 'Last': last_year} ORDER BY position)
		FROM (SELECT period, position, min(year) AS first_year, max(year) AS last_year
			FROM periods LEFT JOIN period_documents USING (run, period) WHERE run = ? GROUP BY ALL)`, run)
	return slicing, err
}

// judgedSpellings returns the form that a run has each word of its corpus's judged uses in.
func (db *DB) judgedSpellings(ctx context.Context, in Judging) (map[string]string, error) {
	words, err := db.Strings(ctx, "SELECT DISTINCT word FROM judged_uses WHERE "+inCorpus, in.Corpus)
	if err != nil {
		return nil, err
	}
	forms, err := db.FindWords(ctx, in.Run, words)
	if err != nil {
		return nil, err
	}
	spellings := map[string]string{}
	for i, word := range words {
		spellings[word] = forms[i]
	}
	return spellings, nil
}

// drawnLocation is a judged.Location with the identifier of its use.
type drawnLocation struct {
	ID       string `db:"identifier"`
	Period   string `db:"period"`
	Document int64  `db:"doc_id"`
	Position int    `db:"position"`
}

// drawnLocations returns, by identifier, where a run has the uses that were drawn from its corpus.
func (db *DB) drawnLocations(ctx context.Context, in Judging) (map[string]judged.Location, error) {
	inSameDocuments, err := Select[drawnLocation](ctx, db, `
		SELECT identifier, d.period, doc_id, position FROM judged_uses JOIN period_documents d USING (doc_id)
		WHERE `+inCorpus+` AND d.run = $2`, in.Corpus, in.Run)
	if err != nil {
		return nil, err
	}
	inOtherVersions, err := db.locationsInOtherVersions(ctx, in)
	if err != nil {
		return nil, err
	}
	locations := map[string]judged.Location{}
	for _, at := range append(inSameDocuments, inOtherVersions...) {
		locations[at.ID] = judged.Location{Period: at.Period, Document: at.Document, Position: at.Position}
	}
	return locations, nil
}

// locationsInOtherVersions finds the uses whose file was edited between the drawing and the training, so that the run has
// another version of their document. Two documents are taken for versions of one if they have the same file name or year,
// both have the use's sentence, and one of them has left the corpus.
func (db *DB) locationsInOtherVersions(ctx context.Context, in Judging) ([]drawnLocation, error) {
	const candidates = `WITH elsewhere AS (
			SELECT identifier, position AS drawn_at, sentence AS text, source, year,
				doc_id NOT IN (SELECT doc_id FROM documents) AS is_gone
			FROM judged_uses
			WHERE ` + inCorpus + ` AND sentence IS NOT NULL AND doc_id NOT IN (SELECT doc_id FROM period_documents WHERE run = $2)
		), own AS (
			SELECT doc_id, period, source, year, doc_id NOT IN (SELECT doc_id FROM documents) AS is_gone
			FROM period_documents WHERE run = $2
		) `
	const anyIsGone = "SELECT EXISTS (FROM elsewhere WHERE is_gone OR EXISTS (FROM own WHERE is_gone))"
	var isWorthSearching bool // the search takes a pass over the whole text
	err := db.row(ctx, candidates+anyIsGone, in.Corpus, in.Run).Scan(&isWorthSearching)
	if err != nil || !isWorthSearching {
		return nil, err
	}
	return Select[drawnLocation](ctx, db, candidates+`
		SELECT identifier, period, doc_id, position FROM elsewhere u JOIN _all_sentences USING (text) JOIN own d USING (doc_id)
		WHERE (u.is_gone OR d.is_gone) AND (parse_filename(u.source) = parse_filename(d.source) OR u.year = d.year)
		QUALIFY row_number() OVER (PARTITION BY identifier ORDER BY u.source <> d.source, abs(position - drawn_at), doc_id) = 1`,
		in.Corpus, in.Run)
}
