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

// Dating is some words' turns, with the curve of each and some early or late examples.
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

// wordsOfPair is some words, in order, that are to be dated in a pair.
type wordsOfPair struct {
	pair  store.Pair
	words []string
}

// dateChanges dates the changed words and the targets of each pair of a run. The pairs of a group share one reading of its text.
func dateChanges(ctx context.Context, db *store.DB, run string, threads int) (all Dating, err error) {
	pairs, err := db.Pairs(ctx, run)
	if err != nil {
		return all, err
	}
	var groups [][]string // the periods of each
	var asked [][]wordsOfPair
	for _, pair := range slices.CompactFunc(pairs, store.SamePeriods) { // the models share their onsets
		words, err := wordsToDate(ctx, db, pair, "changed OR word IN (SELECT word FROM targets WHERE run = $1)")
		if err != nil {
			return all, err
		}
		periods, err := periodsOf(ctx, db, pair)
		if err != nil {
			return all, err
		}
		group := slices.IndexFunc(groups, func(other []string) bool { return slices.Equal(other, periods) })
		if group < 0 {
			group = len(groups)
			groups, asked = append(groups, periods), append(asked, nil)
		}
		asked[group] = append(asked[group], wordsOfPair{pair, words})
	}
	for group, periods := range groups {
		dating, err := dateIn(ctx, db, sample.Of{Run: run, Periods: periods}, asked[group], threads)
		if err != nil {
			return all, err
		}
		all.Append(dating)
	}
	return all, nil
}

// wordsToDate returns, in order, the words whose row of firstChanges meets a condition, in a pair whose first period ends before its second begins.
// For any other pair it returns none, since what parts the two is then no matter of time. The condition's own arguments begin at $4.
func wordsToDate(ctx context.Context, db *store.DB, pair store.Pair, condition string, args ...any) ([]string, error) {
	return db.Strings(ctx, `
		WITH months AS (SELECT period, year * 12 + coalesce(month(date), 1) AS month FROM period_documents WHERE run = $1)
		SELECT DISTINCT word FROM `+firstChanges+`
		WHERE run = $1 AND period_a = $2 AND period_b = $3 AND count_a + count_b > 0
			AND (`+condition+`)
			AND (SELECT max(month) FILTER (period = $2) <= min(month) FILTER (period = $3) FROM months)
		ORDER BY word`, append([]any{pair.Run, pair.A, pair.B}, args...)...)
}

// periodsOf returns the names of all periods of a pair's group, or of its two groups, in order.
func periodsOf(ctx context.Context, db *store.DB, pair store.Pair) ([]string, error) {
	return db.Strings(ctx, `
		SELECT period FROM periods WHERE run = $1
			AND coalesce(group_name, '') IN (SELECT coalesce(group_name, '') FROM periods WHERE run = $1 AND period IN ($2, $3))
		ORDER BY position`, pair.Run, pair.A, pair.B)
}

// Date dates some words of a pair over all the years of the corpus, whether or not the run has stored that. It returns no
// rows for a run without a pooled model. The empty unit is the run's.
func Date(ctx context.Context, db *store.DB, pair store.Pair, words []string, items sample.Items, unit string, threads int) (Dating, error) {
	periods, err := periodsOf(ctx, db, pair)
	if err != nil {
		return Dating{}, err
	}
	of := sample.Of{Run: pair.Run, Items: items, Periods: periods, Unit: unit}
	return dateIn(ctx, db, of, []wordsOfPair{{pair, words}}, threads)
}

// dateIn dates the words of some pairs in the periods that of names, and in the documents outside those.
func dateIn(ctx context.Context, db *store.DB, of sample.Of, asked []wordsOfPair, threads int) (all Dating, err error) {
	const wordsAtOnce = 1000 // few of which have the 9,000 uses that are read at most
	of.Outside, of.Stratify, of.Limit = true, onset.Stratify, onset.UsesInSpan
	var words []string
	for _, ofPair := range asked {
		words = append(words, ofPair.words...)
	}
	slices.Sort(words)
	for of.Words = range slices.Chunk(slices.Compact(words), wordsAtOnce) {
		read, err := sample.Read(ctx, db, of)
		if err != nil || read.Pooled.Words == nil {
			return all, err
		}
		limits, err := describeLimits(ctx, db, of, read)
		if err != nil {
			return all, err
		}
		dater := onset.NewDater(read, of.Periods)
		all.Gaps = dater.Gaps()
		for _, ofPair := range asked {
			wasRead := slices.DeleteFunc(slices.Clone(ofPair.words), func(word string) bool { return !slices.Contains(of.Words, word) })
			if len(wasRead) == 0 {
				continue
			}
			places := period.Pair{A: read.Place(ofPair.pair.A), B: read.Place(ofPair.pair.B)}
			turns, err := parallel.Answers(ctx, wasRead, threads, dater.For(places).Turns)
			if err != nil {
				return all, err
			}
			for i := range turns {
				turns[i][0].Note = strings.Trim(turns[i][0].Note+"; "+limits, "; ")
			}
			dating, err := datingRows(ctx, db, ofPair.pair, read, wasRead, turns)
			if err != nil {
				return all, err
			}
			all.Append(dating)
		}
	}
	return all, nil
}

// describeLimits returns a note on what kept some of the corpus out of a sample, or "" if nothing did.
func describeLimits(ctx context.Context, db *store.DB, of sample.Of, read *uses.Sample) (string, error) {
	stored, err := db.Params(ctx, of.Run)
	if err != nil {
		return "", err
	}
	var limits []string
	if read.Narrowed && stored.Where != "" {
		limits = append(limits, "--where")
	}
	if read.Narrowed && stored.Paths != nil {
		limits = append(limits, "PATHs")
	}
	if len(of.Periods) < len(read.Periods) {
		limits = append(limits, "group")
	}
	var notes []string
	if limits != nil {
		notes = append(notes, "only the texts within the run's "+strings.Join(limits, " and ")+" were read")
	}
	gone, err := db.Strings(ctx, "SELECT source FROM period_documents ANTI JOIN documents USING (doc_id) WHERE run = ? LIMIT 1", of.Run)
	if gone != nil {
		notes = append(notes, "texts that were replaced or dropped since the run were read as it had them")
	}
	return strings.Join(notes, "; "), err
}

// datingRows returns the rows for each word's turns, which were found in a sample, with the sentences of their examples.
func datingRows(ctx context.Context, db *store.DB, pair store.Pair, read *uses.Sample, words []string, turns [][]onset.Turn) (Dating, error) {
	var dating Dating
	var examples []uses.Use
	for i, word := range words {
		for number, turn := range turns[i] {
			key := store.Turn{WordInPair: store.WordInPair{Word: word, PeriodA: pair.A, PeriodB: pair.B}, Number: number + 1}
			dating.Onsets = append(dating.Onsets, onsetRow(key, turn))
			dating.Curves = append(dating.Curves, curveRows(key, turn)...)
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

// DatingOf returns the rows for the turns of a word's sense, which belong to no pair of periods and share one curve.
func DatingOf(word string, turns []onset.Turn, gaps onset.Gaps) Dating {
	dating := Dating{Gaps: gaps}
	for i, turn := range turns {
		dating.Onsets = append(dating.Onsets, onsetRow(store.Turn{WordInPair: store.WordInPair{Word: word}, Number: i + 1}, turn))
	}
	dating.Curves = curveRows(dating.Onsets[0].Turn, turns[0])
	return dating
}

func curveRows(key store.Turn, turn onset.Turn) (rows []store.OnsetPoint) {
	for _, point := range turn.Curve {
		rows = append(rows, store.OnsetPoint{
			Turn: key, Year: point.Date.Year, Month: point.Date.Month,
			Count: point.Count, Share: point.Share, Low: point.Low, High: point.High, Fitted: point.Fitted,
		})
	}
	return rows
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
