package evaluate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lexshift/internal/input/wordlist"
)

var nan = math.NaN()

// The expected values come from scipy.stats.spearmanr and scipy.stats.bootstrap.
func TestSpearmanAgreesWithSciPy(t *testing.T) {
	rho := Spearman([]float64{1, 2, 2, 4, 7, 6, 3, nan}, []float64{2, 1, 4, 4, 9, 5, 3, 1})
	if p := spearmanP(rho, 7); !(math.Abs(rho-0.845454545) < 1e-8 && math.Abs(p-0.016563692) < 1e-8) {
		t.Errorf("rho %v, p %v", rho, p)
	}
	var x, y []float64
	for i := range 40 {
		x, y = append(x, float64(i)), append(y, float64(i)+25*math.Sin(float64(i*i)))
	}
	if low, high := spearmanInterval(x, y); !(math.Abs(low-0.34) < 0.03 && math.Abs(high-0.756) < 0.03) {
		t.Errorf("interval from %v to %v", low, high)
	}
	if rho := Spearman([]float64{1, 2, 3}, []float64{1, 1, 1}); !math.IsNaN(rho) {
		t.Errorf("against a constant: %v", rho)
	}
}

func TestAListWorkedByHand(t *testing.T) {
	var labels []wordlist.Label
	for i, changed := range []bool{true, true, true, false, false, false} {
		labels = append(labels, wordlist.Label{Word: string(rune('a' + i)), Graded: new(float64(6 - i)), Changed: &changed})
	}
	p := Prediction{Value: []float64{9, 8, 1, 7, 0, nan}, Distance: []float64{1.1, 0.5, 0.2, 0.14, 0.1, nan}}
	p.Changed = above(p.Value, 5)

	r := Judge(labels, p)
	// One pair of neighbours is swapped: rho = 1 - 6*2 / (5*24).
	if r.Confusion != (Confusion{TP: 2, TN: 1, FP: 1, FN: 1}) || r.Accuracy() != 0.6 || r.F1() != 4.0/6 ||
		math.Abs(r.Spearman-0.9) > 1e-12 || math.Abs(r.SpearmanRaw-1) > 1e-12 || !slices.Equal(r.Missing, []string{"f"}) {
		t.Errorf("%+v", r)
	}
	// Scaled, the distances are 1, .4, .1, .04 and 0.
	if got := Judge(labels, p.MinMax(0.05)).Confusion; got != (Confusion{TP: 3, TN: 2}) {
		t.Errorf("min-max: %+v", got)
	}
	// The covered words' differences are 0, 0, 4, 5 and 1, with the mean 2.
	baselines := Baselines(labels, p, []float64{1, 1, 5, 1, 1, 99}, []float64{1, 1, 1, 6, 2, 0})
	for i, want := range []Confusion{{TP: 3, FP: 2}, {TP: 1, TN: 1, FP: 1, FN: 2}} {
		if got := Judge(labels, baselines[i]).Confusion; got != want {
			t.Errorf("%s: %+v", baselines[i].Metric, got)
		}
	}
	errors, rho, _ := RankingErrors(labels, p, []float64{2, 2, 1, 3, 2, 2})
	if !slices.Equal(errors[:5], []float64{0, 0, -0.2, 0.2, 0}) || !math.IsNaN(errors[5]) || math.Abs(rho-1) > 1e-12 {
		t.Errorf("errors %v, rho %v", errors, rho)
	}
}

func TestAnIntervalHoldsItsEstimateHoweverFewWordsHaveALabel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 60 {
		scores, labels := make([]float64, 3+trial%12), make([]float64, 3+trial%12)
		for i := range scores {
			scores[i], labels[i] = random.Float64(), float64(min(i/(1+trial%2), 1))
		}
		rho := Spearman(scores, labels)
		if low, high := spearmanInterval(scores, labels); !(low <= rho && rho <= high) || trial%2 == 0 && !(low < rho-0.01 && high > rho+0.01) {
			t.Errorf("%v, %v: rho %v within %v to %v", scores, labels, rho, low, high)
		}
	}
}
