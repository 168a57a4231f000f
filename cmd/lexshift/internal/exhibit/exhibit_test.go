package exhibit

import (
	"slices"
	"testing"

	"lexshift/store"
)

func TestTimeRunsInOrderWhereTheFirstGroupLacksAPeriod(t *testing.T) {
	h := History{Table: store.Table{Columns: []string{"period", "group_name", "per_million"}, Rows: [][]any{
		{"a/-100..-1", "a", 1.0}, {"a/0..99", "a", 1.0}, {"b/-200..-101", "b", 1.0}, {"b/100..199", "b", 1.0},
	}}}
	if got := h.chart("", []string{"per_million"}, []string{""}).Categories; !slices.Equal(got, []string{"-200..-101", "-100..-1", "0..99", "100..199"}) {
		t.Error(got)
	}
}

func TestRankingsAreComparedAmongTheirSharedWords(t *testing.T) {
	c := Comparison{Rankings: []Ranking{{Name: "small"}, {Name: "large"}}, Second: 1, words: [][]verdict{
		{{"a", 1, 3, true}, {"b", 2, 2, false}, {"c", 3, 1, false}},
		{{"c", 500, 3, nil}, {"a", 600, 2, nil}, {"b", 700, 1, nil}},
	}}
	if got := c.Differences(true).Rows; len(got) != 1 || !slices.Equal(got[0][:3], []any{"c", 3, 1}) {
		t.Error(got)
	}
	if got := c.Agreement().Rows[0]; got[3] != -0.5 || got[7] != nil || c.shared(0, 1)[1].kind() != 0 {
		t.Errorf("%v; a ranking without verdicts contradicts none", got)
	}
}
