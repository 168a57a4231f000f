package store

import (
	"context"
	"maps"
	"slices"

	"lexshift/internal/analysis/judged"
)

// SaveJudgedSummary replaces the senses, shares, changes and agreement that a run has from people's judgments.
func (db *DB) SaveJudgedSummary(ctx context.Context, run string, summary judged.RunSummary) error {
	return db.Transaction(ctx, func() error {
		if err := db.clear(ctx, run, "judged_senses", "judged_shares", "judged_changes", "judged_agreement"); err != nil {
			return err
		}
		if err := db.saveJudgedSenses(run, summary.Senses); err != nil {
			return err
		}
		if err := db.saveJudgedShares(run, summary.Words); err != nil {
			return err
		}
		if err := db.saveJudgedChanges(run, summary.Words); err != nil {
			return err
		}
		return db.saveJudgedAgreement(run, summary.Summary)
	})
}

func (db *DB) saveJudgedSenses(run string, senses []judged.UseSense) error {
	return appendAll(db, "judged_senses", senses, func(w *rowWriter, _ int, s judged.UseSense) {
		w.add(run, s.Word, s.Basis, s.Use.ID, orNull(s.Sense), s.Use.Period, orNull(s.Use.Document), s.Use.Word)
	})
}

func (db *DB) saveJudgedShares(run string, words []judged.Word) error {
	return appendAll(db, "judged_shares", words, func(w *rowWriter, _ int, word judged.Word) {
		for i, s := range word.Shares {
			w.add(run, word.Word, word.Basis, s.Sense, s.Period, s.Uses, int32(s.Of), s.Share, s.Low, s.High, int32(i+1))
		}
	})
}

func (db *DB) saveJudgedChanges(run string, words []judged.Word) error {
	return appendAll(db, "judged_changes", words, func(w *rowWriter, _ int, word judged.Word) {
		for _, c := range word.Changes {
			w.add(run, word.Word, word.Basis, c.A, c.B, int32(c.UsesA), int32(c.UsesB),
				c.Graded, c.Changed(), c.Gained, c.Lost, c.Moved != nil, orNull(c.Note()))
		}
	})
}

// saveJudgedAgreement writes a row for each word and basis, after a row without a word for each basis as a whole.
func (db *DB) saveJudgedAgreement(run string, summary judged.Summary) error {
	return db.appendTo("judged_agreement", func(w *rowWriter) error {
		add := func(word, basis string, a judged.Agreement) {
			w.add(run, orNull(word), basis, int32(a.Annotators), int32(a.Judgments), int32(a.Shared), finite(a.Alpha))
		}
		for _, basis := range slices.Sorted(maps.Keys(summary.Overall)) {
			add("", basis, summary.Overall[basis])
		}
		for _, word := range summary.Words {
			add(word.Word, word.Basis, word.Agreement)
		}
		return nil
	})
}
