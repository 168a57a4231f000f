package plots

import (
	"cmp"
	"context"
	"fmt"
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

// Relations relates the chosen words, each of which may be a set, to the chosen poles. Without words it ranks the vocabulary.
func (c Choice) Relations(ctx context.Context, db *store.DB) (r Relations, err error) {
	if strings.TrimSpace(c.To) == "" {
		return r, evidence.Unavailable("name the words to relate to")
	}
	r = Relations{Query: evidence.RelateQuery{Run: c.Run, Every: c.Every, Pairs: []store.Pair{c.Pair}, Unit: c.Unit}, Measure: strings.ToLower(cmp.Or(c.Measure, relation.Similarity))}
	if r.Query.To, r.Query.Against, err = evidence.Poles(ctx, db, c.Run, c.To, c.Against); err != nil {
		return r, err
	}
	for _, typed := range c.Words {
		concept, err := evidence.Concept(ctx, db, c.Run, typed)
		if err != nil {
			return r, err
		}
		r.Query.Concepts = append(r.Query.Concepts, concept)
	}
	r.Relations, err = evidence.Relate(ctx, db, r.Query, c.Report)
	return r, err
}

// Lines draws one measure of each word in each period, with its interval. For the vocabulary it draws the surest changes.
func (r Relations) Lines() (*figure.Figure, error) {
	poles := strings.Join(r.Query.To, ", ")
	if r.Query.Against != nil {
		poles += " less " + strings.Join(r.Query.Against, ", ")
	}
	if r.Query.Concepts == nil {
		return estimates("change of similarity to "+poles, r.Changes, "value", func(r evidence.Row) string { return r.Text("word") })
	}
	y, known := map[string]string{relation.Similarity: "similarity to " + poles, relation.Cooccurrence: "% of uses near " + poles}[r.Measure]
	if !known {
		return nil, evidence.Unavailablef("there is no measure %q; choose from %s", r.Measure, say.Some(relation.Measures()))
	}
	chart := figure.Chart{Y: y, Categories: withMissingSteps(r.Periods), Wide: true}
	scale := map[string]float64{relation.Similarity: 1, relation.Cooccurrence: 100}[r.Measure]
	note := ""
	for _, row := range evidence.Rows(r.Values) {
		if note = cmp.Or(note, row.Text("note")); row["measure"] == r.Measure && row["value"] != nil {
			v := figure.Value{Series: row.Text("word"), Category: row.Text("period"), Y: scale * row.Number("value"), Low: scale * row.Number("low"), High: scale * row.Number("high")}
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
// Without words it ranks the vocabulary.
func (c Choice) Contrasts(ctx context.Context, db *store.DB, details int) (Contrasts, error) {
	if c.By == "" {
		return Contrasts{}, evidence.Unavailable("name the field whose values are the groups")
	}
	words, err := c.allWords(ctx, db)
	if err != nil {
		return Contrasts{}, err
	}
	found, err := evidence.Contrast(ctx, db, evidence.ContrastQuery{Run: c.Run, Words: words, By: c.By, Groups: c.Groups, Within: c.Within, Unit: c.Unit, Top: details}, c.Report)
	return Contrasts{found}, err
}

func (c Choice) contrastFigure(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	found, err := c.Contrasts(ctx, db, 0)
	if err != nil {
		return nil, err
	}
	return found.Whiskers()
}

// Whiskers draws the difference for each word and pair of groups, with its interval.
func (c Contrasts) Whiskers() (*figure.Figure, error) {
	groups := func(r evidence.Row) string { return r.Text("group_a") + " and " + r.Text("group_b") }
	if rows := evidence.Rows(c.Differences); len(evidence.Groups(rows, "group_a", "group_b")) == 1 {
		return estimates("difference between "+groups(rows[0]), c.Differences, "difference", func(r evidence.Row) string { return r.Text("word") })
	}
	return estimates("difference", c.Differences, "difference", func(r evidence.Row) string { return r.Text("word") + ": " + groups(r) })
}

// estimates draws a column of a table's first rows between its columns low and high. A row without a value is named as such.
func estimates(x string, table store.Table, column string, name func(evidence.Row) string) (*figure.Figure, error) {
	const first = 30
	rows, all := evidence.Rows(table), figure.Intervals{X: x}
	if len(rows) > figure.MaxRows {
		rows, all.X = rows[:first], fmt.Sprintf("%s (the first %d)", x, first)
	}
	for _, r := range rows {
		e := figure.Interval{Name: name(r), X: r.Number(column), Low: r.Number("low"), High: r.Number("high"), Absent: r["low"] == nil}
		e.Tip = fmt.Sprintf("%s: %.2g (%.2g to %.2g)", e.Name, e.X, e.Low, e.High)
		all.All = append(all.All, e)
	}
	if rows == nil {
		return nil, evidence.Unavailable("no word is used often enough to be measured")
	}
	return all.Rows(), nil
}
