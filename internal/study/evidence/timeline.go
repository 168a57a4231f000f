package evidence

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/internal/say"
	"lexshift/internal/study/findings"
	"lexshift/store"
)

// Timeline is the main turns of a pair's changed words, the earliest first.
type Timeline struct {
	Onsets []store.Onset
	Causes []string // of each of those; "" where none is known
	Gaps   onset.Gaps
}

// ReadTimeline returns the time line of the changed words that have an onset. Given causes, it keeps the words that have
// one of them. Where no word is left, the error is an Unavailable that says why.
func ReadTimeline(ctx context.Context, db *store.DB, pair store.Pair, causes []string) (t Timeline, err error) {
	if err := needsFindings(ctx, db, pair.Run, "onsets"); err != nil {
		return t, err
	}
	type withCause struct {
		store.Onset
		Cause string `db:"cause"`
	}
	rows, err := store.Select[withCause](ctx, db, `
		SELECT o.* EXCLUDE (run), cause FROM onsets o
		JOIN (FROM changes WHERE changed AND `+inPair+`) USING (run, word, period_a, period_b)
		LEFT JOIN causes USING (run, word, period_a, period_b)
		WHERE turn = 1 AND onset IS NOT NULL ORDER BY onset, onset_month, rank`, pairArgs(pair)...)
	if err != nil {
		return t, err
	}
	if len(rows) == 0 {
		return t, whyNoOnsets(ctx, db, pair)
	}
	for _, row := range rows {
		if causes == nil || slices.Contains(causes, row.Cause) {
			t.Onsets = append(t.Onsets, row.Onset)
			t.Causes = append(t.Causes, row.Cause)
		}
	}
	if t.Onsets == nil {
		return t, Unavailablef("no changed word with an onset has the cause %s", strings.Join(causes, " or "))
	}
	t.Gaps, err = findings.CoverGaps(ctx, db, pair, t.Onsets)
	return t, err
}

// whyNoOnsets returns the Unavailable for a pair in which no changed word has an onset.
func whyNoOnsets(ctx context.Context, db *store.DB, pair store.Pair) error {
	var changed, datedPeriods int
	var isInOrder bool
	err := db.Each(ctx, `
		SELECT (SELECT count(*) FROM changes WHERE changed AND `+inPair+`), count(DISTINCT period),
			coalesce(max(month) FILTER (period = $a) <= min(month) FILTER (period = $b), false)
		FROM (
			SELECT period, year * 12 + coalesce(month(date), 1) AS month FROM period_documents
			WHERE run = $run AND period IN ($a, $b) AND year IS NOT NULL)`,
		pairArgs(pair), []any{&changed, &datedPeriods, &isInOrder}, func() error { return nil })
	switch {
	case err != nil:
		return err
	case datedPeriods < 2:
		return Unavailablef("an onset needs dated documents on both sides, and %s lacks them; give dates in the file names or with ingest --metadata", pair)
	case !isInOrder:
		return Unavailablef("the sides of %s overlap in time, so what parts them has no onset; name the words to date", pair)
	case changed == 0:
		return Unavailablef("no word counts as changed in %s, so the time line is empty; name the words to date", pair)
	}
	return Unavailablef("no turn stands out from chance for the %s of %s; name the words to date", say.Count(changed, "changed word"), pair)
}

// Years is a span of years with both its ends. An end that is 0 is open, and -44 is 44 BC.
type Years struct{ First, Last int }

// IsAll reports whether both ends are open.
func (y Years) IsAll() bool { return y == Years{} }

// String returns the years as they follow a verb, as in "from 1914 to 1919" or "in 1933".
func (y Years) String() string {
	first := date.InYear(y.First).Spoken()
	last := date.InYear(y.Last).Spoken()
	switch {
	case y.IsAll():
		return "in any year"
	case y.First == y.Last:
		return "in " + first
	case y.Last == 0:
		return "from " + first + " on"
	case y.First == 0:
		return "up to " + last
	}
	return "from " + first + " to " + last
}

// meets reports whether any year from first to last is among them.
func (y Years) meets(first, last int) bool {
	return last >= cmp.Or(y.First, math.MinInt) && first <= cmp.Or(y.Last, math.MaxInt)
}

// During returns the part of the time line whose onsets lie in some years. If those reach into a gap of the texts, it has
// the onsets at the gap's edges too, which may lie anywhere in it. Where no word is left, the error is an Unavailable.
func (t Timeline) During(years Years) (Timeline, error) {
	part := Timeline{Gaps: t.Gaps}
	if years.First != 0 && years.Last != 0 && years.Last < years.First {
		return part, Unavailablef("the years %s end before they begin; give the earlier one first", years)
	}
	for i, turn := range t.Onsets {
		mayHold := func(gap onset.Gap) bool { return years.meets(gap.First.Year, gap.Last.Year) && gap.AtEdge(turn.At()) }
		if years.meets(turn.Year, turn.Year) || slices.ContainsFunc(t.Gaps, mayHold) {
			part.Onsets = append(part.Onsets, turn)
			part.Causes = append(part.Causes, t.Causes[i])
		}
	}
	if part.Onsets == nil {
		all := Years{t.Onsets[0].Year, t.Onsets[len(t.Onsets)-1].Year}
		return part, Unavailablef("no word of the time line began to change %s; its onsets lie %s", years, all)
	}
	return part, nil
}

// Words returns the time line's words, in its order.
func (t Timeline) Words() (words []string) {
	for _, turn := range t.Onsets {
		words = append(words, turn.Word)
	}
	return words
}

// Table returns the columns of TurnsTable, and the cause.
func (t Timeline) Table() store.Table { return t.WithCauses(TurnsTable(t.Onsets)) }

// WithCauses adds the column cause to a table whose first column has words of the time line.
func (t Timeline) WithCauses(table store.Table) store.Table {
	causes := map[any]string{}
	for i, turn := range t.Onsets {
		causes[turn.Word] = t.Causes[i]
	}
	table = table.With("cause", nil)
	for i, row := range table.Rows {
		if cause := causes[row[0]]; cause != "" {
			table.Set(i, "cause", cause)
		}
	}
	return table
}
