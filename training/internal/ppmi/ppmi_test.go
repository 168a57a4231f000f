package ppmi

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lexshift/internal/cooccur"
	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

// The reference counts pairs directly and takes gonum's exact SVD. Products of vectors do not depend on the axes' signs.
func TestVectorsAgreeWithAnExactSVD(t *testing.T) {
	const words = 60
	rng, stacked := rand.New(rand.NewPCG(3, 4)), mat.NewDense(2*words, words, nil)
	periods := make([]Period, 2)
	for i := range periods {
		p, counts := &periods[i], mat.NewDense(words, words, nil)
		p.Indexed = encoded.Indexed{Counts: make([]int64, words)}
		for id := range int32(words) {
			p.Rows, p.Words = append(p.Rows, id), append(p.Words, id)
		}
		for range 6000 {
			a := rng.IntN(words)
			b := (a/10*10 + rng.IntN(12+5*i)) % words
			p.Passages = append(p.Passages, encoded.Hold([]int32{int32(a), int32(b)})...)
			for _, pair := range [][2]int{{a, b}, {b, a}} {
				counts.Set(pair[0], pair[1], counts.At(pair[0], pair[1])+1)
				p.Counts[pair[0]]++
			}
		}
		var smoothed float64
		for _, n := range p.Counts {
			smoothed += math.Pow(float64(n), 0.75)
		}
		for w := range words {
			for c := range words {
				stacked.Set(i*words+w, c, max(0, math.Log(counts.At(w, c)/float64(p.Counts[w])/(math.Pow(float64(p.Counts[c]), 0.75)/smoothed))))
			}
		}
	}
	var svd mat.SVD
	var u mat.Dense
	svd.Factorize(stacked, mat.SVDThin)
	svd.UTo(&u)
	values := svd.Values(nil)
	for _, dim := range []int{6, 100} {
		got, err := Train(t.Context(), periods, Options{Dim: dim, Window: 1, Exponent: 0.75, Room: cooccur.Room{Memory: 1, Folder: t.TempDir()}}, func() {})
		if err != nil {
			t.Fatal(err)
		}
		for a := range 2 * words {
			for b := range a {
				var want float64
				for k := range min(dim, words) {
					want += u.At(a, k) * u.At(b, k) * values[k]
				}
				if product := vec.Dot(got.Row(a), got.Row(b)); !(math.Abs(float64(product)-want) < 2e-3) {
					t.Fatalf("dim %d: rows %d and %d give %v, want %v", dim, a, b, product, want)
				}
			}
		}
	}
}
