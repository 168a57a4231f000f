package evidence

import (
	"cmp"
	"maps"
	"testing"

	"lexshift/internal/rule"
	"lexshift/store"
)

func TestTheSummaryOfEachVerdict(t *testing.T) {
	const cutOffs = "between 1850 and 1950 by the rule q ≤ 0.05 and score ≥ 4: "
	changed := Row{"changed": true, "score": 9.0, "q": 0.001, "distance": 0.5}
	rises := Row{"kind": "rises", "onset": 1907, "onset_low": 1852, "onset_high": 1927}
	for name, c := range map[string]struct {
		change, cause, onset Row
		appearance           Row
		rule                 *rule.Rule
		ofGroups             bool
		model                string
		other                any // the verdict of the model "other"
		want                 string
	}{
		"meaning": {change: changed, cause: Row{"cause": "meaning"}, onset: rises,
			want: "*w* changed in meaning between 1850 and 1950. The new use begins to spread in 1907 (95% interval: 1852 to 1927)."},
		"an onset in a gap": {change: changed, cause: Row{"cause": "meaning"},
			onset: Row{"kind": "rises", "onset": 1870, "onset_low": 1821, "onset_high": 1875, "note": "no texts are from 1821 to 1869, and the onset may lie anywhere in that time"},
			want:  "*w* changed in meaning between 1850 and 1950. The new use begins to spread between 1821 and 1875; no texts are from 1821 to 1869."},
		"meaning and a phrase": {change: changed, cause: Row{"cause": "meaning", "also_cause": "phrase", "phrase": "w x"},
			want: "*w* changed in meaning between 1850 and 1950, and not only through the phrase *w x*."},
		"name": {change: changed, cause: Row{"cause": "name", "because": "has a capital"},
			want: "*w* changed in use between 1850 and 1950, through a name (has a capital)."},
		"no evidence for a cause": {change: changed, cause: Row{"because": "too few uses"},
			want: "*w* changed in use between 1850 and 1950, for no known cause (too few uses)."},
		"never analysed": {change: changed, want: "*w* changed in use between 1850 and 1950."},
		"groups":         {change: changed, cause: Row{"cause": "meaning"}, ofGroups: true, want: "*w* differs in meaning between 1850 and 1950."},
		"low score": {change: Row{"changed": false, "score": 3.999, "q": 3e-8}, onset: rises,
			want: "No change in *w* was detected " + cutOffs + "its contexts differ by more than chance (q = 3e-08), " +
				"but its score of 3.999 does not stand out from the drift of its time. It may still have changed."},
		"high q": {change: Row{"changed": false, "score": 120.0, "q": 0.0504},
			want: "No change in *w* was detected " + cutOffs + "its score of 120 stands out, but the test cannot tell that from chance (q = 0.0504). It may still have changed."},
		"neither, in groups": {change: Row{"changed": false, "score": -0.25, "q": 0.8}, ofGroups: true,
			want: "No difference in *w* was detected " + cutOffs + "its score is -0.25, and q is 0.8. It may still differ."},
		"below a threshold": {change: Row{"changed": false, "score": 9.0, "q": 3e-8, "distance": 0.31}, rule: &rule.Rule{Distance: new(0.45)},
			want: "No change in *w* was detected between 1850 and 1950 by the rule distance > 0.45: its distance is 0.31; " +
				"the test finds that its contexts differ by more than chance (q = 3e-08). It may still have changed."},
		"below a threshold, untested": {change: Row{"changed": false, "score": 9.0, "distance": 0.31}, rule: &rule.Rule{Deviations: new(1.0)},
			want: "No change in *w* was detected between 1850 and 1950 by the rule distance > mean+1sd: its distance is 0.31. It may still have changed."},
		"above a threshold": {change: Row{"changed": true, "score": 1.0, "q": 0.8, "distance": 0.5}, rule: &rule.Rule{Distance: new(0.45)},
			want: "*w* changed in use between 1850 and 1950. That is by the rule distance > 0.45, which takes no account of chance; " +
				"the test cannot tell its shift from chance (q = 0.8)."},
		"untested": {change: Row{"score": 9.0, "note": "not tested (--no-test)"},
			want: "*w* has a score of 9.0 between 1850 and 1950, and no verdict: not tested (--no-test)."},
		"absent": {change: Row{"note": "absent from 1850"}, onset: Row{"kind": "appears", "onset": 1919, "onset_low": 1919, "onset_high": 1919},
			want: "*w* cannot be compared between 1850 and 1950: absent from 1850. The word begins to spread in 1919."},
		"appears": {change: Row{"note": "absent from 1850"}, appearance: Row{"event": "appears", "count_a": 0, "count_b": 1200, "q": 7e-34},
			want: "*w* appears between 1850 and 1950: it has 0 uses in 1850 and 1,200 in 1950 (q = 7e-34)."},
		"almost only in a group": {change: Row{}, appearance: Row{"event": "vanishes", "count_a": 40, "count_b": 1, "q": 0.01}, ofGroups: true,
			want: "*w* is used almost only in 1850: it has 40 uses in 1850 and 1 in 1950 (q = 0.01)."},
		"models agree": {change: changed, model: "own", other: true, want: "Under the model own, *w* changed in use between 1850 and 1950."},
		"the other model detects none": {change: changed, model: "own", other: false,
			want: "Under the model own, *w* changed in use between 1850 and 1950. The model other detects no change."},
		"only the other model detects one": {change: Row{"changed": false, "score": 1.0, "q": 0.5}, model: "own", other: true,
			want: "Under the model own, no change in *w* was detected " + cutOffs + "its score is 1, and q is 0.5. It may still have changed. " +
				"The model other calls it changed."},
	} {
		change := maps.Clone(c.change)
		change["period_a"], change["period_b"], change["model"] = "1850", "1950", c.model
		w := Word{Text: "w", Pair: store.Pair{A: "1850", B: "1950", Model: c.model}, OfGroups: c.ofGroups, Appearance: c.appearance, Rule: *cmp.Or(c.rule, new(rule.Default()))}
		if c.model != "" {
			w.Verdicts = []Row{change, {"model": "other", "changed": c.other}}
		}
		w.Parts = []Part{partOf(ChangesPart, change), partOf(CausePart, c.cause), partOf(OnsetPart, c.onset), partOf(CollocatesPart, nil)}
		if got := w.Summary().String(); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

// partOf returns a part with one row, or for nil with none.
func partOf(key PartKey, r Row) Part {
	part := Part{Key: key}
	for column := range r {
		part.Columns = append(part.Columns, column)
	}
	if r != nil {
		part.Table = NewTable([]Row{r}, part.Columns...)
	}
	return part
}
