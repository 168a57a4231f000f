package uses

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/input/tokenise"
	"lexshift/internal/vec"
)

func sampleOf(documents int) *Sample {
	s := &Sample{Periods: make([]Period, 1), Documents: make([]Document, documents)}
	s.prepareUnits()
	return s
}

func TestDiscriminateIsRidgeRegressionWithoutTheOwnFold(t *testing.T) {
	const n, dim = 200, 4 // conjugate gradients are exact after as many steps as there are dimensions
	random, described := rand.New(rand.NewPCG(1, 2)), vec.NewMatrix(n, dim)
	some, targets := make([]Use, n), make([]float32, n)
	for i := range some {
		some[i].Document, targets[i] = int32(i/2), float32(random.IntN(2))
		for j := range dim {
			described.Row(i)[j] = float32(random.NormFloat64()) + targets[i]*float32(j)
		}
	}
	described.Subtract(described.Mean())
	got := sampleOf(n/2).Discriminate(some, described, targets, slices.Repeat([]float32{1}, n))
	for fold := range folds {
		var rows, ys []float64
		mean := 0.0
		for i := range some {
			if i/2%folds != fold {
				ys, mean = append(ys, float64(targets[i])), mean+float64(targets[i])/(n*(folds-1)/folds)
				for _, x := range described.Row(i) {
					rows = append(rows, float64(x))
				}
			}
		}
		for i := range ys {
			ys[i] -= mean
		}
		x := mat.NewDense(len(ys), dim, rows)
		var normal mat.Dense
		var right, model mat.VecDense
		normal.Mul(x.T(), x)
		normal.Add(&normal, mat.NewDiagDense(dim, slices.Repeat([]float64{penalty}, dim)))
		right.MulVec(x.T(), mat.NewVecDense(len(ys), ys))
		if err := model.SolveVec(&normal, &right); err != nil {
			t.Fatal(err)
		}
		want := 0.0
		for j, value := range described.Row(2 * fold) {
			want += float64(value) * model.AtVec(j)
		}
		if math.Abs(got[2*fold]-want) > 1e-3 {
			t.Errorf("fold %d gives %v, want %v", fold, got[2*fold], want)
		}
	}
}

func TestASampleDependsOnNeitherOrderNorOtherWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var sentences []Sentence
	for i := range int32(500) {
		sentences = append(sentences, Sentence{Document: i % 20, Position: i, Tokens: "the field mouse met a mouse", Lot: random.Uint32N(Lots)})
	}
	places := func(counts map[string]int64) (places [][2]int32) {
		s := sampleOf(20)
		plan := NewPlan(3000)
		for word, count := range counts {
			plan.Add(word, count, 30, 1)
		}
		c := NewCollector(s, plan, tokenise.Rules{}, tokenise.Reading{Phrases: tokenise.NewPhrases([]string{"field mouse"})})
		random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
		for _, sentence := range sentences {
			c.Add(sentence)
		}
		c.Finish()
		for _, u := range s.Of["mouse"] {
			if u.Token != 4 || s.Words[u.At(-3)] != "field mouse" || u.At(1) != None {
				t.Fatalf("the use %+v is not the one outside the phrase", u)
			}
			places = append(places, [2]int32{u.Document, u.Position})
		}
		return places
	}
	alone, beside := places(map[string]int64{"mouse": 500}), places(map[string]int64{"mouse": 500, "the": 500})
	if len(alone) != 30 || !slices.Equal(alone, beside) {
		t.Errorf("alone it is %v, and beside another word %v", alone, beside)
	}
}
