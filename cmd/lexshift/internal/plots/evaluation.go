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

// Measure is something that the bars can show.
type Measure struct {
	Name  string
	axis  string
	value func(evidence.StoredResult) float64
}

// Measures lists what the bars can show.
var Measures = []Measure{
	{"spearman", "Spearman's rho", func(r evidence.StoredResult) float64 { return r.Spearman }},
	{"spearman_raw", "Spearman's rho of the raw distance", func(r evidence.StoredResult) float64 { return r.SpearmanRaw }},
	{"accuracy", "accuracy", func(r evidence.StoredResult) float64 { return r.Accuracy }},
	{"f1", "F1", func(r evidence.StoredResult) float64 { return r.F1 }},
}

// Evaluation is stored results together with the choice of which to draw.
type Evaluation struct {
	evidence.Evaluations
	Choice Choice // with its List and Measure filled in
}

// Evaluation returns the chosen runs' results.
// Unless a measure was chosen, it takes Spearman's rho if any result has one, and else accuracy.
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
	if slices.ContainsFunc(stored.Results, func(r evidence.StoredResult) bool { return !math.IsNaN(r.Spearman) }) {
		c.Measure = cmp.Or(c.Measure, "spearman")
	}
	c.Measure = cmp.Or(c.Measure, "accuracy")
	return Evaluation{stored, c}, nil
}

// Keeps reports whether a name is in a list of those to show, where nil stands for all.
func Keeps(list []string, name string) bool { return list == nil || slices.Contains(list, name) }

// Tabled returns the rankings that have results against the list.
func (e Evaluation) Tabled() []evidence.Ranking {
	return slices.DeleteFunc(slices.Clone(e.Rankings), func(ranking evidence.Ranking) bool {
		return e.seriesOf(ranking)[0].results == nil
	})
}

// Drawn returns those of Tabled that are chosen for the bars.
func (e Evaluation) Drawn() []evidence.Ranking {
	return slices.DeleteFunc(e.Tabled(), func(ranking evidence.Ranking) bool { return !Keeps(e.Choice.Shown, ranking.Name) })
}

// series is one ranking's results under one protocol, by metric.
type series struct {
	ranking, name string
	results       map[string]evidence.StoredResult
}

// series returns one for each ranking, and a further one for each protocol under which the chosen measure has other values.
func (e Evaluation) series() (all []series) {
	for _, ranking := range e.Rankings {
		all = append(all, e.seriesOf(ranking)...)
	}
	return all
}

// seriesOf returns the series of one ranking. If that has no results, it gets one series that has none either.
func (e Evaluation) seriesOf(ranking evidence.Ranking) (own []series) {
	results := slices.DeleteFunc(slices.Clone(e.Results), func(r evidence.StoredResult) bool {
		return r.Run != ranking.Run || r.Model != ranking.Model
	})
	isCorrelation := strings.HasPrefix(e.Choice.Measure, "spearman") // which seldom depends on the protocol
	for _, score := range results {
		if score.Metric != "score" {
			continue
		}
		hasSameRho := func(s series) bool { return cmp.Compare(s.results["score"].Spearman, score.Spearman) == 0 }
		if isCorrelation && slices.ContainsFunc(own, hasSameRho) {
			continue
		}
		name := fmt.Sprintf("%s (%s)", ranking.Name, score.Protocol)
		own = append(own, series{ranking.Name, name, underProtocol(results, score.Protocol)})
	}
	if len(own) == 0 {
		return []series{{ranking: ranking.Name, name: ranking.Name}}
	}
	if len(own) == 1 && isCorrelation {
		own[0].name = ranking.Name
	}
	return own
}

// underProtocol returns, by metric, the results under a protocol. The baselines have protocols of their own, and the latest
// is taken.
func underProtocol(results []evidence.StoredResult, protocol string) map[string]evidence.StoredResult {
	byMetric := map[string]evidence.StoredResult{}
	for _, r := range results {
		if r.Protocol == protocol || strings.HasSuffix(r.Metric, "_baseline") {
			byMetric[r.Metric] = r
		}
	}
	return byMetric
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
	const format = "No result against %s for these periods, and so no bars: %s. lexshift eval DB GOLD --run all judges every run."
	return fmt.Sprintf(format, e.List, say.Some(names))
}

// chosenMeasure returns what the bars are to show. It fails if there are no results, or the choice names what they lack.
func (e Evaluation) chosenMeasure() (Measure, error) {
	if len(e.Lists) == 0 {
		return Measure{}, evidence.Unavailable("there is no evaluation for these periods yet; " +
			"lexshift eval DB GOLD --run all judges every run against a list of labelled words")
	}
	at := slices.IndexFunc(Measures, func(m Measure) bool { return m.Name == e.Choice.Measure })
	if at < 0 {
		const format = "there is no measure %q; choose from spearman, spearman_raw, accuracy and f1"
		return Measure{}, evidence.Unavailablef(format, e.Choice.Measure)
	}
	lacking := slices.DeleteFunc(slices.Clone(e.Choice.Metrics), func(m string) bool { return slices.Contains(e.Metrics, m) })
	if len(lacking) > 0 {
		const format = "there is no evaluation of %s here; choose from %s"
		return Measure{}, evidence.Unavailablef(format, say.Some(lacking), strings.Join(e.Metrics, ", "))
	}
	return Measures[at], nil
}

// bar returns the bar of one result. That of Spearman's rho has its interval, where one is known.
func (m Measure) bar(series string, r evidence.StoredResult) figure.Value {
	v := figure.Value{Series: series, Category: r.Metric, Y: m.value(r)}
	v.Tip = fmt.Sprintf("%s, %s: %.3f on %d words", series, r.Metric, v.Y, r.Covered)
	if m.Name == "spearman" && !math.IsNaN(r.SpearmanLow) && !math.IsNaN(r.SpearmanHigh) {
		v.Low, v.High = r.SpearmanLow, r.SpearmanHigh
		v.Tip += fmt.Sprintf(" (%.2f to %.2f)", v.Low, v.High)
	}
	return v
}

// Bars draws a group of bars for each metric, with one for each ranking and protocol.
func (e Evaluation) Bars() (*figure.Figure, error) {
	c := e.Choice
	measure, err := e.chosenMeasure()
	if err != nil {
		return nil, err
	}
	chart := figure.Chart{Y: measure.axis, Wide: true}
	for _, s := range e.series() {
		chart.Series = append(chart.Series, s.name)
		for _, metric := range e.Metrics {
			r, found := s.results[metric]
			if found && !math.IsNaN(measure.value(r)) && Keeps(c.Shown, s.ranking) && Keeps(c.Metrics, metric) {
				chart.Add(measure.bar(s.name, r))
			}
		}
	}
	if len(chart.Values) == 0 {
		const format = "none of the chosen runs and metrics has a value of %s; choose others from %s"
		return nil, evidence.Unavailablef(format, c.Measure, say.Some(e.Metrics))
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
