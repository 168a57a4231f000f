package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
)

// Dating is rows of the tables onsets, onset_curves and onset_uses, without the column run.
type Dating struct {
	Onsets, Curves, Uses Table
	Gaps                 onset.Gaps // in the texts of their pair
}

// tables returns each table under its name.
func (d *Dating) tables() map[string]*Table {
	return map[string]*Table{"onsets": &d.Onsets, "onset_curves": &d.Curves, "onset_uses": &d.Uses}
}

// NewDating returns tables without rows.
func NewDating() Dating {
	columns := func(own string) Table { return Table{Columns: strings.Fields("word period_a period_b turn " + own)} }
	return Dating{
		Onsets: columns("kind onset onset_low onset_high established onset_month onset_low_month onset_high_month established_month share_before share_after p note"),
		Curves: columns("year month count share low high fitted"),
		Uses:   columns("number year month source title text char_start char_end telling"),
	}
}

// Append adds the rows of another dating.
func (d *Dating) Append(other Dating) {
	for name, table := range d.tables() {
		table.Rows = append(table.Rows, other.tables()[name].Rows...)
	}
	for _, gap := range other.Gaps {
		if !slices.Contains(d.Gaps, gap) {
			d.Gaps = append(d.Gaps, gap)
		}
	}
}

// Dating returns the rows for some words' turns, which were found in a sample, with the sentences of their examples.
func (db *DB) Dating(ctx context.Context, pair Pair, sample *uses.Sample, words []string, turns [][]onset.Turn) (Dating, error) {
	dating := NewDating()
	var examples []uses.Use
	year := func(d date.Date) any { return orNull(int32(d.Year)) }
	month := func(d date.Date) any { return orNull(int32(d.Month)) }
	for i, word := range words {
		for number, t := range turns[i] {
			add := func(table *Table, values ...any) {
				table.Rows = append(table.Rows, append([]any{word, pair.A, pair.B, int32(number + 1)}, values...))
			}
			var before, after, p any
			if t.Kind != "" {
				before, after, p = Finite(t.Before), Finite(t.After), t.P
			}
			add(&dating.Onsets, orNull(t.Kind), year(t.Onset), year(t.Low), year(t.High), year(t.Established),
				month(t.Onset), month(t.Low), month(t.High), month(t.Established), before, after, p, orNull(t.Note))
			for _, point := range t.Curve {
				add(&dating.Curves, int32(point.Date.Year), month(point.Date), int32(point.Count), point.Share, point.Low, point.High, point.Fitted)
			}
			for place, example := range t.Examples {
				d := sample.Documents[example.Document]
				add(&dating.Uses, int32(place+1), int32(d.Date.Year), month(d.Date), nil, d.Title, nil, nil, nil, orNull(strings.Join(example.Telling, ", ")))
				examples = append(examples, example.Use)
			}
		}
	}
	quotations, err := db.Quote(ctx, pair.Run, Places(sample, examples))
	for i, q := range quotations {
		dating.Uses.Set(i, "source", q.Source)
		if dating.Uses.Set(i, "text", q.Text); q.End > 0 {
			dating.Uses.Set(i, "char_start", int32(q.Start))
			dating.Uses.Set(i, "char_end", int32(q.End))
		}
	}
	return dating, err
}

// StoredDating returns what a run has stored for some words of a pair; for nil, for all.
func (db *DB) StoredDating(ctx context.Context, pair Pair, words []string) (dating Dating, err error) {
	order := map[string]string{"onsets": "turn", "onset_curves": "turn, year, month", "onset_uses": "turn, number"}
	for name, table := range dating.tables() {
		if *table, err = db.Query(ctx, "SELECT * EXCLUDE (run) FROM "+name+` WHERE run = $run AND period_a = $a AND period_b = $b
			AND ($all OR word IN (SELECT unnest($words::VARCHAR[]))) ORDER BY word, `+order[name],
			sql.Named("run", pair.Run), sql.Named("a", pair.A), sql.Named("b", pair.B), sql.Named("all", words == nil), sql.Named("words", append([]string{}, words...))); err != nil {
			return dating, err
		}
	}
	dating.Gaps, err = db.CoverGaps(ctx, pair, dating.Onsets)
	return dating, err
}

// ToDate returns, in order, the changed words and the targets of a pair whose first period ends before its second begins.
// For any other pair it returns none, since what parts the two is then no matter of time.
func (db *DB) ToDate(ctx context.Context, pair Pair) ([]string, error) {
	return db.Strings(ctx, `SELECT DISTINCT word FROM changes WHERE run = $1 AND period_a = $2 AND period_b = $3 AND count_a + count_b > 0
		AND (changed OR word IN (SELECT word FROM targets WHERE run = $1))
		AND (SELECT max(year * 12 + coalesce(month(date), 1)) FILTER (period = $2) <= min(year * 12 + coalesce(month(date), 1)) FILTER (period = $3) FROM period_documents WHERE run = $1)
		ORDER BY word`, pair.Run, pair.A, pair.B)
}

// PeriodsOf returns the names of a pair's periods and of those between them, in order. For two groups it returns just those.
func (db *DB) PeriodsOf(ctx context.Context, pair Pair) ([]string, error) {
	return db.Strings(ctx, `SELECT p.period FROM periods p JOIN periods a USING (run) JOIN periods b USING (run)
		WHERE run = ? AND a.period = ? AND b.period = ? AND p.position BETWEEN a.position AND b.position
			AND (p.group_name IS NOT DISTINCT FROM a.group_name OR p.period = b.period) ORDER BY p.position`, pair.Run, pair.A, pair.B)
}
