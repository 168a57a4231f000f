package plots

import (
	"context"
	"fmt"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// Comparison returns the words of the chosen runs' rankings.
func (c Choice) Comparison(ctx context.Context, db *store.DB) (evidence.Comparison, error) {
	rankings, err := evidence.Rankings(ctx, db, c.Runs, c.Pair)
	if err != nil {
		return evidence.Comparison{}, err
	}
	return evidence.Compare(ctx, db, rankings, c.First, c.Second)
}

// Scores draws each word that two rankings share by its two scores.
func Scores(c evidence.Comparison) (*figure.Figure, error) {
	// A word that hardly moved can score -100, which says no more than -5 and would crush the rest.
	const floor, floorNote = -5, " (at least -5)"
	a, b, shared := c.Rankings[c.First], c.Rankings[c.Second], c.Shared()
	if len(shared) == 0 {
		return nil, evidence.Unavailablef("%s and %s rank no word in common", a.Name, b.Name)
	}
	s := figure.Scatter{X: "score in " + a.Name + floorNote, Y: "score in " + b.Name + floorNote, Kinds: []string{"other words", "changed only in " + a.Name, "only in " + b.Name, "in both"}}
	for _, w := range shared {
		hint := figure.Hint{Link: WordLink(a.Pair, w.A.Word), Tip: fmt.Sprintf("%s: ranks %d and %d", w.A.Word, w.A.Rank, w.B.Rank)}
		s.Dots = append(s.Dots, figure.Dot{Hint: hint, Word: w.A.Word, X: max(w.A.Score, floor), Y: max(w.B.Score, floor), Kind: w.ChangedIn()})
	}
	if !slices.ContainsFunc(shared, evidence.SharedWord.Judged) {
		s.Kinds = []string{"words"}
	}
	return s.Plain(), nil
}
