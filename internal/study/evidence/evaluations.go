package evidence

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/say"
	"lexshift/store"
)

// Evaluations is the stored results of some rankings against one gold list, each ranking's oldest first.
type Evaluations struct {
	store.Table
	Rankings []Ranking
	List     string
	Lists    []string // all that any of the rankings was judged against
	Metrics  []string // that the table has, the score first
}

// StoredEvaluations returns the results against a list, or for "" against the one last used. Lists is empty if there are none at all.
func StoredEvaluations(ctx context.Context, db *store.DB, rankings []Ranking, list string) (Evaluations, error) {
	e := Evaluations{Rankings: rankings, List: list}
	for _, r := range rankings {
		table, err := db.Query(ctx, `SELECT run, nullif(model, '') AS model, list, metric, protocol, words, covered,
			spearman, spearman_low, spearman_high, spearman_raw, accuracy, f1, tp, tn, fp, fn, note FROM evaluations WHERE `+inPair+" ORDER BY rowid", pairArgs(r.Pair)...)
		if err != nil {
			return e, err
		}
		e.Columns, e.Rows = table.Columns, append(e.Rows, table.Rows...)
	}
	if len(e.Rows) == 0 {
		return e, nil
	}
	e.Lists, e.List = distinct(e.Table, "list"), cmp.Or(list, e.Column("list")[len(e.Rows)-1].(string))
	if !slices.Contains(e.Lists, e.List) {
		return e, Unavailablef("these runs were not evaluated against %q; choose from %s", list, say.Some(e.Lists))
	}
	e.Rows = slices.DeleteFunc(e.Rows, func(row []any) bool { return row[slices.Index(e.Columns, "list")] != e.List })
	e.Metrics = distinct(e.Table, "metric")
	order := slices.Concat([]string{"score"}, store.Metrics(), e.Metrics)
	slices.SortFunc(e.Metrics, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	return e, nil
}

// distinct returns the values of a column of text, each where it first occurs.
func distinct(t store.Table, column string) (values []string) {
	for _, value := range t.Column(column) {
		if !slices.Contains(values, value.(string)) {
			values = append(values, value.(string))
		}
	}
	return values
}
