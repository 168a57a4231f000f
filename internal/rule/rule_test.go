package rule

import (
	"strings"
	"testing"
)

func TestApply(t *testing.T) {
	for change, want := range map[Change]string{
		{}:                              "distance > 0.3",
		{MaxQ: "0.01"}:                  "q <= 0.01 and score >= 2",
		{MinScore: "-1"}:                "q <= 0.5 and score >= -1",
		{Threshold: "0.45"}:             "distance > 0.45",
		{Threshold: "mean"}:             "distance > mean+0sd",
		{Threshold: "Mean + sd"}:        "distance > mean+1sd",
		{Threshold: "mean-1.5sd"}:       "distance > mean-1.5sd",
		{Threshold: "median"}:           "--threshold median: give",
		{Threshold: "mean+1.2.3sd"}:     "--threshold mean+1.2.3sd: give",
		{MaxQ: "5"}:                     "--max-q 5 is out of range",
		{MinScore: "NaN"}:               "--min-score NaN",
		{MaxQ: "0.1", Threshold: "0.4"}: "--threshold replaces",
	} {
		stored := 0.3
		r, err := change.Apply(Rule{MaxQ: 0.5, MinScore: 2, Distance: &stored})
		got := r.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%+v gives %s", change, got)
		}
	}
}
