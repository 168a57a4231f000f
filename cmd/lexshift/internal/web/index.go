package web

import (
	"cmp"
	"fmt"
	"strings"

	"lexshift/cmd/lexshift/internal/exhibit"
)

// runCard is a run in the index and in the list to select from.
type runCard struct {
	exhibit.Row
	Periods, Settings grid
}

// runsQuery describes each run by its first headline pair and model, and its latest evaluation there.
const runsQuery = `
	WITH headline AS (
		SELECT run, _models(params)[1] AS model, period_a, period_b FROM runs JOIN period_pairs p USING (run)
		WHERE headline QUALIFY row_number() OVER (PARTITION BY run ORDER BY p.position) = 1
	), counted AS (
		SELECT run, count(rank) AS ranked, count(*) FILTER (changed) AS changed, count(changed) AS judged, list(word ORDER BY rank) FILTER (rank <= 8) AS top
		FROM changes JOIN headline USING (run, model, period_a, period_b) GROUP BY run
	), judged AS (
		SELECT run, list, protocol, spearman, spearman_low, spearman_high, accuracy, covered,
			(SELECT any_value(accuracy) FROM evaluations b
				WHERE (b.run, b.model, b.list, b.period_a, b.period_b, b.metric) = (e.run, e.model, e.list, e.period_a, e.period_b, 'majority_baseline')) AS baseline
		FROM evaluations e JOIN headline USING (run, model, period_a, period_b)
		WHERE metric = 'score' QUALIFY row_number() OVER (PARTITION BY run ORDER BY e.rowid DESC) = 1
	)
	SELECT run, method, corpus, strftime(finished, '%Y-%m-%d %H:%M UTC') AS finished, period_a, period_b,
		coalesce(ranked, 0)::INTEGER AS ranked, if(counted.judged > 0, changed, NULL) AS changed, top, judged.* EXCLUDE (run)
	FROM runs LEFT JOIN headline USING (run) LEFT JOIN counted USING (run) LEFT JOIN judged USING (run) ORDER BY position DESC`

func index(v *visit) (any, error) {
	v.Title = "Runs"
	corpora, errCorpora := v.db.Query(v.ctx, exhibit.CorporaQuery)
	runs, err := v.db.Query(v.ctx, runsQuery)
	if err := cmp.Or(errCorpora, err); err != nil {
		return nil, err
	}
	var cards []runCard
	for _, run := range exhibit.Rows(runs) {
		name := run.Text("run")
		periods, errPeriods := v.db.Query(v.ctx, "SELECT period, documents, tokens FROM periods WHERE run = ? ORDER BY position", name)
		settings, err := v.db.Query(v.ctx, exhibit.SettingsQuery, name)
		if err := cmp.Or(errPeriods, err); err != nil {
			return nil, err
		}
		cards = append(cards, runCard{run, v.grid(name+" periods", periods), v.grid(name+" settings", settings)})
	}
	return map[string]any{"Corpora": v.grid("corpora", corpora), "Runs": cards, "CSV": v.offer("runs", runs)}, nil
}

// Evaluation is the run's headline evaluation in words.
func (c runCard) Evaluation() string {
	var parts []string
	if c.Row["spearman"] != nil {
		parts = append(parts, fmt.Sprintf("rho %.2f", c.Number("spearman")))
	}
	if c.Row["spearman"] != nil && c.Row["spearman_low"] != nil {
		parts[0] += fmt.Sprintf(" (%.2f to %.2f)", c.Number("spearman_low"), c.Number("spearman_high"))
	}
	if c.Row["accuracy"] != nil && c.Row["baseline"] != nil {
		parts = append(parts, fmt.Sprintf("accuracy %.2f by %s (always the commoner label: %.2f)", c.Number("accuracy"), c.Text("protocol"), c.Number("baseline")))
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("against %v words of %s: %s", c.Row["covered"], c.Text("list"), strings.Join(parts, ", "))
}

// Count returns a column of whole numbers that is not NULL.
func (c runCard) Count(column string) int { return int(c.Number(column)) }

func selectRuns(v *visit) (any, error) {
	v.Title = "Select runs"
	runs, err := v.db.Query(v.ctx, runsQuery)
	var cards []runCard
	for _, run := range exhibit.Rows(runs) {
		cards = append(cards, runCard{Row: run})
	}
	return cards, err
}
