package web

import (
	"errors"
	"slices"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// evaluated is the part that the pages of one run and of several share.
type evaluated struct {
	plots.Evaluation
	Measures []string
	Picture  picture
	Grid     grid
}

func (req *request) evaluated() (e evaluated, err error) {
	if e.Evaluation, err = req.Choice.Evaluation(req.ctx, req.db); err != nil {
		return e, err
	}
	for _, measure := range plots.Measures {
		e.Measures = append(e.Measures, measure.Name)
	}
	// A box that was ticked for another list or pair may stand for a metric that this one lacks.
	e.Choice.Metrics = slices.DeleteFunc(e.Choice.Metrics, func(metric string) bool { return !slices.Contains(e.Metrics, metric) })
	req.Query["bar"] = e.Choice.Metrics
	hidden := []string{"list", "tp", "tn", "fp", "fn", "words"}
	if len(req.Choice.Runs) == 1 {
		hidden = append(hidden, "run")
	}
	req.nameAfter("evaluation", e.Tabled(), e.List)
	e.Grid = req.grid("evaluation", store.TableOf(e.Results), hidden...)
	return e, req.picture(&e.Picture, "evaluation", "Evaluation by metric")(e.Bars())
}

// evaluationPage is what the template evaluation shows.
type evaluationPage struct {
	Evaluated evaluated
	Pairs     []store.Pair // for which the run has been evaluated
}

func evaluation(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "Evaluation of " + req.Choice.Run
	pairs, err := evidence.EvaluatedPairs(req.ctx, req.db, req.Choice.Run)
	if err != nil {
		return nil, err
	}
	e, err := req.evaluated()
	return evaluationPage{Evaluated: e, Pairs: pairs}, err
}

// nameFigureOfRuns has the figure evaluation or agreement named after the rankings that it draws.
func (req *request) nameFigureOfRuns(name string) error {
	if name == "evaluation" {
		e, err := req.Choice.Evaluation(req.ctx, req.db)
		req.nameAfter(name, e.Drawn(), e.List, e.Choice.Measure)
		return err
	}
	c, err := req.Choice.Comparison(req.ctx, req.db)
	if err != nil {
		return err
	}
	req.nameAfter(name, c.Opposed())
	return nil
}

// comparePage is what the template compare shows.
type comparePage struct {
	Evaluated     evaluated
	Rankings      []evidence.Ranking
	Names         []string // of those
	First, Second string   // the two that are set against each other
	Agreement     grid
	Differences   [2]grid
	Scores        picture
}

func compare(req *request) (any, error) {
	if !req.Query.Has("run") {
		req.Page = "select"
		return selectRuns(req)
	}
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "Compare runs"
	c, err := req.Choice.Comparison(req.ctx, req.db)
	if _, tooFewOrMany := errors.AsType[evidence.Unavailable](err); tooFewOrMany {
		req.Page, req.Notice = "select", err.Error()
		return selectRuns(req)
	} else if err != nil {
		return nil, err
	}
	first, second := c.Rankings[c.First], c.Rankings[c.Second]
	p := comparePage{Rankings: c.Rankings, First: first.Name, Second: second.Name}
	for _, r := range c.Rankings {
		p.Names = append(p.Names, r.Name)
	}
	req.Cautions = nil
	for _, run := range slices.Compact(slices.Sorted(slices.Values(req.Choice.Runs))) {
		cautions, err := req.cautionsOf(run)
		if err != nil {
			return nil, err
		}
		for _, caution := range cautions {
			req.Cautions = append(req.Cautions, run+": "+caution)
		}
	}
	chosen := req.Choice.Pair
	names := []string{"higher in first", "higher in second"}
	for side, ranking := range c.Opposed() {
		req.nameAfter(names[side], c.Opposed())
		req.Choice.Pair = ranking.Pair // to which its words link
		p.Differences[side] = req.grid(names[side], c.Differences(side == 1), "score_first", "score_second")
		p.Differences[side].Heads[1].Label = "place in " + first.Name
		p.Differences[side].Heads[2].Label = "in " + second.Name
	}
	req.Choice.Pair = chosen
	if p.Evaluated, err = req.evaluated(); err != nil {
		return nil, err
	}
	req.nameAfter("agreement", c.Rankings)
	p.Agreement = req.grid("agreement", store.TableOf(c.Agreements()))
	err = req.picture(&p.Scores, "agreement", "Each word's two scores")(plots.Scores(c))
	return p, err
}
