package plots

import (
	"slices"
	"testing"

	"lexshift/store"
)

func TestTimeRunsInOrderWhereTheFirstGroupLacksAPeriod(t *testing.T) {
	h := Histories{{Periods: store.Table{Columns: []string{"period", "group_name", "per_million"}, Rows: [][]any{
		{"a/-100..-1", "a", 1.0}, {"a/0..99", "a", 1.0}, {"b/-200..-101", "b", 1.0}, {"b/100..199", "b", 1.0},
	}}}}
	if got := h.chart("", "per_million").Categories; !slices.Equal(got, []string{"-200..-101", "-100..-1", "0..99", "100..199"}) {
		t.Error(got)
	}
}
