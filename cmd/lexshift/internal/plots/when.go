package plots

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/analysis/cause"
	"lexshift/internal/analysis/onset"
	"lexshift/internal/progress"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

// Dating is some words' turns from evidence.When, ready to draw.
type Dating struct {
	findings.Dating
	Pair store.Pair
	// SeveralPairs says that some words were dated over other periods than Pair's, which their rows name.
	SeveralPairs bool

	report progress.Reporter // which is told of the words that the figure leaves out
}

// Dating returns the turns of the chosen words. Its Pair is that of the first.
func (c Choice) Dating(ctx context.Context, db *store.DB) (Dating, error) {
	asked, err := c.ask(ctx, db)
	if err != nil {
		return Dating{}, err
	}
	words := asked.Words
	groups := []evidence.WordsOfPair{{Pair: c.Pair, Words: words}}
	if c.EachItsPair && words != nil {
		pairs, err := evidence.OfferedPairs(ctx, db, c.Run)
		if err != nil {
			return Dating{}, err
		}
		ofModel := slices.DeleteFunc(pairs, func(p store.Pair) bool { return p.Model != c.Model })
		if groups, err = evidence.ByLeadingPair(ctx, db, c.Run, words, ofModel); err != nil {
			return Dating{}, err
		}
	}
	all := Dating{Pair: groups[0].Pair, SeveralPairs: len(groups) > 1, report: c.Report}
	for _, group := range groups {
		dating, err := evidence.When(ctx, db, group.Pair, group.Words, asked.Items, c.Unit)
		if err != nil {
			return all, err
		}
		all.Append(dating)
	}
	return all, nil
}

// sharesOf says, by the kind of a turn, what its curve is the share of.
var sharesOf = map[string]string{
	onset.Rises:    "uses of the new kind",
	onset.Fades:    "uses of the old kind",
	onset.Appears:  "documents that have it",
	onset.Vanishes: "documents that have it",
}

// Curve draws the main turn of each word, and of a single word every turn. It notes those that have no onset, and
// those beyond the number of curves that can be told apart.
func (d Dating) Curve() (*figure.Figure, error) {
	turns := d.Onsets
	if main := evidence.MainTurns(turns); len(main) > 1 {
		turns = main
	}
	var curves []figure.Curve
	var undated, crowdedOut []string
	byMonth := false
	for _, turn := range turns {
		switch {
		case !turn.IsDated():
			undated = append(undated, fmt.Sprintf("%q has no curve: %s", turn.Word, turn.Note))
		case len(curves) == figure.MaxSeries:
			crowdedOut = append(crowdedOut, turn.Word)
		default:
			curves = append(curves, d.curveOf(turn))
			byMonth = turn.Month != 0
		}
	}
	if curves == nil {
		return nil, evidence.Unavailable(cmp.Or(strings.Join(undated, "\n"), "no onset is stored for this word"))
	}
	if d.report != nil {
		for _, reason := range undated {
			d.report.Note("%s.", reason)
		}
		if crowdedOut != nil {
			d.report.Note("More than %d curves cannot be told apart, so the figure leaves out %s.", figure.MaxSeries, strings.Join(crowdedOut, ", "))
		}
	}
	return figure.Curves("share, %", byMonth, curves, gapsInTime(d.Gaps)), nil
}

// curveOf returns the shares of one turn over time, in percent.
func (d Dating) curveOf(turn store.Onset) figure.Curve {
	when := turn.At().Spoken()
	if evidence.GapOf(turn) != "" {
		when = turn.Low().Spoken() + " to " + turn.High().Spoken()
	}
	pair := d.Pair
	if d.SeveralPairs {
		pair = store.Pair{Run: pair.Run, Model: pair.Model, A: turn.PeriodA, B: turn.PeriodB}
		when += " (" + PairName(pair) + ")"
	}
	curve := figure.Curve{Name: fmt.Sprintf("%s, %s: %s", turn.Word, when, sharesOf[turn.Kind]), Onset: onsetOf(turn, pair)}
	for _, p := range d.Curves {
		if p.Turn == turn.Turn {
			curve.Points = append(curve.Points, figure.Point{
				X: figure.Time(p.Date()), Y: 100 * p.Share, Low: 100 * p.Low, High: 100 * p.High, Fitted: 100 * p.Fitted,
				Hint: figure.Hint{Tip: fmt.Sprintf("%s, %s: %.0f%% of %d", p.Word, p.Date().Spoken(), 100*p.Share, p.Count)},
			})
		}
	}
	return curve
}

// gapsInTime returns gaps as a figure takes them.
func gapsInTime(gaps onset.Gaps) (placed []figure.Gap) {
	for _, g := range gaps {
		placed = append(placed, figure.Gap{Name: g.String(), First: figure.Time(g.First), Last: figure.Time(g.Last)})
	}
	return placed
}

// onsetOf returns the onset of a turn, with its interval.
func onsetOf(turn store.Onset, pair store.Pair) figure.Interval {
	tip := fmt.Sprintf("%s: %s (%s to %s)", turn.Word, turn.At().Spoken(), turn.Low().Spoken(), turn.High().Spoken())
	if gap := evidence.GapOf(turn); gap != "" {
		tip += "; no texts are from " + gap
	}
	return figure.Interval{
		Name: turn.Word, X: figure.Time(turn.At()), Low: figure.Time(turn.Low()), High: figure.Time(turn.High()),
		Hint: figure.Hint{Tip: tip, Link: WordLink(pair, turn.Word)},
	}
}

// Timeline is the changed words' onsets, ready to draw.
type Timeline struct {
	evidence.Timeline
	Pair  store.Pair
	Years evidence.Years // that the figure marks
}

// Timeline returns the onsets of the changed words that have one of the chosen causes, or any.
func (c Choice) Timeline(ctx context.Context, db *store.DB) (Timeline, error) {
	timeline, err := evidence.ReadTimeline(ctx, db, c.Pair, c.Causes)
	return Timeline{timeline, c.Pair, c.Years}, err
}

// Figure draws a row for each word if there are few, and else a pile of words on each year.
func (t Timeline) Figure() (*figure.Figure, error) {
	all := figure.Intervals{X: "onset", OfTime: true, Series: cause.All(), Gaps: gapsInTime(t.Gaps)}
	if !t.Years.IsAll() {
		all.Chosen = &figure.Years{Name: "onsets " + t.Years.String(), First: t.Years.First, Last: t.Years.Last}
	}
	for i, turn := range t.Onsets {
		interval := onsetOf(turn, t.Pair)
		interval.Series = slices.Index(all.Series, cmp.Or(t.Causes[i], cause.Unexplained)) // so is a word whose uses are too few for a cause
		all.All = append(all.All, interval)
		all.ByMonth = turn.Month != 0
	}
	if len(all.All) <= figure.MaxRows {
		return all.Rows(), nil
	}
	t.spreadOverGaps(all.All)
	slices.SortStableFunc(all.All, func(a, b figure.Interval) int { return a.Series - b.Series })
	return all.Stacks("changed words"), nil
}

// spreadOverGaps lays the onsets at the edges of each gap evenly across it, since a pile at its edge would pass for a wave of change.
// The onsets are those of the time line, in its order.
func (t Timeline) spreadOverGaps(onsets []figure.Interval) {
	for _, gap := range t.Gaps {
		var atEdge []int
		for i, turn := range t.Onsets {
			if gap.AtEdge(turn.At()) {
				atEdge = append(atEdge, i)
			}
		}
		first, last := figure.Time(gap.First), figure.Time(gap.Last)
		for nth, i := range atEdge {
			onsets[i].X = first + (last-first)*(float64(nth)+0.5)/float64(len(atEdge))
		}
	}
}
