package plots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/input/date"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// Counting is the part of a Choice that only the figures of a corpus have a use for.
type Counting struct {
	Corpus, Where string
	// Keywords is completed by the other fields here, and by Every, By, Groups and Unit.
	Keywords search.KeywordQuery
}

func (c Choice) selection() search.Selection {
	return search.Selection{Corpus: c.Counting.Corpus, Where: c.Counting.Where, Unit: c.Unit}
}

// Frequencies is the answer of search.ReadFrequencies, ready to draw.
type Frequencies struct {
	search.Frequencies
	Narrow bool // for a figure that stands beside another
}

// Frequencies counts the chosen words, which are queries, in the corpus. Where no steps are chosen, it takes some that suit a figure.
func (c Choice) Frequencies(ctx context.Context, db *store.DB) (Frequencies, error) {
	const mostSteps = 40
	q := search.FrequencyQuery{Selection: c.selection(), Queries: c.Words, Regex: c.IsRegex, Every: c.Every, By: c.By, MostSteps: mostSteps}
	q.Sense = c.Sense
	found, err := search.ReadFrequencies(ctx, db, q, c.Report)
	return Frequencies{Frequencies: found}, err
}

// frequencyFigure draws the corpus's counts, of which a run may name the corpus. Where that has no curve, since its texts
// lack dates or are gone, it draws the run's own periods.
func (c Choice) frequencyFigure(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	if c.Run == "" {
		return readAndDraw(Choice.Frequencies, Frequencies.Figure)(c, ctx, db)
	}
	drawn, err := c.CorpusCurve(ctx, db, false)
	if drawn != nil || err != nil {
		return drawn, err
	}
	return readAndDraw(Choice.histories, Histories.Frequency)(c, ctx, db)
}

// CorpusCurve draws the chosen words in all years of the chosen run's corpus. It returns nil where only the run's periods can show them.
func (c Choice) CorpusCurve(ctx context.Context, db *store.DB, narrow bool) (*figure.Figure, error) {
	run, err := db.Params(ctx, c.Run)
	if err != nil || run.Corpus == "" {
		return nil, err
	}
	c.Counting.Corpus = run.Corpus
	if _, isItem := c.Asked.Items[c.Word]; isItem {
		c.Words, c.Report = append([]string{c.Word}, c.Words...), progress.Silent{}
	} else if c.Word != "" {
		forms, err := search.QueryOfWord(ctx, db, c.Run, c.Word)
		if err != nil {
			return nil, err
		}
		c.Words, c.Report = append([]string{forms}, c.Words...), progress.Silent{}
		c.IsRegex = false
	}
	suitsPeriods := c.Every == "" && c.By == "" && c.Counting.Where == "" && !c.IsRegex && c.Sense == ""
	found, err := c.Frequencies(ctx, db)
	isGone := errors.As(err, new(search.NoMatch)) || c.Word != "" && errors.As(err, new(search.Unanswerable))
	if suitsPeriods && (isGone || err == nil && len(found.steps()) < 2) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	found.Narrow = narrow
	return found.Figure()
}

// steps returns one row for each dated step, in order of time.
func (f Frequencies) steps() []search.Frequency {
	dated := slices.DeleteFunc(slices.Clone(f.Rows), func(r search.Frequency) bool { return !r.First.Known })
	slices.SortStableFunc(dated, func(a, b search.Frequency) int { return a.First.Compare(b.First) })
	var steps []search.Frequency
	for _, ofStep := range evidence.Groups(dated, f.stepOf) {
		whole := ofStep[0]
		whole.Last = slices.MaxFunc(ofStep, func(a, b search.Frequency) int { return a.Last.Compare(b.Last) }).Last
		steps = append(steps, whole)
	}
	return steps
}

// stepOf numbers the step of a dated row.
func (f Frequencies) stepOf(r search.Frequency) int {
	moment := r.First.Year
	if f.OfMonths {
		moment = 12*r.First.Year + r.First.Month - 1
	}
	return int(math.Floor(float64(moment) / float64(f.Step)))
}

// Figure draws a curve for each query and group, or where the groups are not divided in time, a row for each.
func (f Frequencies) Figure() (*figure.Figure, error) {
	const axis, mostCurves = "uses per million tokens", 30
	if f.Sense != nil {
		f.Rows = slices.DeleteFunc(slices.Clone(f.Rows), func(r search.Frequency) bool { return r.IsUnread })
		for i := range f.Rows {
			f.Rows[i].Query = f.Sense.Title()
		}
	}
	if len(f.Rows) == 0 {
		return nil, evidence.Unavailable("the entry has read no use in these documents")
	}
	if f.Step == 0 {
		return f.ofGroups(axis), nil
	}
	var all []figure.Series
	for _, r := range f.Rows {
		if !r.First.Known {
			continue
		}
		name := r.Query
		if f.By != "" {
			name += ", " + cmp.Or(r.Value, "no "+f.By)
		}
		if len(all) == 0 || all[len(all)-1].Name != name {
			all = append(all, figure.Series{Name: name})
		}
		point := figure.Point{X: (figure.Time(r.First) + figure.Time(r.Last)) / 2}
		point.Y, point.Low, point.High = drawable(r)
		point.Tip = tip(name+", "+span(r.First, r.Last), r)
		all[len(all)-1].Points = append(all[len(all)-1].Points, point)
	}
	if all == nil {
		return nil, evidence.Unavailable("the documents have no dates to draw a curve over; count by a field instead")
	}
	if len(all) > mostCurves {
		label := fmt.Sprintf("%s (the highest %d of %d curves)", axis, figure.MaxSeries, len(all))
		slices.SortStableFunc(all, func(a, b figure.Series) int { return cmp.Compare(meanRate(b), meanRate(a)) })
		return figure.Rates(label, f.OfMonths, !f.Narrow, all[:figure.MaxSeries], f.gaps()), nil
	}
	return figure.Rates(axis, f.OfMonths, !f.Narrow, all, f.gaps()), nil
}

// meanRate returns the mean height of a curve's points.
func meanRate(curve figure.Series) float64 {
	sum := 0.0
	for _, p := range curve.Points {
		sum += p.Y
	}
	return sum / float64(len(curve.Points))
}

// gaps returns the times without texts that take more than thrice the usual number of steps from one with texts to the next.
func (f Frequencies) gaps() (gaps []figure.Gap) {
	steps := f.steps()
	var strides []int
	for i := 1; i < len(steps); i++ {
		strides = append(strides, f.stepOf(steps[i])-f.stepOf(steps[i-1]))
	}
	if strides == nil {
		return nil
	}
	usual := slices.Sorted(slices.Values(strides))[(len(strides)-1)/2]
	for i, stride := range strides {
		if stride > 3*usual {
			first, last := f.shifted(steps[i].Last, 1), f.shifted(steps[i+1].First, -1)
			gaps = append(gaps, figure.Gap{Name: span(first, last), First: figure.Time(first), Last: figure.Time(last)})
		}
	}
	return gaps
}

// shifted returns the date so many years later, or where the steps are of months, so many months.
func (f Frequencies) shifted(d date.Date, by int) date.Date {
	if !f.OfMonths {
		return date.InYear(date.Of(d.Start().AddDate(by, 0, 0)).Year)
	}
	d = date.Of(d.Start().AddDate(0, by, 0))
	d.Day = 0
	return d
}

// ofGroups draws the groups from the highest rate of the first query down, as far as there is room.
func (f Frequencies) ofGroups(axis string) *figure.Figure {
	queries := evidence.Groups(f.Rows, func(r search.Frequency) string { return r.Query })
	order := make([]int, len(queries[0])) // every query has the same groups
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(queries[0][b].PerMillion, queries[0][a].PerMillion) })
	if room := max(1, figure.MaxRows/len(queries)); len(order) > room {
		axis = fmt.Sprintf("%s (the highest %d of %d)", axis, room, len(order))
		order = order[:room]
	}
	rows := figure.Intervals{X: axis}
	for _, ofQuery := range queries {
		rows.Series = append(rows.Series, ofQuery[0].Query)
	}
	for _, group := range order {
		for series, ofQuery := range queries {
			r := ofQuery[group]
			row := figure.Interval{Name: cmp.Or(r.Value, "no "+f.By), Series: series}
			row.X, row.Low, row.High = drawable(r)
			row.Tip = tip(r.Query+", "+row.Name, r)
			rows.All = append(rows.All, row)
		}
	}
	return rows.Rows()
}

// drawable returns a row's rate and its bounds, which are the rate itself where it has none.
func drawable(r search.Frequency) (rate, low, high float64) {
	if math.IsNaN(r.Low) {
		return r.PerMillion, r.PerMillion, r.PerMillion
	}
	return r.PerMillion, r.Low, r.High
}

func tip(name string, r search.Frequency) string {
	return fmt.Sprintf("%s: %.1f per million (uses: %d, documents: %d)", name, r.PerMillion, r.Count, r.Documents)
}

func span(first, last date.Date) string {
	if first == last {
		return first.Spoken()
	}
	return first.Spoken() + " to " + last.Spoken()
}

// Keywords is the answer of search.ReadKeywords, ready to draw.
type Keywords struct{ search.Keywords }

// KeywordQuery returns the chosen question about keywords.
func (c Choice) KeywordQuery() search.KeywordQuery {
	q := c.Counting.Keywords
	q.Selection, q.Groups = c.selection(), c.Groups
	q.Spec = period.Spec{Split: q.Split, Periods: q.Periods, Every: c.Every, By: c.By}
	return q
}

// Keywords compares the chosen sides.
func (c Choice) Keywords(ctx context.Context, db *store.DB) (Keywords, error) {
	found, err := search.ReadKeywords(ctx, db, c.KeywordQuery(), c.Report)
	return Keywords{found}, err
}

// Whiskers draws the log ratios of the first keywords of each side, with their intervals. It leaves out those that may be chance.
func (k Keywords) Whiskers() (*figure.Figure, error) {
	const ofEachSide = 15
	rows := figure.Intervals{X: "log ratio (1 is twice as frequent)", Series: []string{"more in " + k.A, "more in " + k.B}}
	var taken [2]int
	for _, r := range k.Rows {
		side := 0
		if r.LogRatio > 0 {
			side = 1
		}
		if !r.IsSure() || taken[side] == ofEachSide {
			continue
		}
		taken[side]++
		row := figure.Interval{Name: r.Word, Series: side, X: r.LogRatio, Low: r.Low, High: r.High}
		row.Tip = fmt.Sprintf("%s: %.1f (%.1f to %.1f)", r.Word, r.LogRatio, r.Low, r.High)
		rows.All = append(rows.All, row)
	}
	if rows.All == nil {
		return nil, evidence.Unavailable("there is nothing to draw: no word differs by more than chance")
	}
	slices.SortStableFunc(rows.All, func(a, b figure.Interval) int { return cmp.Compare(b.X, a.X) })
	return rows.Rows(), nil
}
