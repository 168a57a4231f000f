package udf

import (
	"cmp"
	"database/sql/driver"
	"math"
	"slices"

	"lexshift/internal/stats"
)

const (
	// A value's peers are its own block of blockValues, and peerBlocks blocks on each side.
	blockValues = 20
	peerBlocks  = 10
	// madToDeviation turns a median absolute deviation into the standard deviation of a normal distribution.
	madToDeviation = 1.4826
)

// standardScores is standardise for the driver's values, with NULL for NaN.
func standardScores(arguments []driver.Value) (any, error) {
	values, err := numbersOf("_standard_scores", arguments[0])
	if err != nil {
		return nil, err
	}
	floor, _ := arguments[1].(float64)
	return listOf(standardise(values, floor)), nil
}

// standardise returns each value less the median of its peers, over their deviation or over floor if that is more. The deviation
// is 1.4826 MAD; where most values are equal, as counts can be, a quarter of their range stands in. Without either, the result is NaN.
func standardise(values []float64, floor float64) []float64 {
	scores := make([]float64, len(values))
	var peers []float64 // values[from:to], sorted
	for first, from, to := 0, 0, 0; first < len(values); first += blockValues {
		for ; from < first-peerBlocks*blockValues; from++ {
			at, _ := slices.BinarySearch(peers, values[from])
			peers = slices.Delete(peers, at, at+1)
		}
		for ; to < min(len(values), first+(peerBlocks+1)*blockValues); to++ {
			at, _ := slices.BinarySearch(peers, values[to])
			peers = slices.Insert(peers, at, values[to])
		}
		centre := stats.Median(peers)
		deviation := max(floor, cmp.Or(madToDeviation*medianGap(peers, centre), (peers[len(peers)-1]-peers[0])/4))
		for i := first; i < min(len(values), first+blockValues); i++ {
			scores[i] = (values[i] - centre) / cmp.Or(deviation, math.NaN())
		}
	}
	return scores
}

// medianGap returns the median distance of sorted values from their centre. It takes the farther end away until half are left.
func medianGap(sorted []float64, centre float64) float64 {
	count := len(sorted)
	var gap, previous float64
	for range count/2 + 1 {
		low, high := centre-sorted[0], sorted[len(sorted)-1]-centre
		if previous, gap = gap, max(low, high); low > high {
			sorted = sorted[1:]
		} else {
			sorted = sorted[:len(sorted)-1]
		}
	}
	if count%2 == 1 {
		return gap
	}
	return (gap + previous) / 2
}
