package store

import (
	"context"
	"database/sql"
	"slices"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
)

// CoverGaps returns the gaps in the texts by which some stored rows of onsets were dated, or none if no row has an onset.
// It widens the rows that could lie in a gap and do not say so, as those that were stored in format 2 do not.
func (db *DB) CoverGaps(ctx context.Context, pair Pair, onsets Table) (onset.Gaps, error) {
	dated := slices.IndexFunc(onsets.Column("onset"), func(year any) bool { return year != nil })
	if dated < 0 {
		return nil, nil
	}
	gaps, err := db.gaps(ctx, pair, onset.Calendar{ByMonth: onsets.Column("onset_month")[dated] != nil})
	if err != nil || gaps == nil {
		return nil, err
	}
	for i, row := range onsets.Rows {
		value := func(column string) any { return row[slices.Index(onsets.Columns, column)] }
		dateIn := func(column string) date.Date {
			return date.Date{Known: value(column) != nil, Year: whole(value(column)), Month: whole(value(column + "_month"))}
		}
		note, _ := value("note").(string)
		turn := gaps.Cover(onset.Turn{Onset: dateIn("onset"), Low: dateIn("onset_low"), High: dateIn("onset_high"), Established: dateIn("established"), Note: note})
		if turn.Note == note {
			continue
		}
		onsets.Set(i, "note", turn.Note)
		for column, d := range map[string]date.Date{"onset_low": turn.Low, "onset_high": turn.High, "established": turn.Established} {
			onsets.Set(i, column, int32(d.Year))
			onsets.Set(i, column+"_month", orNull(int32(d.Month)))
		}
	}
	return gaps, nil
}

// whole returns a value of an INTEGER column, with 0 for NULL.
func whole(value any) int {
	number, _ := value.(int32)
	return int(number)
}

// gaps returns those of the texts from a pair's first period to its second. The corpus's documents between the periods count too,
// but are read only if the run's own documents and its stored curves leave a gap.
func (db *DB) gaps(ctx context.Context, pair Pair, calendar onset.Calendar) (onset.Gaps, error) {
	periods, err := db.PeriodsOf(ctx, pair)
	if err != nil {
		return nil, err
	}
	var dates []date.Date
	var year int
	var month sql.Null[int]
	err = db.each(ctx, `SELECT year, month(date) FROM period_documents WHERE run = $1 AND list_contains($2::VARCHAR[], period) AND year IS NOT NULL
		UNION SELECT year, month FROM onset_curves WHERE run = $1 AND period_a = $3 AND period_b = $4`,
		[]any{pair.Run, periods, pair.A, pair.B}, []any{&year, &month}, func() error {
			dates = append(dates, date.Date{Known: true, Year: year, Month: month.V})
			return nil
		})
	if err != nil || calendar.Gaps(dates) == nil {
		return nil, err
	}
	between, err := db.documentsBetween(ctx, pair.Run, periods)
	for _, d := range between {
		dates = append(dates, d.Date)
	}
	return calendar.Gaps(dates), err
}

// documentsBetween returns the documents that a Sample with Between adds to some periods of a run.
func (db *DB) documentsBetween(ctx context.Context, run string, periods []string) ([]Document, error) {
	var params sampleParams
	corpus, err := db.Settings(ctx, run, &params)
	if err != nil {
		return nil, err
	}
	of, sample := SampleOf{Run: run, Periods: periods, Between: true}, new(uses.Sample)
	if _, err := db.outlineSample(ctx, of, "", sample); err != nil {
		return nil, err
	}
	params.Unit = ""
	return db.addBetween(ctx, of, corpus, params, sample)
}
