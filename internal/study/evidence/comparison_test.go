package evidence

import (
	"slices"
	"testing"

	"lexshift/store"
)

func TestRankingsAreComparedAmongTheirSharedWords(t *testing.T) {
	c := Comparison{Rankings: []Ranking{{Name: "small"}, {Name: "large"}}, Second: 1, words: [][]store.RankedWord{
		{{Word: "a", Rank: 1, Score: 3, Changed: new(true)}, {Word: "b", Rank: 2, Score: 2, Changed: new(false)}, {Word: "c", Rank: 3, Score: 1, Changed: new(false)}},
		{{Word: "c", Rank: 500, Score: 3}, {Word: "a", Rank: 600, Score: 2}, {Word: "b", Rank: 700, Score: 1}},
	}}
	if got := c.Differences(true).Rows; len(got) != 1 || !slices.Equal(got[0][:3], []any{"c", 3, 1}) {
		t.Error(got)
	}
	if got := c.Agreements()[0]; got.Spearman != -0.5 || got.OnlyInFirst != nil || c.shared(0, 1)[1].ChangedIn() != 0 {
		t.Errorf("%v; a ranking without verdicts contradicts none", got)
	}
}
