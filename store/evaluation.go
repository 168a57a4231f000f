package store

import (
	"context"

	"lexshift/internal/evaluate"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/say"
)

// Evaluation is a list and the results against it for one pair.
type Evaluation struct {
	Pair
	Gold    wordlist.Gold
	Results []evaluate.Result
}

// SaveEvaluations stores lists and results in one transaction. They replace earlier ones of the same list, run, pair,
// metric and protocol. If a list's labels have changed, all results against its old labels go.
func (db *DB) SaveEvaluations(ctx context.Context, evaluations []Evaluation) error {
	return db.Transaction(ctx, func() error {
		for _, e := range evaluations {
			if err := db.saveGold(ctx, e.Gold); err != nil {
				return err
			}
			if err := db.saveResults(ctx, e); err != nil {
				return err
			}
		}
		return nil
	})
}

func (db *DB) saveResults(ctx context.Context, e Evaluation) error {
	for _, r := range e.Results {
		err := db.exec(ctx, `DELETE FROM evaluations
			WHERE run = ? AND model = ? AND list = ? AND period_a = ? AND period_b = ? AND metric = ? AND protocol = ?`,
			e.Run, e.Model, e.Gold.Name, e.A, e.B, r.Metric, r.Protocol)
		if err != nil {
			return err
		}
	}
	return appendAll(db, "evaluations", e.Results, func(w *rowWriter, _ int, r evaluate.Result) {
		var tp, tn, fp, fn any
		if r.Total() > 0 {
			tp, tn, fp, fn = int32(r.TP), int32(r.TN), int32(r.FP), int32(r.FN)
		}
		w.add(e.Run, e.Model, e.Gold.Name, e.A, e.B, r.Metric, r.Protocol,
			int32(r.Words), int32(r.Words-len(r.Missing)), r.Missing,
			finite(r.Spearman), finite(r.Low), finite(r.High), finite(r.SpearmanRaw),
			tp, tn, fp, fn, finite(r.Accuracy()), finite(r.F1()), orNull(r.Note))
	})
}

// saveGold replaces the stored list of the same name. If that had other labels, the results against it are removed.
func (db *DB) saveGold(ctx context.Context, gold wordlist.Gold) error {
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _labels AS FROM gold LIMIT 0"); err != nil {
		return err
	}
	err := appendAll(db, "_labels", gold.Labels, func(w *rowWriter, _ int, label wordlist.Label) {
		w.add(gold.Name, label.Word, pointed(label.Graded), pointed(label.Changed))
	})
	if err != nil {
		return err
	}
	const labelsDiffer = "(EXISTS (FROM gold WHERE list = $1 EXCEPT FROM _labels) OR EXISTS (FROM _labels EXCEPT FROM gold))"
	stale, err := db.Strings(ctx,
		"SELECT DISTINCT run FROM evaluations WHERE list = $1 AND "+labelsDiffer+" ORDER BY run", gold.Name)
	if err != nil {
		return err
	}
	if len(stale) > 0 {
		const format = "The list has other labels than the stored one of its name, so the old results of %s against it are removed: %s."
		say.IfAny(db.file.Reporter(), format, "run", stale)
		if err := db.exec(ctx, "DELETE FROM evaluations WHERE list = ?", gold.Name); err != nil {
			return err
		}
	}
	if err := db.exec(ctx, "DELETE FROM gold WHERE list = ?", gold.Name); err != nil {
		return err
	}
	return db.exec(ctx, "INSERT INTO gold FROM _labels")
}

// RemoveJudgedEvaluations removes the results of a corpus's runs against the lists of JudgedLists, and returns those runs.
// Such a list goes too, once no result is left against it.
func (db *DB) RemoveJudgedEvaluations(ctx context.Context, corpus string) (runs []string, err error) {
	const theirs = "FROM evaluations WHERE run IN (SELECT run FROM runs WHERE " + inCorpus + ") AND starts_with(list, $2)"
	if runs, err = db.Strings(ctx, "SELECT DISTINCT run "+theirs+" ORDER BY run", corpus, judgedList); err != nil {
		return nil, err
	}
	if err := db.exec(ctx, "DELETE "+theirs, corpus, judgedList); err != nil {
		return nil, err
	}
	err = db.exec(ctx, "DELETE FROM gold WHERE starts_with(list, ?) AND list NOT IN (SELECT list FROM evaluations)", judgedList)
	return runs, err
}

// pointed returns the value for a Table or a column: NULL for a nil pointer.
func pointed[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}
