package uses

import (
	"slices"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/period"
	"lexshift/internal/vec"
)

// Space describes the uses of a sample by vectors, which come from the pooled model and so favour no period.
// Any number of goroutines may use it.
type Space struct {
	*Sample
	directions vec.Matrix // of the words, centred and of unit length
	rows       []int32    // by word id; None for a word without a vector
	weights    []float32  // by row, how much a word tells as a context
}

// NewSpace needs a sample that has a pooled model.
func NewSpace(sample *Sample) *Space {
	s := &Space{Sample: sample, directions: sample.Pooled.Vectors.Clone(), rows: slices.Repeat([]int32{None}, len(sample.Words))}
	s.directions.NormaliseRows()
	s.directions.Subtract(sample.Centre)
	s.directions.NormaliseRows()
	for row, id := range sample.Pooled.Words {
		s.rows[id], s.weights = int32(row), append(s.weights, contexttest.ContextWeight(sample.Share(id)))
	}
	return s
}

// Comparing returns a view of the space with the units that a comparison of two periods needs.
func (s *Space) Comparing(pair period.Pair) *Space {
	view := *s
	view.Sample = s.Sample.Comparing(pair)
	return &view
}

// Direction returns a word's vector, of unit length, or nil if it has none.
func (s *Space) Direction(id int32) []float32 {
	if id == None || s.rows[id] == None {
		return nil
	}
	return s.directions.Row(int(s.rows[id]))
}

// View says what a use's vector is made of.
type View struct {
	// Window is the weight of the sum of the words around the use, in which the nearer and the rarer ones count for more.
	Window float32
	// Slots are the weights of the words at the distances 1, 2 and so on, each of which has its own part of the vector on either side.
	Slots []float32
}

// The views.
var (
	// Context is what the test sees of a use: what is talked about around it.
	Context = View{Window: 1}
	// Frame is the words right beside a use, which show its grammar and what could replace it.
	Frame = View{Slots: []float32{0.7}}
	// Whole is both, and tells single uses apart best.
	Whole = View{Window: 1, Slots: []float32{0.7, 0.5}}
)

// Describe returns a row for each use.
func (s *Space) Describe(uses []Use, view View) vec.Matrix {
	dim, parts := s.directions.Dim, 2*len(view.Slots)
	if view.Window > 0 {
		parts++
	}
	described, sum := vec.NewMatrix(len(uses), parts*dim), vec.NewRowSum(s.directions)
	for i := range uses {
		u, rest := &uses[i], described.Row(i)
		if view.Window > 0 {
			for offset := -Reach; offset <= Reach; offset++ {
				if id := u.At(offset); offset != 0 && id != None && s.rows[id] != None {
					sum.Add(s.rows[id], s.weights[s.rows[id]]*float32(Reach+1-max(offset, -offset)))
				}
			}
			window := sum.Take()
			vec.Normalise(window)
			vec.AddScaled(rest[:dim], view.Window, window)
			rest = rest[dim:]
		}
		for slot, weight := range view.Slots {
			for _, offset := range [2]int{-slot - 1, slot + 1} {
				if direction := s.Direction(u.At(offset)); direction != nil {
					vec.AddScaled(rest[:dim], weight, direction)
				}
				rest = rest[dim:]
			}
		}
	}
	return described
}

// Ordinary is the mean vector of any word's use, in each period and in all together.
type Ordinary struct {
	View     View
	ByPeriod [][]float32
	Overall  []float32
}

// Ordinary returns those means under a view. A period with too few uses in the background takes the overall mean.
func (s *Space) Ordinary(view View) Ordinary {
	const fewest, atOnce = 300, 1024
	dim := s.Describe(nil, view).Dim
	sums, counts := vec.NewMatrix(len(s.Periods)+1, dim), make([]float32, len(s.Periods)+1)
	all := len(s.Periods)
	for some := range slices.Chunk(s.Background, atOnce) {
		described := s.Describe(some, view)
		for i := range some {
			if period := s.Period(&some[i]); period != None {
				vec.AddScaled(sums.Row(period), 1, described.Row(i))
				counts[period]++
			}
		}
	}
	for period := range all {
		vec.AddScaled(sums.Row(all), 1, sums.Row(period))
		counts[all] += counts[period]
	}
	mean := func(row int) []float32 {
		if counts[row] < fewest {
			row = all
		}
		m := make([]float32, dim)
		vec.AddScaled(m, 1/max(counts[row], 1), sums.Row(row))
		return m
	}
	o := Ordinary{View: view, Overall: mean(all)}
	for period := range all {
		o.ByPeriod = append(o.ByPeriod, mean(period))
	}
	return o
}

// ByUnit averages the described uses within their units, and leaves out those that skip, unless nil, is true of.
func (s *Sample) ByUnit(uses []Use, described vec.Matrix, skip func(*Use) bool) contexttest.UnitMeans {
	var means contexttest.UnitMeans
	rows, rowOfUse := map[int64]int{}, make([]int, len(uses))
	for i := range uses {
		if rowOfUse[i] = None; skip != nil && skip(&uses[i]) {
			continue
		}
		row, seen := rows[s.Unit(&uses[i])]
		if !seen {
			row, rows[s.Unit(&uses[i])], means.Uses = len(rows), len(rows), append(means.Uses, 0)
		}
		rowOfUse[i] = row
		means.Uses[row]++
	}
	means.Means = vec.NewMatrix(len(rows), described.Dim)
	for i, row := range rowOfUse {
		if row != None {
			vec.AddScaled(means.Means.Row(row), 1/float32(means.Uses[row]), described.Row(i))
		}
	}
	return means
}
