package web

import (
	"fmt"
	"strings"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// runCard is a run in the index and in the list to select from.
type runCard struct {
	evidence.Row
	Periods, Settings grid
	Cautions          []string
}

func index(req *request) (any, error) {
	req.Title = "Runs"
	corpora, err := evidence.Corpora(req.ctx, req.db)
	if err != nil {
		return nil, err
	}
	runs, err := evidence.RunResults(req.ctx, req.db)
	if err != nil {
		return nil, err
	}
	var cards []runCard
	for _, run := range evidence.Rows(runs) {
		name := run.Text("run")
		periods, err := evidence.Periods(req.ctx, req.db, name)
		if err != nil {
			return nil, err
		}
		settings, err := evidence.Settings(req.ctx, req.db, name)
		if err != nil {
			return nil, err
		}
		cautions, err := req.cautionsOf(name)
		if err != nil {
			return nil, err
		}
		cards = append(cards, runCard{run, req.grid(name+" periods", periods), req.grid(name+" settings", settings), cautions})
	}
	return map[string]any{"Corpora": req.grid("corpora", corpora), "Runs": cards, "CSV": req.offer("runs", runs)}, nil
}

// Evaluation returns the run's latest evaluation in words, or "" if it has none.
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
	text := fmt.Sprintf("against %v words of %s", c.Row["covered"], c.Text("list"))
	if c.Row["judged_a"] != c.Row["period_a"] || c.Row["judged_b"] != c.Row["period_b"] {
		text += ", for " + c.EvaluatedPair()
	}
	return text + ": " + strings.Join(parts, ", ")
}

// EvaluatedPair names the periods of that evaluation.
func (c runCard) EvaluatedPair() string {
	return plots.PairName(store.Pair{A: c.Text("judged_a"), B: c.Text("judged_b")})
}

func selectRuns(req *request) (any, error) {
	req.Title = "Select runs"
	runs, err := evidence.RunResults(req.ctx, req.db)
	var cards []runCard
	for _, run := range evidence.Rows(runs) {
		cards = append(cards, runCard{Row: run})
	}
	return cards, err
}
