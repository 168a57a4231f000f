package evidence

import (
	"slices"
	"testing"
)

func TestRankingsAreComparedAmongTheirSharedWords(t *testing.T) {
	c := Comparison{Rankings: []Ranking{{Name: "small"}, {Name: "large"}}, Second: 1, words: [][]RankedWord{
		{{"a", 1, 3, true}, {"b", 2, 2, false}, {"c", 3, 1, false}},
		{{"c", 500, 3, nil}, {"a", 600, 2, nil}, {"b", 700, 1, nil}},
	}}
	if got := c.Differences(true).Rows; len(got) != 1 || !slices.Equal(got[0][:3], []any{"c", 3, 1}) {
		t.Error(got)
	}
	if got := c.Agreement().Rows[0]; got[3] != -0.5 || got[7] != nil || c.shared(0, 1)[1].ChangedIn() != 0 {
		t.Errorf("%v; a ranking without verdicts contradicts none", got)
	}
}
