package evidence

import (
	"cmp"
	"context"
	"slices"

	"lexshift/internal/say"
	"lexshift/store"
)

// GoldThresholdMark stands between the name of a protocol and the threshold that made graded labels binary.
// Results under different thresholds thus have different protocols, and none replaces another.
const GoldThresholdMark = "; gold > "

// StoredResult is how well the score, a metric or a baseline of one ranking agrees with a gold list.
type StoredResult struct {
	Run          string  `db:"run"`
	Model        string  `db:"model,null"`
	List         string  `db:"list"`
	Metric       string  `db:"metric"`
	Protocol     string  `db:"protocol"` // how words were called changed
	Words        int     `db:"words"`    // in the list
	Covered      int     `db:"covered"`  // those of them that have a value
	Spearman     float64 `db:"spearman"`
	SpearmanLow  float64 `db:"spearman_low"`
	SpearmanHigh float64 `db:"spearman_high"`
	SpearmanRaw  float64 `db:"spearman_raw"` // of the distance before it was standardised
	Accuracy     float64 `db:"accuracy"`
	F1           float64 `db:"f1"`
	TP           *int    `db:"tp"` // the four counts are nil if no word has both a call and a binary label
	TN           *int    `db:"tn"`
	FP           *int    `db:"fp"`
	FN           *int    `db:"fn"`
	Note         string  `db:"note,null"`
}

// Evaluations is the stored results of some rankings against one gold list.
type Evaluations struct {
	Results  []StoredResult // ranking by ranking, and each one's oldest first
	Rankings []Ranking
	List     string
	Lists    []string // all that any of the rankings was evaluated against
	Metrics  []string // that the results have, the score first
}

// StoredEvaluations returns the results against a list, or for "" against the one last used.
// Lists is empty if the rankings have no results at all.
func StoredEvaluations(ctx context.Context, db *store.DB, rankings []Ranking, list string) (Evaluations, error) {
	e := Evaluations{Rankings: rankings, List: list}
	for _, r := range rankings {
		results, err := store.Select[StoredResult](ctx, db, `
			SELECT run, model, list, metric, protocol, words, covered,
				spearman, spearman_low, spearman_high, spearman_raw, accuracy, f1, tp, tn, fp, fn, note
			FROM evaluations WHERE `+inPair+" ORDER BY rowid", pairArgs(r.Pair)...)
		if err != nil {
			return e, err
		}
		e.Results = append(e.Results, results...)
	}
	if len(e.Results) == 0 {
		return e, nil
	}
	for _, r := range e.Results {
		if !slices.Contains(e.Lists, r.List) {
			e.Lists = append(e.Lists, r.List)
		}
	}
	e.List = cmp.Or(list, e.Results[len(e.Results)-1].List)
	if !slices.Contains(e.Lists, e.List) {
		return e, Unavailablef("these runs were not evaluated against %q; choose from %s", list, say.Some(e.Lists))
	}
	e.Results = slices.DeleteFunc(e.Results, func(r StoredResult) bool { return r.List != e.List })
	e.Metrics = metricsOfResults(e.Results)
	return e, nil
}

// EvaluatedPairs returns the pairs of periods for which a run has been evaluated, under any model, with the latest first.
func EvaluatedPairs(ctx context.Context, db *store.DB, run string) ([]store.Pair, error) {
	return store.Select[store.Pair](ctx, db, `
		SELECT run, period_a, period_b FROM evaluations WHERE run = ? GROUP BY ALL ORDER BY max(rowid) DESC`, run)
}

// metricsOfResults returns the score, the metrics in their usual order, and then the baselines, as far as the results have them.
func metricsOfResults(results []StoredResult) (metrics []string) {
	for _, r := range results {
		if !slices.Contains(metrics, r.Metric) {
			metrics = append(metrics, r.Metric)
		}
	}
	order := slices.Concat([]string{"score"}, store.Metrics(), metrics)
	slices.SortFunc(metrics, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	return metrics
}
