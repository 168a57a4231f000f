package prose

import (
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// WhyOmitted says why an excerpt of a ranking lacks the word that was sought. It is a sentence but for its subject, that word.
func WhyOmitted(omitted evidence.Omitted, of store.RankingOf, excerpt store.Excerpt) string {
	w := *omitted.Word
	standing := fmt.Sprintf("has the rank %s", say.Number(w.Rank))
	if w.Rank == 0 {
		standing = "has no rank" + afterColon(w.Note)
	}
	if !omitted.IsFiltered {
		return standing + "."
	}
	return fmt.Sprintf("%s. It is hidden because %s.", standing, strings.Join(failedFilters(w, of, excerpt), ", and "))
}

// failedFilters returns a clause for each filter of a ranking that a word fails.
func failedFilters(w store.RankedWord, of store.RankingOf, excerpt store.Excerpt) (clauses []string) {
	if excerpt.OnlyChanged && !w.IsChanged() {
		clauses = append(clauses, "it is not called changed")
	}
	if of.Causes != nil && w.Cause == "" {
		clauses = append(clauses, "it has no cause")
	} else if of.Causes != nil && !slices.Contains(of.Causes, w.Cause) {
		clauses = append(clauses, "its cause is "+w.Cause)
	}
	switch {
	case excerpt.MinCount <= 0:
	case w.CountA == nil || w.CountB == nil:
		clauses = append(clauses, "the run has no counts")
	case *w.CountA < excerpt.MinCount && *w.CountA <= *w.CountB:
		clauses = append(clauses, fmt.Sprintf("it has %s in %s", say.Count(*w.CountA, "use"), of.A))
	case *w.CountB < excerpt.MinCount:
		clauses = append(clauses, fmt.Sprintf("it has %s in %s", say.Count(*w.CountB, "use"), of.B))
	}
	return clauses
}
