package web

import (
	"cmp"
	"errors"
	"slices"

	"lexshift/cmd/lexshift/internal/exhibit"
)

// evaluated is the part that the pages of one run and of several share.
type evaluated struct {
	exhibit.Evaluation
	Measures []string
	Picture  picture
	Grid     grid
}

func (v *visit) evaluated() (e evaluated, err error) {
	if e.Evaluation, err = v.Choice.Evaluation(v.ctx, v.db); err != nil {
		return e, err
	}
	for _, measure := range exhibit.Measures {
		e.Measures = append(e.Measures, measure[0])
	}
	// A box that was ticked for another list or pair may stand for a metric that this one lacks.
	e.Choice.Metrics = slices.DeleteFunc(e.Choice.Metrics, func(metric string) bool { return !slices.Contains(e.Metrics, metric) })
	v.Query["bar"] = e.Choice.Metrics
	hidden := []string{"list", "tp", "tn", "fp", "fn", "words"}
	if len(v.Choice.Runs) == 1 {
		hidden = append(hidden, "run")
	}
	e.Grid = v.grid("evaluation", e.Table, hidden...)
	return e, v.picture(&e.Picture, "evaluation", "Evaluation by metric")(e.Bars())
}

func evaluation(v *visit) (any, error) {
	if err := v.choose(); err != nil {
		return nil, err
	}
	v.Title = "Evaluation of " + v.Choice.Run
	e, err := v.evaluated()
	return map[string]any{"Evaluated": e}, err
}

func compare(v *visit) (any, error) {
	if !v.Query.Has("run") {
		v.Page = "select"
		return selectRuns(v)
	}
	if err := v.choose(); err != nil {
		return nil, err
	}
	v.Title = "Compare runs"
	c, err := v.Choice.Comparison(v.ctx, v.db)
	if _, tooFewOrMany := errors.AsType[exhibit.Nothing](err); tooFewOrMany {
		v.Page, v.About = "select", err.Error()
		return selectRuns(v)
	} else if err != nil {
		return nil, err
	}
	var names []string
	for _, r := range c.Rankings {
		names = append(names, r.Name)
	}
	first, second, chosen := c.Rankings[c.First], c.Rankings[c.Second], v.Choice.Pair
	var differences [2]grid
	for side, ranking := range []exhibit.Ranking{first, second} {
		v.Choice.Pair = ranking.Pair // to which its words link
		differences[side] = v.grid([]string{"higher in first", "higher in second"}[side], c.Differences(side == 1), "score_first", "score_second")
		differences[side].Heads[1].Label, differences[side].Heads[2].Label = "place in "+first.Name, "in "+second.Name
	}
	v.Choice.Pair = chosen
	var scores picture
	e, err := v.evaluated()
	err = cmp.Or(err, v.picture(&scores, "agreement", "Each word's two scores")(c.Scores()))
	return map[string]any{
		"Evaluated": e, "Rankings": c.Rankings, "Names": names, "First": first.Name, "Second": second.Name,
		"Agreement": v.grid("agreement", c.Agreement()), "Differences": differences, "Scores": scores,
	}, err
}
