package store

import (
	"context"
	"reflect"
	"slices"
	"strings"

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
	return db.transaction(ctx, func() error {
		for _, e := range evaluations {
			if err := db.saveGold(ctx, e.Gold); err != nil {
				return err
			}
			for _, r := range e.Results {
				if err := db.exec(ctx, "DELETE FROM evaluations WHERE run = ? AND model = ? AND list = ? AND period_a = ? AND period_b = ? AND metric = ? AND protocol = ?",
					e.Run, e.Model, e.Gold.Name, e.A, e.B, r.Metric, r.Protocol); err != nil {
					return err
				}
			}
			if err := appendAll(db, "evaluations", e.Results, func(w *rowWriter, _ int, r evaluate.Result) {
				count := func(n int) any {
					if r.Total() == 0 {
						return nil
					}
					return int32(n)
				}
				w.add(e.Run, e.Model, e.Gold.Name, e.A, e.B, r.Metric, r.Protocol, int32(r.Words), int32(r.Words-len(r.Missing)), r.Missing,
					Finite(r.Spearman), Finite(r.Low), Finite(r.High), Finite(r.SpearmanRaw),
					count(r.TP), count(r.TN), count(r.FP), count(r.FN), Finite(r.Accuracy()), Finite(r.F1()), orNull(r.Note))
			}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (db *DB) saveGold(ctx context.Context, gold wordlist.Gold) error {
	return inOrder(
		func() error { return db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _labels AS FROM gold LIMIT 0") },
		func() error {
			return appendAll(db, "_labels", gold.Labels, func(w *rowWriter, _ int, label wordlist.Label) {
				w.add(gold.Name, label.Word, Pointed(label.Graded), Pointed(label.Changed))
			})
		},
		func() error {
			const stale = "EXISTS (FROM gold WHERE list = $1 EXCEPT FROM _labels) OR EXISTS (FROM _labels EXCEPT FROM gold)"
			runs, err := db.Strings(ctx, "SELECT DISTINCT run FROM evaluations WHERE list = $1 AND ("+stale+") ORDER BY run", gold.Name)
			if err != nil || len(runs) == 0 {
				return err
			}
			say.IfAny(db.file.Report, "The list has other labels than the stored one of its name, so the old results of %s against it are removed: %s.", "run", runs)
			return db.exec(ctx, "DELETE FROM evaluations WHERE list = ?", gold.Name)
		},
		func() error { return db.exec(ctx, "DELETE FROM gold WHERE list = ?", gold.Name) },
		func() error { return db.exec(ctx, "INSERT INTO gold FROM _labels") },
	)
}

// Pointed returns the value for a Table or a column: NULL for a nil pointer.
func Pointed[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}

// CorpusGold returns the list that came with the texts of a run's corpus. It has no labels if none did.
// Of several lists it returns the first.
func (db *DB) CorpusGold(ctx context.Context, run string) (wordlist.Gold, error) {
	lists, err := db.CorpusLists(ctx, run)
	return append(lists, wordlist.Gold{})[0], err
}

// CorpusLists returns the labels that came with a run's corpus: one list, or one for each pair of periods, or none.
func (db *DB) CorpusLists(ctx context.Context, run string) (lists []wordlist.Gold, err error) {
	err = db.decode(ctx, &lists, `SELECT coalesce(list(own ORDER BY own.Name), []) FROM (
		SELECT {'Name': list, 'Labels': list({'Word': word, 'Graded': graded, 'Changed': changed} ORDER BY word)} AS own
		FROM runs JOIN corpora c USING (corpus) JOIN gold g ON g.list = c.gold OR starts_with(g.list, c.gold || $2) WHERE run = $1 GROUP BY list)`, run, wordlist.GroupingMark)
	return lists, err
}

// FreeListName returns the name to store a list under. That is its own, unless a corpus came with other labels under the
// same name: those could not be read again, so the list then gets " (file)" after its name.
func (db *DB) FreeListName(ctx context.Context, gold wordlist.Gold) (string, error) {
	var stored []wordlist.Label
	err := db.decode(ctx, &stored, `SELECT coalesce(list({'Word': word, 'Graded': graded, 'Changed': changed} ORDER BY word), [])
		FROM gold WHERE list = ? AND list IN (SELECT c.gold FROM corpora c)`, gold.Name)
	given := slices.SortedFunc(slices.Values(gold.Labels), func(a, b wordlist.Label) int { return strings.Compare(a.Word, b.Word) })
	if err != nil || len(stored) == 0 || reflect.DeepEqual(stored, given) {
		return gold.Name, err
	}
	return gold.Name + " (file)", nil
}
