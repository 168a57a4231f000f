package web

import (
	"fmt"
	"math"
	"strings"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// runCard is a run in the index and in the list to select from.
type runCard struct {
	evidence.RunResult
	Periods, Settings grid
	Cautions          []string
	SenseChanges      []store.SenseChange // the first few in which a sense came or went
}

// indexPage is what the template index shows.
type indexPage struct {
	Runs        []runCard
	Corpora     grid
	CorpusNames []string
	CSV         string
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
	for _, run := range runs {
		name := run.Run
		periods, err := evidence.PeriodSizes(req.ctx, req.db, name)
		if err != nil {
			return nil, err
		}
		settings, err := evidence.Settings(req.ctx, req.db, name, new(evidence.PathNames))
		if err != nil {
			return nil, err
		}
		cautions, err := req.cautionsOf(name)
		if err != nil {
			return nil, err
		}
		changes, err := evidence.LeadingSenseChanges(req.ctx, req.db, store.Pair{Run: name, A: run.PeriodA, B: run.PeriodB})
		if err != nil {
			return nil, err
		}
		cards = append(cards, runCard{
			RunResult: run, Cautions: cautions, SenseChanges: changes,
			Periods: req.grid(name+" periods", store.TableOf(periods)), Settings: req.grid(name+" settings", store.TableOf(settings)),
		})
	}
	p := indexPage{Runs: cards, Corpora: req.grid("corpora", store.TableOf(corpora)), CSV: req.offer("runs", store.TableOf(runs))}
	for _, corpus := range corpora {
		p.CorpusNames = append(p.CorpusNames, corpus.Name)
	}
	return p, nil
}

// Evaluation returns the run's latest evaluation in words, or "" if it has none.
func (c runCard) Evaluation() string {
	var parts []string
	if !math.IsNaN(c.Spearman) {
		rho := fmt.Sprintf("rho %.2f", c.Spearman)
		if !math.IsNaN(c.SpearmanLow) {
			rho += fmt.Sprintf(" (%.2f to %.2f)", c.SpearmanLow, c.SpearmanHigh)
		}
		parts = append(parts, rho)
	}
	if !math.IsNaN(c.Accuracy) && !math.IsNaN(c.Baseline) {
		parts = append(parts, fmt.Sprintf("accuracy %.2f by %s (always the commoner label: %.2f)", c.Accuracy, c.Protocol, c.Baseline))
	}
	if parts == nil {
		return ""
	}
	text := fmt.Sprintf("against %d words of %s", *c.Covered, c.List)
	if c.EvaluatedA != c.PeriodA || c.EvaluatedB != c.PeriodB {
		text += ", for " + c.EvaluatedPair()
	}
	return text + ": " + strings.Join(parts, ", ")
}

// EvaluatedPair names the periods of that evaluation.
func (c runCard) EvaluatedPair() string {
	return plots.PairName(store.Pair{A: c.EvaluatedA, B: c.EvaluatedB})
}

func selectRuns(req *request) (any, error) {
	req.Title = "Select runs"
	runs, err := evidence.RunResults(req.ctx, req.db)
	var cards []runCard
	for _, run := range runs {
		cards = append(cards, runCard{RunResult: run})
	}
	return cards, err
}
