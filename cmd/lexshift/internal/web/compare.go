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
	e.Grid = req.grid("evaluation", store.TableOf(e.Results), hidden...)
	return e, req.picture(&e.Picture, "evaluation", "Evaluation by metric")(e.Bars())
}

func evaluation(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "Evaluation of " + req.Choice.Run
	e, err := req.evaluated()
	return map[string]any{"Evaluated": e}, err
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
	var names []string
	for _, r := range c.Rankings {
		names = append(names, r.Name)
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
	first, second, chosen := c.Rankings[c.First], c.Rankings[c.Second], req.Choice.Pair
	var differences [2]grid
	for side, ranking := range []evidence.Ranking{first, second} {
		req.Choice.Pair = ranking.Pair // to which its words link
		differences[side] = req.grid([]string{"higher in first", "higher in second"}[side], c.Differences(side == 1), "score_first", "score_second")
		differences[side].Heads[1].Label, differences[side].Heads[2].Label = "place in "+first.Name, "in "+second.Name
	}
	req.Choice.Pair = chosen
	var scores picture
	e, err := req.evaluated()
	if err != nil {
		return nil, err
	}
	err = req.picture(&scores, "agreement", "Each word's two scores")(plots.Scores(c))
	return map[string]any{
		"Evaluated": e, "Rankings": c.Rankings, "Names": names, "First": first.Name, "Second": second.Name,
		"Agreement": req.grid("agreement", c.Agreement()), "Differences": differences, "Scores": scores,
	}, err
}
