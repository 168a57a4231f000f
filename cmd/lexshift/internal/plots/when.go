package plots

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/analysis/cause"
	"lexshift/internal/analysis/onset"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Dating is some words' turns from evidence.When, ready to draw.
type Dating struct {
	store.Dating
	Pair store.Pair
	// SeveralPairs says that some words were dated over other periods than Pair's, which their rows name.
	SeveralPairs bool
}

// Dating returns the turns of the chosen words. Its Pair is that of the first.
func (c Choice) Dating(ctx context.Context, db *store.DB) (Dating, error) {
	words, err := c.allWords(ctx, db)
	if err != nil {
		return Dating{}, err
	}
	groups := []evidence.WordsOfPair{{Pair: c.Pair, Words: words}}
	if c.EachItsPair && words != nil {
		pairs, err := evidence.Pairs(ctx, db, c.Run)
		if err != nil {
			return Dating{}, err
		}
		ofModel := slices.DeleteFunc(pairs, func(p store.Pair) bool { return p.Model != c.Model })
		if groups, err = evidence.ByLeadingPair(ctx, db, c.Run, words, ofModel); err != nil {
			return Dating{}, err
		}
	}
	all := Dating{Dating: store.NewDating(), Pair: groups[0].Pair, SeveralPairs: len(groups) > 1}
	for _, group := range groups {
		dating, err := evidence.When(ctx, db, group.Pair, group.Words, c.Unit)
		if err != nil {
			return all, err
		}
		all.Append(dating)
	}
	return all, nil
}

// Curve draws the main turn of each word, and of a single word every turn.
func (d Dating) Curve() (*figure.Figure, error) {
	turns := evidence.Rows(d.Onsets)
	if len(evidence.Groups(turns, "word")) > 1 {
		turns = slices.DeleteFunc(turns, func(r evidence.Row) bool { return r.Int("turn") > 1 })
	}
	if len(turns) > figure.MaxSeries {
		return nil, evidence.Unavailablef("the curves of more than %d words cannot be told apart; name fewer", figure.MaxSeries)
	}
	var curves []figure.Curve
	byMonth, points := false, evidence.Rows(d.Curves)
	for _, turn := range turns {
		if turn["onset"] == nil {
			return nil, evidence.Unavailablef("%q has no curve: %s", turn["word"], turn["note"])
		}
		share := map[any]string{onset.Rises: "uses of the new kind", onset.Fades: "uses of the old kind", onset.Appears: "documents that have it", onset.Vanishes: "documents that have it"}[turn["kind"]]
		when := turn.Date("onset").Spoken()
		if evidence.GapOf(turn) != "" {
			when = turn.Date("onset_low").Spoken() + " to " + turn.Date("onset_high").Spoken()
		}
		pair := d.Pair
		if d.SeveralPairs {
			pair.A, pair.B, pair.Headline = turn.Text("period_a"), turn.Text("period_b"), false
			when += " (" + PairName(pair) + ")"
		}
		curve := figure.Curve{Name: fmt.Sprintf("%s, %s: %s", turn["word"], when, share), Onset: onsetOf(turn, pair)}
		for _, r := range points {
			if r["word"] == turn["word"] && r.Int("turn") == turn.Int("turn") {
				percent := func(column string) float64 { return 100 * r.Number(column) }
				curve.Points = append(curve.Points, figure.Point{
					X: figure.Time(r.Date("year")), Y: percent("share"), Low: percent("low"), High: percent("high"), Fitted: percent("fitted"),
					Hint: figure.Hint{Tip: fmt.Sprintf("%s, %s: %.0f%% of %d", r["word"], r.Date("year").Spoken(), percent("share"), r.Int("count"))},
				})
			}
		}
		curves, byMonth = append(curves, curve), turn["onset_month"] != nil
	}
	if curves == nil {
		return nil, evidence.Unavailable("no onset is stored for this word")
	}
	return figure.Curves("share, %", byMonth, curves, gapsInTime(d.Gaps)), nil
}

// gapsInTime returns gaps as a figure takes them.
func gapsInTime(gaps onset.Gaps) (placed []figure.Gap) {
	for _, g := range gaps {
		placed = append(placed, figure.Gap{Name: g.String(), First: figure.Time(g.First), Last: figure.Time(g.Last)})
	}
	return placed
}

// onsetOf returns the onset in a row of onsets, with its interval.
func onsetOf(r evidence.Row, pair store.Pair) figure.Interval {
	word, at, low, high := r.Text("word"), r.Date("onset"), r.Date("onset_low"), r.Date("onset_high")
	tip := fmt.Sprintf("%s: %s (%s to %s)", word, at.Spoken(), low.Spoken(), high.Spoken())
	if gap := evidence.GapOf(r); gap != "" {
		tip += "; no texts are from " + gap
	}
	return figure.Interval{Name: word, X: figure.Time(at), Low: figure.Time(low), High: figure.Time(high), Hint: figure.Hint{Tip: tip, Link: WordLink(pair, word)}}
}

// Timeline is the changed words' onsets from evidence.Timeline, ready to draw.
type Timeline struct {
	store.Table
	Pair store.Pair
	Gaps onset.Gaps
}

// Timeline returns the onsets of the changed words that have one of the chosen causes, or any.
func (c Choice) Timeline(ctx context.Context, db *store.DB) (Timeline, error) {
	table, gaps, err := evidence.Timeline(ctx, db, c.Pair, c.Causes)
	return Timeline{table, c.Pair, gaps}, err
}

// Onsets draws a row for each word if there are few, and else a pile of words on each year.
func (t Timeline) Onsets() (*figure.Figure, error) {
	const noCause = "no known cause"
	all := figure.Intervals{X: "onset", OfTime: true, Series: append(cause.All(), noCause), Gaps: gapsInTime(t.Gaps)}
	for _, r := range evidence.Rows(t.Table) {
		e := onsetOf(r, t.Pair)
		e.Series = slices.Index(all.Series, cmp.Or(r.Text("cause"), noCause))
		all.All, all.ByMonth = append(all.All, e), r["onset_month"] != nil
	}
	if len(all.All) <= figure.MaxRows {
		return all.Rows(), nil
	}
	t.spreadOverGaps(all.All)
	slices.SortStableFunc(all.All, func(a, b figure.Interval) int { return a.Series - b.Series })
	return all.Stacks("changed words"), nil
}

// spreadOverGaps lays the onsets at the edges of each gap evenly across it, since a pile at its edge would pass for a wave of change.
// The onsets are those of the table's rows, in their order.
func (t Timeline) spreadOverGaps(onsets []figure.Interval) {
	rows := evidence.Rows(t.Table)
	for _, gap := range t.Gaps {
		var atEdge []int
		for i, r := range rows {
			if gap.AtEdge(r.Date("onset")) {
				atEdge = append(atEdge, i)
			}
		}
		first, last := figure.Time(gap.First), figure.Time(gap.Last)
		for nth, i := range atEdge {
			onsets[i].X = first + (last-first)*(float64(nth)+0.5)/float64(len(atEdge))
		}
	}
}
