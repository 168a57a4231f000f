package evaluation

import (
	"math"
	"slices"
	"strings"
	"testing"

	"lexshift/internal/evaluate"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/progress"
	"lexshift/internal/rule"
	"lexshift/store"
)

// workedCase returns a list of five words and their rankings. The score orders a, b, c, d as the graded labels do, but for
// one swap, and calls a and c changed. The metric has them in the reverse order, and its distances in the right one. The
// last word has no score.
func workedCase() (listedWords, wordlist.Gold) {
	gold := wordlist.Gold{Name: "list"}
	for i, word := range []string{"a", "b", "c", "d", "rare"} {
		gold.Labels = append(gold.Labels, wordlist.Label{Word: word, Graded: new(float64(5 - i)), Changed: new(i < 2)})
	}
	nan := math.NaN()
	unscored := store.RankedWord{Score: nan, Z: nan, Distance: nan, Note: "too few uses"}
	byScore := []store.RankedWord{
		{Rank: 1, Score: 9, Changed: new(true), CountA: new(10), CountB: new(50)},
		{Rank: 30, Score: 2, Changed: new(false), CountA: new(10), CountB: new(20)},
		{Rank: 2, Score: 5, Changed: new(true), CountA: new(20), CountB: new(40)},
		{Rank: 40, Score: 1, Changed: new(false), CountA: new(30), CountB: new(60)},
		unscored,
	}
	byCosine := []store.RankedWord{
		{Z: 1, Distance: 0.9}, {Z: 2, Distance: 0.5}, {Z: 3, Distance: 0.2}, {Z: 4, Distance: 0.1}, unscored,
	}
	return listedWords{
		of:       store.RankingOf{Rule: rule.Default()},
		rankings: []metricRanking{{scoreMetric, byScore}, {"cosine", byCosine}},
		tokensA:  1000,
		tokensB:  2000,
	}, gold
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestTheSummaryOfAWorkedCase(t *testing.T) {
	listed, gold := workedCase()
	summary := newEvaluation(listed, gold, Protocol{}).Summary()
	if len(summary) != 4 {
		t.Fatalf("got %d results, want the score, the metric and two baselines", len(summary))
	}
	// One swap of neighbours among four gives rho = 1 - 6*2 / (4*15).
	score := summary[0]
	if !near(score.Spearman, 0.8) || score.Accuracy != 0.5 || score.Covered != 4 || !slices.Equal(score.Missing, []string{"rare"}) {
		t.Errorf("the score has %+v", score)
	}
	if cosine := summary[1]; !near(cosine.Spearman, -1) || !near(cosine.SpearmanRaw, 1) || cosine.TP != nil {
		t.Errorf("the metric, which makes no calls, has %+v", cosine)
	}
	// Only a differs in its relative frequency, so the baseline misses only b.
	if frequency := summary[3]; frequency.Accuracy != 0.75 {
		t.Errorf("the baseline of frequency has %+v", frequency)
	}
}

func TestAWordHasItsRankAndFrequencyOrAReason(t *testing.T) {
	listed, gold := workedCase()
	e := newEvaluation(listed, gold, Protocol{})
	words := e.Words()
	if b := words[1]; b.Rank != 30 || !near(b.PerMillion, 10_000) || !near(b.RankingError, -0.25) {
		t.Errorf("b has %+v", b)
	}
	if rare := words[4]; rare.Note != "too few uses" || !math.IsNaN(rare.PerMillion) {
		t.Errorf("the word without a score has %+v", rare)
	}
	told := &progress.Warnings{Reporter: progress.Silent{}}
	e.reportGaps(told)
	const want = "4 of 5 words covered. Not covered: rare (too few uses)."
	if lines := told.Lines(); len(lines) != 1 || !strings.HasSuffix(lines[0], want) {
		t.Errorf("the notes are %q", lines)
	}
}

func TestAProtocolChangesTheCallsButNotTheList(t *testing.T) {
	// The metric's distances scale to 1, 0.5, 0.125 and 0.
	for _, c := range []struct {
		protocol Protocol
		ofList   float64
		name     string
		want     evaluate.Confusion
	}{
		{Protocol{MinMax: true}, 0, "min-max > 0.05", evaluate.Confusion{TP: 2, TN: 1, FP: 1}},
		{Protocol{MinMax: true}, 0.3, "min-max > 0.3", evaluate.Confusion{TP: 2, TN: 2}},
		{Protocol{MinMax: true, MinMaxThreshold: 0.7}, 0.3, "min-max > 0.7", evaluate.Confusion{TP: 1, TN: 2, FN: 1}},
		{Protocol{MinMax: true, GoldThreshold: new(2.0)}, 0, "min-max > 0.05; gold > 2", evaluate.Confusion{TP: 3, TN: 1}},
	} {
		listed, gold := workedCase()
		gold.MinMax = c.ofList
		e := newEvaluation(listed, gold, c.protocol)
		if got := e.Results[1]; got.Protocol != c.name || got.Confusion != c.want {
			t.Errorf("got %q with %+v, want %q with %+v", got.Protocol, got.Confusion, c.name, c.want)
		}
		if *e.Gold.Labels[2].Changed {
			t.Errorf("%s changed a label of the list that is stored", c.name)
		}
	}
}

func TestEveryWordOfATaskGetsAnAnswer(t *testing.T) {
	ranked := []store.RankedWord{
		{Score: 4.5, Changed: new(true)},
		{Score: -1, Changed: new(false)},
		{Score: math.NaN(), Note: "too few uses"},
	}
	told := &progress.Warnings{Reporter: progress.Silent{}}
	got, err := answersOf([]string{"Plane", "tree", "rare"}, ranked, told)
	want := Answers{Binary: "Plane\t1\ntree\t0\nrare\t0\n", Graded: "Plane\t4.5\ntree\t-1\nrare\t0\n"}
	if err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if lines := told.Lines(); len(lines) != 1 || !strings.Contains(lines[0], "rare (too few uses)") {
		t.Errorf("the notes are %q", lines)
	}
	if got, err := answersOf([]string{"plane"}, []store.RankedWord{{Score: 4.5, Note: "not tested"}}, told); err == nil {
		t.Errorf("a word with a score and no verdict got %q", got)
	}
}
