package contexttest

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"lexshift/internal/vec"
)

// shuffler finds p for one word at a time, and keeps its memory between words.
//
// Each unit casts one vote: the direction from the mean of all the word's units to its own mean context.
// The statistic is Q = |sum of one period's votes|². A shuffle picks another k of the n units for that period.
// Because every vote has length 1, neither a long document nor an odd one can decide the test.
type shuffler struct {
	votes, transposed, gram, square, sample vec.Matrix
}

const (
	// maxEnumerated is the most shuffles that are tried one by one. Beyond it, Q's exact moments give p.
	maxEnumerated = 4000
	// sampledUnits is how many units stand for all in a term that matters less the more units there are.
	sampledUnits = 128
	// tie absorbs the rounding of float32 products.
	tie = 1e-4
)

// Shuffle returns p for two periods' units, given as a vector each.
func Shuffle(a, b vec.Matrix) float64 { return new(shuffler).pValue(a, b) }

func (s *shuffler) pValue(a, b vec.Matrix) float64 {
	if a.Rows == 0 || b.Rows == 0 {
		return math.NaN()
	}
	if b.Rows < a.Rows {
		a, b = b, a
	}
	n, k := a.Rows+b.Rows, a.Rows
	observed := s.castVotes(a, b)
	logShuffles := combin.LogGeneralizedBinomial(float64(n), float64(k))
	if k == 1 {
		return s.shareOfLongerVotes(observed)
	}
	if logShuffles <= math.Log(maxEnumerated) {
		s.setGram(s.votes)
		return float64(s.countFrom(0, k, make([]int, 0, k), observed-tie)) / math.Round(math.Exp(logShuffles))
	}
	// No p lies below the share of the observed shuffle itself, and of its mirror image if the periods are of a size.
	least := math.Exp(-logShuffles)
	if 2*k == n {
		least *= 2
	}
	return min(1, max(s.traces().tail(n, k, observed), least, 1e-300))
}

// castVotes fills votes, with a's units first and their sum zero, and returns Q.
func (s *shuffler) castVotes(a, b vec.Matrix) float64 {
	s.votes.Reshape(a.Rows+b.Rows, a.Dim)
	for i := range a.Rows {
		copy(s.votes.Row(i), a.Row(i))
	}
	for i := range b.Rows {
		copy(s.votes.Row(a.Rows+i), b.Row(i))
	}
	s.votes.Subtract(s.votes.Mean())
	for i := range s.votes.Rows {
		// A unit that differs from the mean only by rounding abstains.
		if vote := s.votes.Row(i); vec.Dot(vote, vote) < 1e-10 {
			clear(vote)
		}
	}
	s.votes.NormaliseRows()
	s.votes.Subtract(s.votes.Mean())
	mean := s.votes.Slice(0, a.Rows).Mean()
	return float64(vec.Dot(mean, mean)) * float64(a.Rows*a.Rows)
}

// shareOfLongerVotes is p when one period has a single unit.
func (s *shuffler) shareOfLongerVotes(observed float64) float64 {
	longer := 0
	for i := range s.votes.Rows {
		if float64(vec.Dot(s.votes.Row(i), s.votes.Row(i))) >= observed-tie {
			longer++
		}
	}
	return float64(longer) / float64(s.votes.Rows)
}

// setGram sets gram to the products of all pairs of rows.
func (s *shuffler) setGram(rows vec.Matrix) {
	rows.TransposeInto(&s.transposed)
	s.gram.Reshape(rows.Rows, rows.Rows)
	vec.Multiply(s.gram, rows, s.transposed)
}

// countFrom counts the ways to add k units from first on to those chosen, such that Q grows by at least need.
func (s *shuffler) countFrom(first, k int, chosen []int, need float64) (count int) {
	for unit := first; unit <= s.gram.Rows-k; unit++ {
		products := s.gram.Row(unit)
		gain := products[unit]
		for _, other := range chosen {
			gain += 2 * products[other]
		}
		if k > 1 {
			count += s.countFrom(unit+1, k-1, append(chosen, unit), need-float64(gain))
		} else if float64(gain) >= need {
			count++
		}
	}
	return count
}

// traces returns what the moments of Q need to know of G, the matrix of the votes' products.
func (s *shuffler) traces() (t traces) {
	n, dim := s.votes.Rows, s.votes.Dim
	lengthened := make([]float32, dim)
	for i := range n {
		g := float64(vec.Dot(s.votes.Row(i), s.votes.Row(i)))
		t.trace, t.diagonal2, t.diagonal3 = t.trace+g, t.diagonal2+g*g, t.diagonal3+g*g*g
		vec.AddScaled(lengthened, float32(g), s.votes.Row(i))
	}
	t.bridge = float64(vec.Dot(lengthened, lengthened))

	m := min(n, sampledUnits)
	s.sample.Reshape(m, dim)
	for i := range m {
		copy(s.sample.Row(i), s.votes.Row(i*n/m))
	}
	s.setGram(s.sample)
	for i := range m {
		row := s.gram.Row(i)
		for _, g := range row[:i] {
			t.cubes += 2 * float64(g*g*g)
		}
		t.weightedSquares += float64(row[i]) * float64(vec.Dot(row, row))
	}
	t.cubes = t.cubes*float64(n)*float64(n-1)/float64(m*(m-1)) + t.diagonal3

	if m < n {
		// V'V is smaller than G = VV' and has the same eigenvalues.
		s.votes.TransposeInto(&s.transposed)
		s.gram.Reshape(dim, dim)
		vec.Multiply(s.gram, s.transposed, s.votes)
	}
	s.square.Reshape(s.gram.Rows, s.gram.Rows)
	vec.Multiply(s.square, s.gram, s.gram)
	for i := range s.gram.Rows {
		cube, _, square := vec.Products(s.square.Row(i), s.gram.Row(i))
		t.trace2, t.trace3 = t.trace2+square, t.trace3+cube
	}
	if m < n {
		t.weightedSquares = t.trace2 * t.trace / float64(n) // among so many, the votes are all but equally long
	}
	t.largest = largestEigenvalue(s.square)
	return t
}

// largestEigenvalue returns that of a positive semi-definite matrix, given its square, by power iteration.
func largestEigenvalue(square vec.Matrix) float64 {
	v, next := make([]float32, square.Rows), make([]float32, square.Rows)
	for i := range v {
		v[i] = float32(math.Sin(float64(i*i + 1))) // any start will do that follows no pattern
	}
	for range 12 {
		vec.Normalise(v)
		for i := range next {
			next[i] = vec.Dot(square.Row(i), v)
		}
		v, next = next, v
	}
	length, _, _ := vec.Products(v, v)
	return math.Pow(length, 0.25)
}
