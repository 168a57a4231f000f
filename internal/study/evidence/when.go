package evidence

import (
	"context"
	"database/sql"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/onset"
	"lexshift/internal/input/date"
	"lexshift/internal/say"
	"lexshift/internal/study/findings"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// When returns the turns of some words of a pair, word by word, with their curves and some early or late examples.
// What the run has not stored is found now, as is everything under another unit than the run's, which is "".
// So is everything once the corpus has gained or lost documents other than the run's own.
func When(
	ctx context.Context, db *store.DB, pair store.Pair, words []string, items sample.Items, unit string,
) (dating findings.Dating, err error) {
	if err := NeedsAnalysis(ctx, db, pair.Run, "onsets"); err != nil {
		return dating, err
	}
	if unit == "" {
		if dating, err = findings.StoredDating(ctx, db, pair, words); err != nil {
			return dating, err
		}
	}
	var outdated []store.Onset
	if len(dating.Onsets) > 0 {
		if current, err := findings.OnsetsAreCurrent(ctx, db, pair.Run); err != nil {
			return dating, err
		} else if !current {
			outdated = dating.Onsets
			dating = findings.Dating{}
		}
	}
	isStored := map[string]bool{}
	for _, turn := range dating.Onsets {
		isStored[turn.Word] = true
	}
	lacking := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isStored[word] })
	found, err := findings.Date(ctx, db, pair, lacking, items, unit, runtime.GOMAXPROCS(0))
	if err != nil {
		return dating, err
	}
	dating.Append(found)
	sortByWord(dating, words)
	noteUnscored(items, dating.Onsets)
	noteOutdated(dating.Onsets, outdated)
	return dating, noteUnchanged(ctx, db, pair, words, dating.Onsets)
}

// sortByWord puts the rows of a dating in the order of some words.
func sortByWord(dating findings.Dating, words []string) {
	places := map[string]int{}
	for i, word := range words {
		places[word] = i
	}
	slices.SortStableFunc(dating.Onsets, func(a, b store.Onset) int { return places[a.Word] - places[b.Word] })
	slices.SortStableFunc(dating.Curves, func(a, b store.OnsetPoint) int { return places[a.Word] - places[b.Word] })
	slices.SortStableFunc(dating.Uses, func(a, b store.OnsetUse) int { return places[a.Word] - places[b.Word] })
}

// noteOutdated says so beside a main turn whose onset is not the one that the run has stored, and shows in its ranking.
func noteOutdated(onsets, stored []store.Onset) {
	storedAt := map[store.Turn]date.Date{}
	for _, turn := range MainTurns(stored) {
		storedAt[turn.Turn] = turn.At()
	}
	for i, turn := range onsets {
		if at := storedAt[turn.Turn]; at.Known && at != turn.At() {
			onsets[i].Note = say.Also(turn.Note, "the run's ranking has "+at.Spoken()+", which rests on other texts than the corpus has now")
		}
	}
}

// noteUnchanged says so beside the onset of a word that the run does not call changed.
// Over decades most frequent words drift enough to get one.
func noteUnchanged(ctx context.Context, db *store.DB, pair store.Pair, words []string, onsets []store.Onset) error {
	const query = "SELECT word FROM changes WHERE NOT changed AND " + inPair + " AND list_contains($words::VARCHAR[], word)"
	unchanged, err := db.Strings(ctx, query, pairArgs(pair, sql.Named("words", words))...)
	for i, turn := range onsets {
		if turn.IsDated() && slices.Contains(unchanged, turn.Word) && !strings.Contains(turn.Note, onset.OutsidePair) {
			onsets[i].Note = say.Also(turn.Note, "the run detected no change, so this may be ordinary drift")
		}
	}
	return err
}

// noteUnscored says beside an item's turn of use what noteUnchanged says of a word's, since no verdict supports it.
func noteUnscored(items sample.Items, onsets []store.Onset) {
	for i, turn := range onsets {
		if _, isItem := items[turn.Word]; isItem && turn.IsDated() && IsTurnOfUse(turn) {
			onsets[i].Note = say.Also(turn.Note, "the run has no verdict on the query, so this may be ordinary drift")
		}
	}
}

// IsTurnOfUse reports whether a turn is in how a word is used, and not in how often.
func IsTurnOfUse(turn store.Onset) bool { return turn.Kind == onset.Rises || turn.Kind == onset.Fades }

// GapOf returns the years or months without texts in which a turn could lie, as in "1821 to 1869", or "" if there are none.
// Several gaps are joined by "or".
func GapOf(turn store.Onset) string { return onset.GapsIn(turn.Note) }

// MainTurns returns the first turn of each word.
func MainTurns(turns []store.Onset) []store.Onset {
	return slices.DeleteFunc(slices.Clone(turns), func(turn store.Onset) bool { return turn.Number > 1 })
}

// TurnsTable returns turns for printing. Where the texts are dated by month, a date is text such as 2020-03.
func TurnsTable(turns []store.Onset) store.Table {
	dates := []string{"onset", "onset_low", "onset_high", "established"}
	others := []string{"share_before", "share_after", "note", "kind", "p", "turn", "period_a", "period_b"}
	table := store.TableOf(turns).Only(slices.Concat([]string{"word"}, dates, others)...)
	for row, turn := range turns {
		for i, d := range []date.Date{turn.At(), turn.Low(), turn.High(), turn.Established()} {
			if d.Month > 0 {
				table.Set(row, dates[i], d.String())
				table.Types[1+i] = "VARCHAR"
			}
		}
	}
	return table
}
