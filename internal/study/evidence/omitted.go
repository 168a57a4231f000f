package evidence

import (
	"context"
	"slices"

	"lexshift/store"
)

// Omitted is what a search of a ranking does not list.
type Omitted struct {
	// Word is the very word that was sought, if it is not listed. It is nil if the text that was sought is used in neither
	// period and other words hold it, since it is then taken for a part of those.
	Word *store.RankedWord
	// IsFiltered says that Word fails a filter. Otherwise the ranking has no row for it, and its note says why.
	IsFiltered bool
	// Others is how many further words hold the text, and fail a filter.
	Others int
}

// OmittedFrom returns what is missing from an excerpt of a ranking, which has a text to search for.
func OmittedFrom(ctx context.Context, db *store.DB, of store.RankingOf, excerpt store.Excerpt) (omitted Omitted, err error) {
	spelt, err := db.FindWords(ctx, of.Run, []string{excerpt.Search})
	if err != nil {
		return omitted, err
	}
	isSought := func(w store.RankedWord) bool { return w.Word == spelt[0] }
	of.Top, excerpt.Skip = 0, 0
	listed, _, err := db.RankingExcerpt(ctx, of, excerpt)
	if err != nil {
		return omitted, err
	}
	of.Causes = nil
	unfiltered, _, err := db.RankingExcerpt(ctx, of, store.Excerpt{Search: excerpt.Search})
	if err != nil {
		return omitted, err
	}
	omitted.Others = len(unfiltered) - len(listed)
	if slices.ContainsFunc(listed, isSought) {
		return omitted, nil
	}
	if at := slices.IndexFunc(unfiltered, isSought); at >= 0 {
		return Omitted{Word: &unfiltered[at], IsFiltered: true, Others: omitted.Others - 1}, nil
	}
	of.Words = spelt
	unranked, err := db.RankedWords(ctx, of)
	if len(unranked) > 0 && (len(unfiltered) == 0 || isUsed(unranked[0])) {
		omitted.Word = &unranked[0]
	}
	return omitted, err
}

// isUsed reports whether a word is known to have a use in either period.
func isUsed(w store.RankedWord) bool {
	return w.CountA != nil && *w.CountA > 0 || w.CountB != nil && *w.CountB > 0
}
