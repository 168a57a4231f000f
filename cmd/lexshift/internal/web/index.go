package web

import (
	"fmt"
	"strings"

	"lexshift/cmd/lexshift/internal/evidence"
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

// Evaluation returns the run's headline evaluation in words, or "" if it has none.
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

func selectRuns(req *request) (any, error) {
	req.Title = "Select runs"
	runs, err := evidence.RunResults(req.ctx, req.db)
	var cards []runCard
	for _, run := range evidence.Rows(runs) {
		cards = append(cards, runCard{Row: run})
	}
	return cards, err
}
