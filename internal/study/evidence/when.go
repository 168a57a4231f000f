package evidence

import (
	"context"
	"database/sql"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/store"
	"lexshift/training"
)

// When returns the turns of some words between a pair's periods, word by word, with their curves and earliest sentences.
// What the run has not stored is found now, as is everything under another unit than the run's, which is "".
func When(ctx context.Context, db *store.DB, pair store.Pair, words []string, unit string) (store.Dating, error) {
	dating := store.NewDating()
	err := NeedsAnalysis(ctx, db, pair.Run, "onsets")
	if err == nil && unit == "" {
		dating, err = db.StoredDating(ctx, pair, append([]string{}, words...))
	}
	if err != nil {
		return dating, err
	}
	stored := dating.Onsets.Column("word")
	lacking := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(stored, any(word)) })
	found, err := training.FindOnsets(ctx, db, pair, lacking, unit, runtime.GOMAXPROCS(0))
	if err != nil {
		return dating, err
	}
	dating.Append(found)
	places := map[any]int{}
	for i, word := range words {
		places[word] = i
	}
	for _, table := range []store.Table{dating.Onsets, dating.Curves, dating.Uses} {
		slices.SortStableFunc(table.Rows, func(a, b []any) int { return places[a[0]] - places[b[0]] })
	}
	return dating, noteUnchanged(ctx, db, pair, words, dating.Onsets)
}

// noteUnchanged says so beside the onset of a word that the run does not call changed. Over decades most frequent words drift enough to get one.
func noteUnchanged(ctx context.Context, db *store.DB, pair store.Pair, words []string, onsets store.Table) error {
	unchanged, err := db.Strings(ctx, "SELECT word FROM changes WHERE NOT changed AND "+inPair+" AND list_contains($words::VARCHAR[], word)",
		pairArgs(pair, sql.Named("words", words))...)
	for i, r := range Rows(onsets) {
		if r["onset"] != nil && slices.Contains(unchanged, r.Text("word")) {
			onsets.Set(i, "note", strings.TrimPrefix(r.Text("note")+"; the run detected no change, so this may be ordinary drift", "; "))
		}
	}
	return err
}

// Timeline returns the rows of onsets for the changed words of a pair that have one, the earliest first, each with its cause,
// and the gaps in the texts. Given causes, it keeps the words that have one of them. Where there is no row, the error is an
// Unavailable that says why.
func Timeline(ctx context.Context, db *store.DB, pair store.Pair, causes []string) (store.Table, onset.Gaps, error) {
	if err := NeedsAnalysis(ctx, db, pair.Run, "onsets"); err != nil {
		return store.Table{}, nil, err
	}
	table, err := db.Query(ctx, `SELECT o.* EXCLUDE (run), cause FROM onsets o JOIN (FROM changes WHERE changed AND `+inPair+`) USING (run, word, period_a, period_b)
		LEFT JOIN causes USING (run, word, period_a, period_b) WHERE turn = 1 AND onset IS NOT NULL ORDER BY onset, onset_month, rank`, pairArgs(pair)...)
	if err != nil {
		return table, nil, err
	}
	if len(table.Rows) == 0 {
		return table, nil, Unavailablef("no changed word of %s has an onset, which needs dated documents and one period after the other; name the words to date", pair)
	}
	table.Rows = slices.DeleteFunc(table.Rows, func(row []any) bool { return causes != nil && !slices.Contains(causes, fmt.Sprint(row[len(row)-1])) })
	if len(table.Rows) == 0 {
		return table, nil, Unavailablef("no changed word with an onset has the cause %s", strings.Join(causes, " or "))
	}
	gaps, err := db.CoverGaps(ctx, pair, table)
	return table, gaps, err
}

// GapOf returns the years or months without texts in which a turn could lie, as in "1821 to 1869", or "" if there are none.
// Several gaps are joined by "or". It takes a row of onsets or of Turns.
func GapOf(turn Row) string { return onset.GapsIn(turn.Text("note")) }

// dateColumns are those of onsets that have a column for the month beside them.
var dateColumns = []string{"onset", "onset_low", "onset_high", "established"}

// Date returns the date in a column of years, with the month from the column that goes with it.
func (r Row) Date(column string) date.Date {
	month := column + "_month"
	if column == "year" {
		month = "month"
	}
	return date.Date{Known: r[column] != nil, Year: r.Int(column), Month: r.Int(month)}
}

// Turns returns rows of onsets for a reader, with any further columns: the main turn of each word, or all turns.
// Where the texts are dated by month, a date is text such as 2020-03.
func Turns(onsets store.Table, all bool, further ...string) store.Table {
	rows := slices.DeleteFunc(Rows(onsets), func(r Row) bool { return !all && r.Int("turn") > 1 })
	for _, r := range rows {
		for _, column := range dateColumns {
			if d := r.Date(column); d.Month > 0 {
				r[column] = d.String()
			}
		}
	}
	return NewTable(rows, slices.Concat([]string{"word"}, dateColumns, strings.Fields("share_before share_after note kind p turn period_a period_b"), further)...)
}

// DatedWords returns the words of a pair's Timeline.
func DatedWords(ctx context.Context, db *store.DB, pair store.Pair) (words []string, err error) {
	timeline, _, err := Timeline(ctx, db, pair, nil)
	for _, r := range Rows(timeline) {
		words = append(words, r.Text("word"))
	}
	return words, err
}

// ExamplesTitle returns the heading for the sentences that show a turn, given its row of onsets.
func ExamplesTitle(turn Row) string {
	when := "from " + turn.Date("onset").Spoken()
	if GapOf(turn) != "" {
		when = "between " + turn.Date("onset_low").Spoken() + " and " + turn.Date("onset_high").Spoken()
	}
	return fmt.Sprintf(map[any]string{
		onset.Rises: "Earliest sentences with the use of %s that rose %s", onset.Appears: "Earliest sentences with %s, which spread %s",
		onset.Fades: "Latest sentences with the use of %s that faded %s", onset.Vanishes: "Latest sentences with %s, which faded %s",
	}[turn["kind"]], turn["word"], when)
}
