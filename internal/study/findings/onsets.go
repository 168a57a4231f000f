package findings

import (
	"context"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// Dating is some words' turns, with the curve and the earliest sentences of each.
type Dating struct {
	Onsets []store.Onset
	Curves []store.OnsetPoint
	Uses   []store.OnsetUse
	Gaps   onset.Gaps // in the texts by which they were dated
}

// Append adds the rows and the gaps of another dating.
func (d *Dating) Append(other Dating) {
	d.Onsets = append(d.Onsets, other.Onsets...)
	d.Curves = append(d.Curves, other.Curves...)
	d.Uses = append(d.Uses, other.Uses...)
	for _, gap := range other.Gaps {
		if !slices.Contains(d.Gaps, gap) {
			d.Gaps = append(d.Gaps, gap)
		}
	}
}

// StoredDating returns what a run has stored for some words of a pair, in order of word.
func StoredDating(ctx context.Context, db *store.DB, pair store.Pair, words []string) (dating Dating, err error) {
	query := func(table, order string) string {
		return "SELECT * EXCLUDE (run) FROM " + table + `
			WHERE run = ? AND period_a = ? AND period_b = ? AND word IN (SELECT unnest(?::VARCHAR[])) ORDER BY word, ` + order
	}
	args := []any{pair.Run, pair.A, pair.B, append([]string{}, words...)}
	if dating.Onsets, err = store.Select[store.Onset](ctx, db, query("onsets", "turn"), args...); err != nil {
		return dating, err
	}
	if dating.Curves, err = store.Select[store.OnsetPoint](ctx, db, query("onset_curves", "turn, year, month"), args...); err != nil {
		return dating, err
	}
	if dating.Uses, err = store.Select[store.OnsetUse](ctx, db, query("onset_uses", "turn, number"), args...); err != nil {
		return dating, err
	}
	dating.Gaps, err = CoverGaps(ctx, db, pair, dating.Onsets)
	return dating, err
}

// dateChanges dates the changed words and the targets of each pair of a run.
func dateChanges(ctx context.Context, db *store.DB, run string, threads int) (all Dating, err error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return all, err
	}
	for _, pair := range slices.CompactFunc(pairs, store.SamePeriods) { // the models share their onsets
		words, err := wordsToDate(ctx, db, pair)
		if err != nil {
			return all, err
		}
		dating, err := Date(ctx, db, pair, words, nil, "", threads)
		if err != nil {
			return all, err
		}
		all.Append(dating)
	}
	return all, nil
}

// wordsToDate returns, in order, the changed words and the targets of a pair whose first period ends before its second begins.
// For any other pair it returns none, since what parts the two is then no matter of time.
func wordsToDate(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, `
		WITH months AS (SELECT period, year * 12 + coalesce(month(date), 1) AS month FROM period_documents WHERE run = $1)
		SELECT DISTINCT word FROM changes
		WHERE run = $1 AND period_a = $2 AND period_b = $3 AND count_a + count_b > 0
			AND (changed OR word IN (SELECT word FROM targets WHERE run = $1))
			AND (SELECT max(month) FILTER (period = $2) <= min(month) FILTER (period = $3) FROM months)
		ORDER BY word`, pair.Run, pair.A, pair.B)
}

// periodsOf returns the names of a pair's periods and of those between them, in order. For two groups it returns just those.
func periodsOf(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, `
		SELECT p.period FROM periods p JOIN periods a USING (run) JOIN periods b USING (run)
		WHERE run = ? AND a.period = ? AND b.period = ? AND p.position BETWEEN a.position AND b.position
			AND (p.group_name IS NOT DISTINCT FROM a.group_name OR p.period = b.period)
		ORDER BY p.position`, pair.Run, pair.A, pair.B)
}

// Date dates some words, in their order, over the time from a pair's first period to its second, whether or not the run
// has stored that. It returns no rows for a run without a pooled model. The empty unit is the run's.
func Date(
	ctx context.Context, db *store.DB, pair store.Pair, words []string, items sample.Items, unit string, threads int,
) (all Dating, err error) {
	const wordsAtOnce = 1000 // few of which have the 6,000 uses that are read at most
	periods, err := periodsOf(ctx, db, pair)
	if err != nil {
		return all, err
	}
	of := sample.Of{Run: pair.Run, Items: items, Periods: periods, Between: true, Stratify: onset.Stratify, Limit: onset.UsesInSpan, Unit: unit}
	for of.Words = range slices.Chunk(words, wordsAtOnce) {
		read, err := sample.Read(ctx, db, of)
		if err != nil || read.Pooled.Words == nil {
			return all, err
		}
		dater := onset.NewDater(read, period.Pair{A: read.Place(pair.A), B: read.Place(pair.B)}, periods)
		turns, err := parallel.Answers(ctx, of.Words, threads, dater.Turns)
		if err != nil {
			return all, err
		}
		dating, err := datingRows(ctx, db, pair, read, of.Words, turns)
		if err != nil {
			return all, err
		}
		dating.Gaps = dater.Gaps()
		all.Append(dating)
	}
	return all, nil
}

// datingRows returns the rows for each word's turns, which were found in a sample, with the sentences of their examples.
func datingRows(ctx context.Context, db *store.DB, pair store.Pair, read *uses.Sample, words []string, turns [][]onset.Turn) (Dating, error) {
	var dating Dating
	var examples []uses.Use
	for i, word := range words {
		for number, turn := range turns[i] {
			key := store.Turn{WordInPair: store.WordInPair{Word: word, PeriodA: pair.A, PeriodB: pair.B}, Number: number + 1}
			dating.Onsets = append(dating.Onsets, onsetRow(key, turn))
			for _, point := range turn.Curve {
				dating.Curves = append(dating.Curves, store.OnsetPoint{
					Turn: key, Year: point.Date.Year, Month: point.Date.Month,
					Count: point.Count, Share: point.Share, Low: point.Low, High: point.High, Fitted: point.Fitted,
				})
			}
			for place, example := range turn.Examples {
				document := read.Documents[example.Document]
				dating.Uses = append(dating.Uses, store.OnsetUse{
					Turn: key, Place: place + 1, Year: document.Date.Year, Month: document.Date.Month,
					Title: document.Title, Telling: strings.Join(example.Telling, ", "),
				})
				examples = append(examples, example.Use)
			}
		}
	}
	quotations, err := sample.Quote(ctx, db, pair.Run, sample.Source{}, sample.Places(read, examples))
	for i, quotation := range quotations {
		dating.Uses[i].Source = quotation.Source
		dating.Uses[i].Passage = quotation.Passage
	}
	return dating, err
}

func onsetRow(key store.Turn, turn onset.Turn) store.Onset {
	row := store.Onset{Turn: key, Kind: turn.Kind, ShareBefore: math.NaN(), ShareAfter: math.NaN(), P: math.NaN()}
	if turn.Kind != "" {
		row.ShareBefore, row.ShareAfter, row.P = turn.Before, turn.After, turn.P
	}
	setDates(&row, turn)
	return row
}

// setDates gives a row the dates and the note of a turn.
func setDates(row *store.Onset, turn onset.Turn) {
	row.Year, row.Month = turn.Onset.Year, turn.Onset.Month
	row.LowYear, row.LowMonth = turn.Low.Year, turn.Low.Month
	row.HighYear, row.HighMonth = turn.High.Year, turn.High.Month
	row.EstablishedYear, row.EstablishedMonth = turn.Established.Year, turn.Established.Month
	row.Note = turn.Note
}
