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

// gapsOf returns the gaps in the texts by which a pair's words are dated. The corpus's documents outside the periods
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
	outside, err := sample.DocumentsOutside(ctx, db, pair.Run, periods)
	for _, d := range outside {
		dates = append(dates, d.Date)
	}
	return calendar.Gaps(dates), err
}

// DocumentsOutside returns how many of the corpus's documents outside a run's periods its stored onsets rest on.
// Those of format 2 rest only on the documents between the periods.
func DocumentsOutside(ctx context.Context, db *store.DB, run string) (count int, err error) {
	stored, err := db.Params(ctx, run)
	if err != nil {
		return 0, err
	}
	if stored.DocumentsOutside != nil {
		return *stored.DocumentsOutside, nil
	}
	type years struct {
		First int `db:"first"`
		Last  int `db:"last"`
	}
	periods, err := store.Select[years](ctx, db,
		"SELECT min(year) AS first, max(year) AS last FROM period_documents WHERE run = ? AND year IS NOT NULL GROUP BY period", run)
	if err != nil {
		return 0, err
	}
	outside, err := sample.DocumentsOutside(ctx, db, run, nil)
	for _, d := range outside {
		var before, after, within bool
		for _, p := range periods {
			before, after = before || d.Date.Year < p.First, after || d.Date.Year > p.Last
			within = within || p.First <= d.Date.Year && d.Date.Year <= p.Last
		}
		if before && after && !within {
			count++
		}
	}
	return count, err
}

// OnsetsAreCurrent reports whether a run's stored onsets rest on as many documents outside its periods as the corpus has now.
func OnsetsAreCurrent(ctx context.Context, db *store.DB, run string) (bool, error) {
	then, err := DocumentsOutside(ctx, db, run)
	if err != nil {
		return false, err
	}
	now, err := sample.DocumentsOutside(ctx, db, run, nil)
	return len(now) == then, err
}
