package plots

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/date"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// ReadEntry sets the Entry of the chosen word, or else of the last of Words, if that has one. It needs no run.
// It returns the command that makes the entry, or "" if the chosen run has no texts.
func (c *Choice) ReadEntry(ctx context.Context, db *store.DB) (command string, err error) {
	var q evidence.EntryQuery
	switch {
	case c.Word != "":
		q, err = c.WordQuery().EntryQuery(ctx, db)
	case c.Run != "":
		q, err = evidence.EntryQueryIn(ctx, db, c.Run, c.lastQuery())
	default:
		q, err = evidence.EntryQueryOf(ctx, db, c.Counting.Corpus)
		q.Query = c.lastQuery()
	}
	if err != nil || c.Run != "" && q.Corpus == "" {
		return "", err
	}
	q.Steps.Every = c.Every
	c.Entry, err = q.Read(ctx, db)
	return q.Command(), err
}

func (c Choice) lastQuery() search.Query {
	return search.Query{Text: c.Words[len(c.Words)-1], Regex: c.IsRegex}
}

// sensesFigure draws the word's entry, or where it has none, the senses that a run of usages found.
func (c Choice) sensesFigure(ctx context.Context, db *store.DB) (_ *figure.Figure, err error) {
	var command string
	if c.Entry == nil {
		if command, err = c.ReadEntry(ctx, db); err != nil {
			return nil, err
		}
	}
	if c.Entry != nil {
		for _, caution := range c.Entry.Cautions {
			c.Report.Note("%s", caution)
		}
		return EntryFigure(c.Entry)
	}
	var ofRun Senses
	if c.Word != "" {
		if ofRun, err = c.senses(ctx, db); err != nil {
			return nil, err
		}
	}
	if command != "" && (len(ofRun.ByPeriod) == 0 || c.Every != "") {
		return nil, evidence.Unavailablef("this word has no entry yet; make it with %s", command)
	}
	return ofRun.Shares()
}

// EntryFigure draws each sense's share over time, with its first use. It draws the shares in each group if the curve is one of groups,
// and those in the whole corpus if it has no dates.
func EntryFigure(e *evidence.Entry) (*figure.Figure, error) {
	const mostLanes = 30
	known := slices.DeleteFunc(slices.Clone(e.Curve), func(p entries.Point) bool { return math.IsNaN(p.Share) })
	switch {
	case len(e.Senses) == 0:
		return nil, evidence.Unavailablef("the entry of %q has no uses", e.Word)
	case len(e.Senses) > mostLanes:
		return nil, evidence.Unavailablef("the entry of %q has %s, and a figure has room for %d", e.Word, say.Count(len(e.Senses), "sense"), mostLanes)
	case len(known) == 0:
		return wholeShares(e), nil
	}
	var bases []string
	for _, p := range known {
		bases = append(bases, p.Basis)
	}
	if known[0].Group != "" {
		return groupShares(e, known, bases), nil
	}
	byMonth := known[0].First != ""
	axis := fmt.Sprintf("share of the uses, with its 95%% band (%s)", basisOf(bases))
	if e.HasDoubtful() && !byMonth {
		axis += "; grey dots are doubtful earlier uses"
	}
	var lanes []figure.Lane
	for _, s := range e.Senses {
		lane := figure.Lane{Name: SenseTitle(s.Summary), Event: firstUse(s, byMonth)}
		for _, p := range known {
			if p.Sense == s.Sense {
				lane.Steps = append(lane.Steps, stepOf(p))
			}
		}
		lanes = append(lanes, lane)
	}
	return figure.Lanes(axis, byMonth, lanes), nil
}

// SenseTitle returns a sense's number and name, and says if it is a name or a phrase.
func SenseTitle(s entries.Summary) string {
	title := s.Name
	if s.Name != s.Sense {
		title = s.Sense + ". " + s.Name
	}
	if s.Kind != senses.Sense {
		title += " (" + s.Kind + ")"
	}
	return title
}

// basisOf says in a few words what some shares rest on.
func basisOf(bases []string) string {
	hasModel, hasCorrected := slices.Contains(bases, entries.OfModel), slices.Contains(bases, entries.Corrected)
	switch {
	case hasModel && hasCorrected:
		return "partly the model's, partly corrected by people's labels"
	case hasModel:
		return "the model's, uncorrected"
	case hasCorrected:
		return "corrected by people's labels"
	}
	return "as people labelled them"
}

// stepOf returns a step from the start of the year or month of its first use to the end of that of its last.
func stepOf(p entries.Point) figure.Step {
	first, last := date.InYear(*p.FirstYear), date.InYear(*p.LastYear)
	length := 1.0
	if p.First != "" {
		first.Month, last.Month = monthIn(p.First), monthIn(p.Last)
		length /= 12
	}
	step := figure.Step{From: figure.Time(first), To: figure.Time(last) + length, Share: p.Share, Low: p.Low, High: p.High}
	step.Tip = shareTip(p.Name+", "+span(first, last), p.Estimate) + " of " + say.Count(p.Uses, "use")
	return step
}

// monthIn returns the month of a date such as 2020-03.
func monthIn(yearAndMonth string) (month int) {
	_, _ = fmt.Sscanf(yearAndMonth, "%d-%d", new(int), &month)
	return month
}

func shareTip(name string, e entries.Estimate) string {
	return fmt.Sprintf("%s: %s (%s to %s)", name, prose.Percent(e.Share), prose.Percent(e.Low), prose.Percent(e.High))
}

// firstUse returns the mark of a sense's first use, or nil if it has no dated one.
func firstUse(s evidence.EntrySense, byMonth bool) *figure.Event {
	when := s.FirstDate
	if !when.Known {
		return nil
	}
	if !byMonth {
		when = date.InYear(when.Year)
	}
	event := figure.Event{Label: prose.FirstUse(s.Summary), At: figure.Time(when)}
	event.Tip = s.Name + ", " + event.Label
	for _, row := range s.Doubts() {
		doubt := figure.Point{X: figure.Time(date.InYear(*row.Year))}
		doubt.Tip = s.Name + ", perhaps in " + date.InYear(*row.Year).Spoken()
		if !byMonth { // a citation has only its year
			event.Doubts = append(event.Doubts, doubt)
		}
	}
	return &event
}

func groupShares(e *evidence.Entry, points []entries.Point, bases []string) *figure.Figure {
	rows := figure.Intervals{X: fmt.Sprintf("share of the uses, %% (%s)", basisOf(bases))}
	for series, s := range e.Senses {
		rows.Series = append(rows.Series, SenseTitle(s.Summary))
		for _, p := range points {
			if p.Sense == s.Sense {
				rows.All = append(rows.All, shareRow(s.Name+", in "+p.Group, series, p.Estimate))
			}
		}
	}
	return rows.Rows()
}

func wholeShares(e *evidence.Entry) *figure.Figure {
	rows := figure.Intervals{X: fmt.Sprintf("share of all uses, %% (%s)", basisOf([]string{e.Senses[0].Basis}))}
	for _, s := range e.Senses {
		rows.All = append(rows.All, shareRow(SenseTitle(s.Summary), 0, s.Estimate))
	}
	return rows.Rows()
}

func shareRow(name string, series int, e entries.Estimate) figure.Interval {
	row := figure.Interval{Name: name, Series: series, X: 100 * e.Share, Low: 100 * e.Low, High: 100 * e.High, Absent: math.IsNaN(e.Share)}
	row.Tip = shareTip(name, e)
	return row
}
