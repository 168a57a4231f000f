package plots

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Measures lists what the bars can show, with the name of each one's axis.
var Measures = [][2]string{{"spearman", "Spearman's rho"}, {"spearman_raw", "Spearman's rho of the raw distance"}, {"accuracy", "accuracy"}, {"f1", "F1"}}

// Evaluation is stored results together with the choice of which to draw.
type Evaluation struct {
	evidence.Evaluations
	Choice Choice // with its List and Measure filled in
}

// Evaluation returns the chosen runs' results. Unless a measure was chosen, it takes Spearman's rho if any result has one, and else accuracy.
func (c Choice) Evaluation(ctx context.Context, db *store.DB) (Evaluation, error) {
	rankings, err := evidence.Rankings(ctx, db, c.Runs, c.Pair)
	if err != nil {
		return Evaluation{}, err
	}
	stored, err := evidence.StoredEvaluations(ctx, db, rankings, c.List)
	if err != nil {
		return Evaluation{}, err
	}
	c.List = stored.List
	if slices.ContainsFunc(stored.Column("spearman"), func(rho any) bool { return rho != nil }) {
		c.Measure = cmp.Or(c.Measure, "spearman")
	}
	c.Measure = cmp.Or(c.Measure, "accuracy")
	return Evaluation{stored, c}, nil
}

// Keeps reports whether a name is in a list of those to show, where nil stands for all.
func Keeps(list []string, name string) bool { return list == nil || slices.Contains(list, name) }

// series is one ranking's results under one protocol, by metric.
type series struct {
	ranking, name string
	results       map[string]evidence.Row
}

// series returns one for each ranking, and a further one for each protocol under which the chosen measure has other values.
func (e Evaluation) series() (all []series) {
	for _, ranking := range e.Rankings {
		rows := slices.DeleteFunc(evidence.Rows(e.Table), func(r evidence.Row) bool { return r["run"] != ranking.Run || r.Text("model") != ranking.Model })
		var own []series
		for _, score := range rows {
			if score["metric"] != "score" {
				continue
			}
			s := series{ranking.Name, ranking.Name + " (" + score.Text("protocol") + ")", map[string]evidence.Row{}}
			for _, r := range rows {
				if r["protocol"] == score["protocol"] || strings.HasSuffix(r.Text("metric"), "_baseline") && s.results[r.Text("metric")]["protocol"] != score["protocol"] {
					s.results[r.Text("metric")] = r
				}
			}
			if !strings.HasPrefix(e.Choice.Measure, "spearman") || !slices.ContainsFunc(own, func(other series) bool { return other.results["score"]["spearman"] == score["spearman"] }) {
				own = append(own, s)
			}
		}
		if len(own) == 0 || len(own) == 1 && strings.HasPrefix(e.Choice.Measure, "spearman") {
			own = append(own, series{ranking: ranking.Name})[:1]
			own[0].name = ranking.Name
		}
		all = append(all, own...)
	}
	return all
}

// Gap returns a sentence on the chosen rankings that have no result against the list, or "" if all have one.
func (e Evaluation) Gap() string {
	var names []string
	for _, s := range e.series() {
		if s.results == nil && Keeps(e.Choice.Shown, s.ranking) {
			names = append(names, s.ranking)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("No result against %s, and so no bars: %s. lexshift eval DB GOLD --run all judges every run.", e.List, say.Some(names))
}

// Bars draws a group of bars for each metric, with one for each ranking and protocol.
func (e Evaluation) Bars() (*figure.Figure, error) {
	c := e.Choice
	if len(e.Lists) == 0 {
		return nil, evidence.Unavailable("there is no evaluation for these periods yet; lexshift eval DB GOLD --run all judges every run against a list of labelled words")
	}
	at := slices.IndexFunc(Measures, func(m [2]string) bool { return m[0] == c.Measure })
	if at < 0 {
		return nil, evidence.Unavailablef("there is no measure %q; choose from spearman, spearman_raw, accuracy and f1", c.Measure)
	}
	if lacking := slices.DeleteFunc(slices.Clone(c.Metrics), func(m string) bool { return slices.Contains(e.Metrics, m) }); len(lacking) > 0 {
		return nil, evidence.Unavailablef("there is no evaluation of %s here; choose from %s", say.Some(lacking), strings.Join(e.Metrics, ", "))
	}
	chart := figure.Chart{Y: Measures[at][1], Wide: true}
	for _, s := range e.series() {
		series := s.name
		chart.Series = append(chart.Series, series)
		for _, metric := range e.Metrics {
			r := s.results[metric]
			v := figure.Value{Series: series, Category: metric, Y: r.Number(c.Measure)}
			if math.IsNaN(v.Y) || !Keeps(c.Shown, s.ranking) || !Keeps(c.Metrics, metric) {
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
		return nil, evidence.Unavailablef("none of the chosen runs and metrics has a value of %s; choose others from %s", c.Measure, say.Some(e.Metrics))
	}
	if gap := e.Gap(); gap != "" && c.Report != nil {
		c.Report.Note("%s", gap)
	}
	if len(chart.Series) > figure.MaxSeries { // so that the colours go to those with bars
		chart.Series = slices.DeleteFunc(chart.Series, func(series string) bool {
			return !slices.ContainsFunc(chart.Values, func(v figure.Value) bool { return v.Series == series })
		})
	}
	slices.SortFunc(chart.Categories, func(a, b string) int { return slices.Index(e.Metrics, a) - slices.Index(e.Metrics, b) })
	return chart.Bars(), nil
}
