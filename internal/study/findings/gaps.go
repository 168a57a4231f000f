package findings

import (
	"context"
	"database/sql"
	"slices"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// CoverGaps returns the gaps in the texts by which some stored onsets of a pair were dated, or none if no row has an onset.
// It widens the rows that could lie in a gap and do not say so, as those that were stored in format 2 do not.
func CoverGaps(ctx context.Context, db *store.DB, pair store.Pair, onsets []store.Onset) (onset.Gaps, error) {
	dated := slices.IndexFunc(onsets, store.Onset.IsDated)
	if dated < 0 {
		return nil, nil
	}
	gaps, err := gapsOf(ctx, db, pair, onset.Calendar{ByMonth: onsets[dated].Month != 0})
	if err != nil || gaps == nil {
		return nil, err
	}
	for i, row := range onsets {
		turn := onset.Turn{Onset: row.At(), Low: row.Low(), High: row.High(), Established: row.Established(), Note: row.Note}
		setDates(&onsets[i], gaps.Cover(turn))
	}
	return gaps, nil
}

// gapsOf returns the gaps in the texts from a pair's first period to its second. The corpus's documents between the periods
// count too, but are read only if the run's own documents and its stored curves leave a gap.
func gapsOf(ctx context.Context, db *store.DB, pair store.Pair, calendar onset.Calendar) (onset.Gaps, error) {
	periods, err := periodsOf(ctx, db, pair)
	if err != nil {
		return nil, err
	}
	const query = `
		SELECT year, month(date) FROM period_documents WHERE run = $1 AND list_contains($2::VARCHAR[], period) AND year IS NOT NULL
		UNION SELECT year, month FROM onset_curves WHERE run = $1 AND period_a = $3 AND period_b = $4`
	var dates []date.Date
	var year int
	var month sql.Null[int]
	err = db.Each(ctx, query, []any{pair.Run, periods, pair.A, pair.B}, []any{&year, &month}, func() error {
		dates = append(dates, date.Date{Known: true, Year: year, Month: month.V})
		return nil
	})
	if err != nil || calendar.Gaps(dates) == nil {
		return nil, err
	}
	between, err := sample.DocumentsBetween(ctx, db, pair.Run, periods)
	for _, d := range between {
		dates = append(dates, d.Date)
	}
	return calendar.Gaps(dates), err
}

// DocumentsBetween returns how many of the corpus's documents between a run's periods its stored onsets rest on.
func DocumentsBetween(ctx context.Context, db *store.DB, run string) (int, error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return 0, err
	}
	if stored.DocumentsBetween != nil {
		return *stored.DocumentsBetween, nil
	}
	onsets, err := store.Select[store.Onset](ctx, db, "SELECT * EXCLUDE (run) FROM onsets WHERE run = ?", run)
	if err != nil {
		return 0, err
	}
	return countBetween(ctx, db, run, onsets)
}

// countBetween returns how many of the corpus's documents lie between the periods of the pairs in which some words were dated.
func countBetween(ctx context.Context, db *store.DB, run string, onsets []store.Onset) (int, error) {
	stored, err := db.Params(ctx, run)
	if err != nil || !stored.MayLeaveGaps() {
		return 0, err
	}
	var dated []store.Pair
	for _, row := range onsets {
		pair := store.Pair{Run: run, A: row.PeriodA, B: row.PeriodB}
		if row.IsDated() && !slices.Contains(dated, pair) {
			dated = append(dated, pair)
		}
	}
	var spans [][]string // the periods of each of those pairs
	for _, pair := range dated {
		periods, err := periodsOf(ctx, db, pair)
		if err != nil {
			return 0, err
		}
		spans = append(spans, periods)
	}
	between := map[int64]bool{}
	for _, periods := range spans {
		if slices.ContainsFunc(spans, func(other []string) bool { return isWithin(periods, other) }) {
			continue
		}
		documents, err := sample.DocumentsBetween(ctx, db, run, periods)
		if err != nil {
			return 0, err
		}
		for _, d := range documents {
			between[d.ID] = true
		}
	}
	return len(between), nil
}

// isWithin reports whether a longer span of periods has the first and the last of another.
func isWithin(span, longer []string) bool {
	return len(longer) > len(span) && slices.Contains(longer, span[0]) && slices.Contains(longer, span[len(span)-1])
}
