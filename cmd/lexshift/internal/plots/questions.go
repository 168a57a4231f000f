package plots

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/analysis/relation"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Relations is the answer of evidence.Relate, ready to draw.
type Relations struct {
	evidence.Relations
	Query   evidence.RelateQuery
	Measure string
}

// Relations relates the chosen words to the chosen poles. Without words it ranks the vocabulary.
func (c Choice) Relations(ctx context.Context, db *store.DB) (r Relations, err error) {
	if strings.TrimSpace(c.To) == "" {
		return r, evidence.Unavailable("name the words to relate to")
	}
	r = Relations{Query: evidence.RelateQuery{Run: c.Run, Every: c.Every, Pairs: []store.Pair{c.Pair}, Unit: c.Unit}, Measure: strings.ToLower(cmp.Or(c.Measure, relation.Similarity))}
	typed := evidence.RelateWords{Words: c.Words, To: c.To, Against: c.Against, IsRegex: c.IsRegex, Sense: c.Sense}
	if c.Words == nil && r.Measure == relation.Cooccurrence {
		c.Report.Note("The vocabulary is ranked by similarity. Name some words to see their co-occurrence.")
	}
	if err := r.Query.Take(ctx, db, typed, c.Report); err != nil {
		return r, err
	}
	r.Relations, err = evidence.Relate(ctx, db, r.Query, c.Report)
	return r, err
}

// Poles names what the words are related to, as in "rich less poor".
func (r Relations) Poles() string {
	if r.Query.Against == "" {
		return r.Query.To
	}
	return r.Query.To + " less " + r.Query.Against
}

// Lines draws one measure of each word in each period, with its interval. For the vocabulary it draws the surest changes.
func (r Relations) Lines() (*figure.Figure, error) {
	poles := r.Poles()
	if r.Query.Words == nil {
		var changes []figure.Interval
		for _, c := range r.Changes {
			changes = append(changes, figure.Interval{Name: c.Word, X: c.Value, Low: c.Low, High: c.High})
		}
		return estimates("change of similarity to "+poles, changes)
	}
	y, known := map[string]string{relation.Similarity: "similarity to " + poles, relation.Cooccurrence: "% of uses near " + poles}[r.Measure]
	if !known {
		return nil, evidence.Unavailablef("there is no measure %q; choose from %s", r.Measure, say.Some(relation.Measures()))
	}
	chart := figure.Chart{Y: y, Categories: withMissingSteps(r.Periods), Wide: true}
	scale := map[string]float64{relation.Similarity: 1, relation.Cooccurrence: 100}[r.Measure]
	note := ""
	for _, e := range r.Values {
		note = cmp.Or(note, e.Note)
		if e.Measure == r.Measure && !math.IsNaN(e.Value) {
			v := figure.Value{Series: e.Word, Category: e.Period, Y: scale * e.Value, Low: scale * e.Low, High: scale * e.High}
			v.Tip = fmt.Sprintf("%s, %s: %.2g (%.2g to %.2g)", v.Series, v.Category, v.Y, v.Low, v.High)
			chart.Add(v)
		}
	}
	if chart.Values == nil {
		return nil, evidence.Unavailablef("there is nothing to draw: %s", note)
	}
	return chart.Lines(), nil
}

// Contrasts is the answer of evidence.Contrast, ready to draw.
type Contrasts struct{ evidence.Contrasts }

// Contrasts compares the chosen groups' uses of the chosen words, with so many collocates and sentences for each.
// Under ofTwo, it gives those only if there are just two groups. Without words it ranks the vocabulary.
func (c Choice) Contrasts(ctx context.Context, db *store.DB, details int, ofTwo bool) (Contrasts, error) {
	if c.By == "" {
		return Contrasts{}, evidence.Unavailable("name the field whose values are the groups")
	}
	asked, err := evidence.AskSense(ctx, db, c.Run, c.Words, c.IsRegex, c.Sense)
	if err != nil {
		return Contrasts{}, err
	}
	asked = asked.InRun()
	if err := asked.Report(c.Report); err != nil {
		return Contrasts{}, err
	}
	q := evidence.ContrastQuery{
		Run: c.Run, Words: asked.Words, Items: asked.Items, By: c.By, Groups: c.Groups, Within: c.Within, Unit: c.Unit,
		Top: details, TopOfTwo: ofTwo,
	}
	found, err := evidence.Contrast(ctx, db, q, c.Report)
	return Contrasts{found}, err
}

func (c Choice) contrastFigure(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	found, err := c.Contrasts(ctx, db, 0, true)
	if err != nil {
		return nil, err
	}
	return found.Whiskers()
}

// Whiskers draws the difference for each word and pair of groups, with its interval.
func (c Contrasts) Whiskers() (*figure.Figure, error) {
	groups := func(d evidence.Difference) string { return d.GroupA + " and " + d.GroupB }
	ofTwoGroups := len(evidence.Groups(c.Differences, groups)) == 1
	x := "difference"
	var intervals []figure.Interval
	for _, d := range c.Differences {
		name := d.Word + ": " + groups(d)
		if ofTwoGroups {
			name = d.Word
			x = "difference between " + groups(d)
		}
		intervals = append(intervals, figure.Interval{Name: name, X: d.Difference, Low: d.Low, High: d.High})
	}
	return estimates(x, intervals)
}

// estimates draws some values within their intervals, or of too many those whose intervals begin highest. One without an interval is named as such.
func estimates(x string, intervals []figure.Interval) (*figure.Figure, error) {
	const surest = 30
	if len(intervals) == 0 {
		return nil, evidence.Unavailable("no word is used often enough to be measured")
	}
	if len(intervals) > figure.MaxRows {
		x = fmt.Sprintf("%s (the surest %d of %s)", x, surest, say.Number(len(intervals)))
		slices.SortStableFunc(intervals, func(a, b figure.Interval) int { return cmp.Compare(b.Low, a.Low) })
		intervals = intervals[:surest]
	}
	for i, e := range intervals {
		intervals[i].Absent = math.IsNaN(e.Low)
		intervals[i].Tip = fmt.Sprintf("%s: %.2g (%.2g to %.2g)", e.Name, e.X, e.Low, e.High)
	}
	return figure.Intervals{X: x, All: intervals}.Rows(), nil
}
