package exhibit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/say"
	"lexshift/store"
)

// Ranking is a run under one model and pair, as one of several that are compared.
type Ranking struct {
	store.Pair
	Name string
}

// rankings takes each model of each run, under the chosen pair if it has it, and else under its first period and last.
func (c Choice) rankings(ctx context.Context, db *store.DB) (rankings []Ranking, err error) {
	for i, run := range c.Runs {
		if slices.Index(c.Runs, run) < i {
			continue
		}
		if _, err := FindRun(ctx, db, run); err != nil {
			return nil, err
		}
		pairs, err := Pairs(ctx, db, run)
		if err != nil {
			return nil, err
		}
		chosen := func(p store.Pair) bool { return p.A == c.A && p.B == c.B }
		if !slices.ContainsFunc(pairs, chosen) {
			chosen = func(p store.Pair) bool { return p.Headline }
		}
		for _, p := range pairs {
			if chosen(p) {
				rankings = append(rankings, Ranking{p, strings.TrimSpace(p.Run + " " + p.Model)})
			}
		}
	}
	if len(c.Runs) > 1 && len(rankings) > MaxRankings {
		return nil, nothingf("those runs have %d rankings, and at most %d are compared at once; choose fewer, or use lexshift eval --run all", len(rankings), MaxRankings)
	}
	return rankings, nil
}

// MaxRankings bounds a comparison, whose work grows with their square.
const MaxRankings = 24

// Measures lists what the bars can show, with the name of each one's axis.
var Measures = [][2]string{{"spearman", "Spearman's rho"}, {"spearman_raw", "Spearman's rho of the raw distance"}, {"accuracy", "accuracy"}, {"f1", "F1"}}

// Evaluation is the stored results of some rankings against one gold list.
type Evaluation struct {
	store.Table
	Rankings       []Ranking
	Lists, Metrics []string
	Choice         Choice // with its List and Measure filled in
}

// Evaluation reads the results. Its Lists are empty if there are none.
func (c Choice) Evaluation(ctx context.Context, db *store.DB) (e Evaluation, err error) {
	if e.Rankings, err = c.rankings(ctx, db); err != nil {
		return e, err
	}
	for _, r := range e.Rankings {
		table, err := db.Query(ctx, `SELECT run, nullif(model, '') AS model, list, metric, protocol, words, covered,
			spearman, spearman_low, spearman_high, spearman_raw, accuracy, f1, tp, tn, fp, fn, note FROM evaluations WHERE `+inPair+" ORDER BY rowid", pairArgs(r.Pair)...)
		if err != nil {
			return e, err
		}
		e.Columns, e.Rows = table.Columns, append(e.Rows, table.Rows...)
	}
	e.Lists = distinct(e.Table, "list")
	if len(e.Lists) > 0 && c.List != "" && !slices.Contains(e.Lists, c.List) {
		return e, nothingf("these runs were not evaluated against %q; choose from %s", c.List, say.Some(e.Lists))
	}
	if len(e.Lists) > 0 {
		c.List = cmp.Or(c.List, e.Column("list")[len(e.Rows)-1].(string))
	}
	e.Rows = slices.DeleteFunc(e.Rows, func(row []any) bool { return row[slices.Index(e.Columns, "list")] != c.List })
	if c.Measure == "" {
		if c.Measure = "accuracy"; slices.ContainsFunc(e.Column("spearman"), func(rho any) bool { return rho != nil }) {
			c.Measure = "spearman"
		}
	}
	e.Metrics, e.Choice = distinct(e.Table, "metric"), c
	order := slices.Concat([]string{"score"}, store.Metrics(), e.Metrics)
	slices.SortFunc(e.Metrics, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	return e, nil
}

func distinct(t store.Table, column string) (values []string) {
	for _, value := range t.Column(column) {
		if !slices.Contains(values, value.(string)) {
			values = append(values, value.(string))
		}
	}
	return values
}

// Keeps reports whether a name is in a list of those to show, where nil stands for all.
func Keeps(list []string, name string) bool { return list == nil || slices.Contains(list, name) }

// Bars draws a group of bars for each metric. Under several protocols, a metric's latest result counts.
func (e Evaluation) Bars() (*figure.Figure, error) {
	c := e.Choice
	if len(e.Lists) == 0 {
		return nil, Nothing("there is no evaluation for these periods yet; lexshift eval DB GOLD --run all judges every run against a list of labelled words")
	}
	at := slices.IndexFunc(Measures, func(m [2]string) bool { return m[0] == c.Measure })
	if at < 0 {
		return nil, nothingf("there is no measure %q; choose from spearman, spearman_raw, accuracy and f1", c.Measure)
	}
	if lacking := slices.DeleteFunc(slices.Clone(c.Metrics), func(m string) bool { return slices.Contains(e.Metrics, m) }); len(lacking) > 0 {
		return nil, nothingf("there is no evaluation of %s here; choose from %s", say.Some(lacking), strings.Join(e.Metrics, ", "))
	}
	chart := figure.Chart{Y: Measures[at][1], Wide: true}
	for _, ranking := range e.Rankings {
		latest := map[string]Row{}
		for _, r := range Rows(e.Table) {
			if r["run"] == ranking.Run && r.Text("model") == ranking.Model {
				latest[r.Text("metric")] = r
			}
		}
		series := ranking.Name
		if protocol := latest["score"].Text("protocol"); protocol != "" && !strings.HasPrefix(c.Measure, "spearman") {
			series += " (" + protocol + ")"
		}
		chart.Series = append(chart.Series, series)
		for _, metric := range e.Metrics {
			r := latest[metric]
			v := figure.Value{Series: series, Category: metric, Y: r.Number(c.Measure)}
			if math.IsNaN(v.Y) || !Keeps(c.Shown, ranking.Name) || !Keeps(c.Metrics, metric) {
				continue
			}
			v.Tip = fmt.Sprintf("%s, %s: %.3f on %v words", series, metric, v.Y, r["covered"])
			if c.Measure == "spearman" && r["spearman_low"] != nil && r["spearman_high"] != nil {
				v.Low, v.High = r.Number("spearman_low"), r.Number("spearman_high")
				v.Tip += fmt.Sprintf(" (%.2f to %.2f)", v.Low, v.High)
			}
			chart.Add(v)
		}
	}
	if len(chart.Values) == 0 {
		return nil, nothingf("none of the chosen runs and metrics has a value of %s; choose others from %s", c.Measure, say.Some(e.Metrics))
	}
	if len(chart.Series) > figure.MaxSeries { // so that the colours go to those with bars
		chart.Series = slices.DeleteFunc(chart.Series, func(series string) bool {
			return !slices.ContainsFunc(chart.Values, func(v figure.Value) bool { return v.Series == series })
		})
	}
	slices.SortFunc(chart.Categories, func(a, b string) int { return slices.Index(e.Metrics, a) - slices.Index(e.Metrics, b) })
	return chart.Bars(), nil
}
