package plots

import (
	"slices"
	"testing"

	"lexshift/internal/study/evidence"
)

func TestTimeRunsInOrderWhereTheFirstGroupLacksAPeriod(t *testing.T) {
	var periods []evidence.InPeriod
	for _, name := range []string{"a/-100..-1", "a/0..99", "b/-200..-101", "b/100..199"} {
		periods = append(periods, evidence.InPeriod{Period: name, Group: name[:1], PerMillion: 1})
	}
	if got := (Histories{{Periods: periods}}).chart(rate).Categories; !slices.Equal(got, []string{"-200..-101", "-100..-1", "0..99", "100..199"}) {
		t.Error(got)
	}
}
