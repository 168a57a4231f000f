package prose

import (
	"cmp"
	"math"
	"testing"

	"lexshift/internal/rule"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

func TestTheSummaryOfEachVerdict(t *testing.T) {
	const cutOffs = "between 1850 and 1950 by the rule q ≤ 0.05 and score ≥ 4: "
	none := math.NaN()
	changed := store.RankedWord{Changed: new(true), Score: 9.0, Q: 0.001, Distance: 0.5}
	rises := store.Onset{Kind: "rises", Year: 1907, LowYear: 1852, HighYear: 1927}
	for name, c := range map[string]struct {
		change     store.RankedWord
		cause      *store.Cause
		onset      store.Onset
		appearance *evidence.Appearance
		rule       *rule.Rule
		ofGroups   bool
		model      string
		other      *bool // the verdict of the model "other"
		want       string
	}{
		"meaning": {change: changed, cause: &store.Cause{Cause: "meaning"}, onset: rises,
			want: "*w* changed in meaning between 1850 and 1950. The new use begins to spread in 1907 (95% interval: 1852 to 1927)."},
		"an onset in a gap": {change: changed, cause: &store.Cause{Cause: "meaning"},
			onset: store.Onset{Kind: "rises", Year: 1870, LowYear: 1821, HighYear: 1875, Note: "no texts are from 1821 to 1869, and the onset may lie anywhere in that time"},
			want:  "*w* changed in meaning between 1850 and 1950. The new use begins to spread between 1821 and 1875; no texts are from 1821 to 1869."},
		"meaning and a phrase": {change: changed, cause: &store.Cause{Cause: "meaning", AlsoCause: "phrase", Phrase: "w x"},
			want: "*w* changed in meaning between 1850 and 1950, and not only through the phrase *w x*."},
		"name": {change: changed, cause: &store.Cause{Cause: "name", Because: "has a capital"},
			want: "*w* changed in use between 1850 and 1950, through a name (has a capital)."},
		"no evidence for a cause": {change: changed, cause: &store.Cause{Because: "too few uses"},
			want: "*w* changed in use between 1850 and 1950, for no known cause (too few uses)."},
		"never analysed": {change: changed, want: "*w* changed in use between 1850 and 1950."},
		"groups":         {change: changed, cause: &store.Cause{Cause: "meaning"}, ofGroups: true, want: "*w* differs in meaning between 1850 and 1950."},
		"low score": {change: store.RankedWord{Changed: new(false), Score: 3.999, Q: 3e-8}, onset: rises,
			want: "No change in *w* was detected " + cutOffs + "its contexts differ by more than chance (q = 3e-08), " +
				"but its score of 3.999 does not stand out from the drift of its time. It may still have changed."},
		"high q": {change: store.RankedWord{Changed: new(false), Score: 120.0, Q: 0.0504},
			want: "No change in *w* was detected " + cutOffs + "its score of 120 stands out, but the test cannot tell that from chance (q = 0.0504). It may still have changed."},
		"neither, in groups": {change: store.RankedWord{Changed: new(false), Score: -0.25, Q: 0.8}, ofGroups: true,
			want: "No difference in *w* was detected " + cutOffs + "its score is -0.25, and q is 0.8. It may still differ."},
		"below a threshold": {change: store.RankedWord{Changed: new(false), Score: 9.0, Q: 3e-8, Distance: 0.31}, rule: &rule.Rule{Distance: new(0.45)},
			want: "No change in *w* was detected between 1850 and 1950 by the rule distance > 0.45: its distance is 0.31; " +
				"the test finds that its contexts differ by more than chance (q = 3e-08). It may still have changed."},
		"below a threshold, untested": {change: store.RankedWord{Changed: new(false), Score: 9.0, Q: none, Distance: 0.31}, rule: &rule.Rule{Deviations: new(1.0)},
			want: "No change in *w* was detected between 1850 and 1950 by the rule distance > mean+1sd: its distance is 0.31. It may still have changed."},
		"above a threshold": {change: store.RankedWord{Changed: new(true), Score: 1.0, Q: 0.8, Distance: 0.5}, rule: &rule.Rule{Distance: new(0.45)},
			want: "*w* changed in use between 1850 and 1950. That is by the rule distance > 0.45, which takes no account of chance; " +
				"the test cannot tell its shift from chance (q = 0.8)."},
		"untested": {change: store.RankedWord{Score: 9.0, Q: none, Note: "not tested (--no-test)"},
			want: "*w* has a score of 9.0 between 1850 and 1950, and no verdict: not tested (--no-test)."},
		"absent": {change: store.RankedWord{Score: none, Q: none, Note: "absent from 1850"}, onset: store.Onset{Kind: "appears", Year: 1919, LowYear: 1919, HighYear: 1919},
			want: "*w* cannot be compared between 1850 and 1950: absent from 1850. The word begins to spread in 1919."},
		"appears": {change: store.RankedWord{Score: none, Q: none, Note: "absent from 1850"}, appearance: &evidence.Appearance{Event: "appears", CountA: 0, CountB: 1200, Q: 7e-34},
			want: "*w* appears between 1850 and 1950: it has 0 uses in 1850 and 1,200 in 1950 (q = 7e-34)."},
		"almost only in a group": {change: store.RankedWord{Score: none, Q: none}, appearance: &evidence.Appearance{Event: "vanishes", CountA: 40, CountB: 1, Q: 0.01}, ofGroups: true,
			want: "*w* is used almost only in 1850: it has 40 uses in 1850 and 1 in 1950 (q = 0.01)."},
		"models agree": {change: changed, model: "own", other: new(true), want: "Under the model own, *w* changed in use between 1850 and 1950."},
		"the other model detects none": {change: changed, model: "own", other: new(false),
			want: "Under the model own, *w* changed in use between 1850 and 1950. The model other detects no change."},
		"only the other model detects one": {change: store.RankedWord{Changed: new(false), Score: 1.0, Q: 0.5}, model: "own", other: new(true),
			want: "Under the model own, no change in *w* was detected " + cutOffs + "its score is 1, and q is 0.5. It may still have changed. " +
				"The model other calls it changed."},
	} {
		w := evidence.Word{
			Text: "w", Pair: store.Pair{A: "1850", B: "1950", Model: c.model}, OfGroups: c.ofGroups, Rule: *cmp.Or(c.rule, new(rule.Default())),
			Change: c.change, Cause: c.cause, Appearance: c.appearance,
		}
		w.Dating.Onsets = []store.Onset{c.onset}
		if c.model != "" {
			w.OtherModels = []store.RankedWord{{Model: "other", Changed: c.other}}
		}
		if got := Summary(w).String(); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}
