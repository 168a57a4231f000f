// Package contrast asks whether two groups of documents use a word differently, comparing only within strata such as decades.
package contrast

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/period"
	"lexshift/internal/vec"
)

// fewestUnits of each group must use a word, in strata where the other group uses it too.
const fewestUnits = 3

// Result is for one word and two groups. What is unknown is NaN, and Note says why.
type Result struct {
	// Difference is the cosine distance between the groups' mean contexts within the strata, less what sampling alone gives.
	// It is about 0, and may be below, if they are alike. Low and High are its 95% interval.
	Difference, Low, High float64
	// P is how often permuting the units between the groups, within the strata, parts them as far.
	P           float64
	Uses, Units [2]int // that were compared
	Note        string
}

// Groups compares the periods of a sample, which stand for groups. Any number of goroutines may use it.
type Groups struct {
	*uses.Space
	strata []int // by document; uses.None leaves it out
	centre []float32
}

// New needs a sample with a pooled model, and the stratum of each of its documents.
func New(sample *uses.Sample, strata []int) *Groups {
	space := uses.NewSpace(sample)
	return &Groups{space, strata, space.Ordinary(uses.Context).Overall}
}

// Between returns a view with the units that a comparison of two groups needs.
func (g *Groups) Between(groups [2]int) *Groups {
	view := *g
	view.Space = g.Comparing(period.Pair{A: groups[0], B: groups[1]})
	return &view
}

// comparable returns a word's uses in two groups, outside reprints, in the strata where both groups have some.
func (g *Groups) comparable(word string, groups [2]int) (some []uses.Use) {
	present := map[[2]int]bool{}
	for _, u := range g.Of[word] {
		if slices.Contains(groups[:], g.Period(&u)) && g.strata[u.Document] != uses.None && !u.Reprint {
			some, present[[2]int{g.strata[u.Document], g.Period(&u)}] = append(some, u), true
		}
	}
	return slices.DeleteFunc(some, func(u uses.Use) bool {
		return !present[[2]int{g.strata[u.Document], groups[0]}] || !present[[2]int{g.strata[u.Document], groups[1]}]
	})
}

// Balanced returns a word's uses in each of two groups, thinned at random so that both have the same mix of strata.
func (g *Groups) Balanced(word string, groups [2]int) (sides [2][]uses.Use) {
	some := g.comparable(word, groups)
	slices.SortFunc(some, uses.ByLot)
	counts, totals := map[int][2]float64{}, [2]float64{}
	for _, u := range some {
		side, count := slices.Index(groups[:], g.Period(&u)), counts[g.strata[u.Document]]
		count[side]++
		totals[side]++
		counts[g.strata[u.Document]] = count
	}
	taken := map[[2]int]float64{}
	for _, u := range some {
		side, stratum := slices.Index(groups[:], g.Period(&u)), g.strata[u.Document]
		// Each stratum keeps the smaller of the two shares that it has of the groups' uses.
		if share := min(counts[stratum][0]/totals[0], counts[stratum][1]/totals[1]); taken[[2]int{stratum, side}] < share*totals[side] {
			taken[[2]int{stratum, side}]++
			sides[side] = append(sides[side], u)
		}
	}
	return sides
}

// cell is a unit's uses in one stratum.
type cell struct {
	unit, stratum, side int
	weight              float64
}

// design is a word's cells with their mean contexts, each less that of its stratum.
type design struct {
	cells     []cell
	residuals vec.Matrix
	sides     []int         // by unit
	blocks    [][]int       // the units that may trade groups: an author's two, or else those that first occur in one stratum
	pairOf    map[int][]int // by unit, the block of an author who is in both groups; nil if authors are not paired
	weights   [][2]float64  // by stratum and side
	size      float64       // twice the squared length of the word's mean context, which makes a squared distance a cosine distance
}

func (g *Groups) design(some []uses.Use, groups [2]int) design {
	var d design
	units, strata, places, cellOf := map[int64]int{}, map[int]int{}, map[[2]int]int{}, make([]int, len(some))
	var authors []string // by unit
	for i := range some {
		u, side := &some[i], slices.Index(groups[:], g.Period(&some[i]))
		stratum, seen := strata[g.strata[u.Document]]
		if !seen {
			stratum, strata[g.strata[u.Document]] = len(strata), len(strata)
			d.blocks, d.weights = append(d.blocks, nil), append(d.weights, [2]float64{})
		}
		unit, seen := units[g.Unit(u)]
		if !seen {
			unit, units[g.Unit(u)] = len(units), len(units)
			d.sides, d.blocks[stratum] = append(d.sides, side), append(d.blocks[stratum], unit)
			authors = append(authors, g.Documents[u.Document].Unit)
		}
		if _, seen := places[[2]int{unit, stratum}]; !seen {
			places[[2]int{unit, stratum}], d.cells = len(d.cells), append(d.cells, cell{unit: unit, stratum: stratum, side: side})
		}
		cellOf[i] = places[[2]int{unit, stratum}]
		d.cells[cellOf[i]].weight++
	}
	if g.Units.ByValue {
		d.pairUp(authors)
	}
	contexts := g.Describe(some, uses.Context)
	d.residuals = vec.NewMatrix(len(d.cells), contexts.Dim)
	for i, at := range cellOf {
		vec.AddScaled(d.residuals.Row(at), float32(1/d.cells[at].weight), contexts.Row(i))
	}
	for i := range d.cells {
		c := &d.cells[i]
		c.weight = contexttest.UnitWeight(c.weight)
		d.weights[c.stratum][c.side] += c.weight
	}
	means, overall := vec.NewMatrix(len(strata), contexts.Dim), contexts.Mean()
	for i, c := range d.cells {
		vec.AddScaled(means.Row(c.stratum), float32(c.weight/(d.weights[c.stratum][0]+d.weights[c.stratum][1])), d.residuals.Row(i))
	}
	for i, c := range d.cells {
		vec.AddScaled(d.residuals.Row(i), -1, means.Row(c.stratum))
	}
	vec.AddScaled(overall, -1, g.centre)
	d.size = 2 * float64(vec.Dot(overall, overall))
	return d
}

// pairUp gives the two units of each author who is in both groups a block of their own. That author's habits cancel out in the
// real groups, and so must in every permutation, or chance would seem larger than it is. authors has each unit's, or "".
func (d *design) pairUp(authors []string) {
	const fewestPairs = 15 // fewer allow too few permutations for a small p
	firstUnit := map[string]int{}
	var pairs [][]int
	for unit, author := range authors {
		if first, seen := firstUnit[author]; seen && author != "" {
			pairs = append(pairs, []int{first, unit})
		}
		firstUnit[author] = unit
	}
	if len(pairs) < fewestPairs {
		return
	}
	d.pairOf = map[int][]int{}
	for _, pair := range pairs {
		d.pairOf[pair[0]], d.pairOf[pair[1]] = pair, pair
	}
	for i := range d.blocks {
		d.blocks[i] = slices.DeleteFunc(d.blocks[i], func(unit int) bool { return d.pairOf[unit] != nil })
	}
	d.blocks = append(d.blocks, pairs...)
}

// secondShare returns the second group's share of the weight in a cell's stratum.
func (d *design) secondShare(c cell) float64 {
	return d.weights[c.stratum][1] / (d.weights[c.stratum][0] + d.weights[c.stratum][1])
}

// pulls returns rows with a side each, such that those of the second side add up to the gap, in the real groups and in any permutation.
// A unit's row is its weighted residuals. Those of an author in both groups are instead that author's part of the gap and its
// negative, so that a swap leaves the groups' weights in each stratum as they are. A last row, which is never permuted, makes up the sum.
func (d *design) pulls(information float64) (rows vec.Matrix, sides []int) {
	rows, sides = vec.NewMatrix(len(d.sides)+1, d.residuals.Dim), append(slices.Clone(d.sides), 1)
	for i, c := range d.cells {
		weight, residual := c.weight/information, d.residuals.Row(i)
		if pair := d.pairOf[c.unit]; pair != nil {
			part := (float64(c.side) - d.secondShare(c)) * weight
			for _, unit := range pair {
				sign := float64(2*d.sides[unit] - 1)
				vec.AddScaled(rows.Row(unit), float32(sign*part), residual)
			}
			continue
		}
		vec.AddScaled(rows.Row(c.unit), float32(weight), residual)
		if d.pairOf != nil { // without pairs the last row is 0, since each stratum's residuals add up to that
			vec.AddScaled(rows.Row(len(d.sides)), float32(-d.secondShare(c)*weight), residual)
		}
	}
	return rows, sides
}

// Compare returns the result for a word and two of the groups.
//
// The gap between the groups is the weighted sum of the second's residuals, over the sum for all strata of w0 w1 / (w0 + w1),
// where these are the groups' weights there. That is the weighted mean of the gaps within the strata.
func (g *Groups) Compare(word string, groups [2]int) Result {
	some, r := g.comparable(word, groups), Result{Difference: math.NaN(), Low: math.NaN(), High: math.NaN(), P: math.NaN()}
	d := g.design(some, groups)
	for i := range some {
		r.Uses[slices.Index(groups[:], g.Period(&some[i]))]++
	}
	for _, side := range d.sides {
		r.Units[side]++
	}
	if min(r.Units[0], r.Units[1]) < fewestUnits {
		r.Note = fmt.Sprintf("where both groups use it, it is in %d and %d units, and %d are needed", r.Units[0], r.Units[1], fewestUnits)
		return r
	}
	gap := make([]float32, d.residuals.Dim)
	information := 0.0
	for _, w := range d.weights {
		information += w[0] * w[1] / (w[0] + w[1])
	}
	for i, c := range d.cells {
		vec.AddScaled(gap, float32(float64(c.side)*c.weight/information), d.residuals.Row(i))
	}
	observed, seed := float64(vec.Dot(gap, gap)), fnv.New64()
	_, _ = seed.Write([]byte(word))
	var shuffled []float64
	pulls, sides := d.pulls(information)
	r.P, shuffled = shuffle(pulls, sides, d.blocks, observed, rand.New(rand.NewPCG(seed.Sum64(), 1)))
	noise, chance := stat.MeanVariance(shuffled, nil)

	// Each unit's influence on the squared gap gives the variance that resampling units would, which counts chance twice.
	influences, variance := make([]float64, len(d.sides)), 0.0
	for i, c := range d.cells {
		offset := float64(c.side) - d.secondShare(c)
		influences[c.unit] += 2 * c.weight * offset * (float64(vec.Dot(d.residuals.Row(i), gap)) - offset*observed) / information
	}
	for _, influence := range influences {
		variance += influence * influence
	}
	size := max(d.size+(observed-2*noise)/2, (d.size+observed/2)/3, 1e-12)
	margin := 1.96 * math.Sqrt(max(variance-chance, chance)) / size
	r.Difference = (observed - noise) / size
	r.Low, r.High = r.Difference-margin, r.Difference+margin
	return r
}
