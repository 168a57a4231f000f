package stats

import "math"

// Wilson returns Wilson's score interval for a share that was seen among n independent draws, where n > 0 need not be whole.
// z is the normal quantile of the level: 1.96 for 95%. The interval lies within [0, 1] and holds the share, also after rounding.
func Wilson(share, n, z float64) (low, high float64) {
	centre := share + z*z/(2*n)
	margin := z * math.Sqrt(max(share*(1-share), 0)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	low = max(0, (centre-margin)/scale)
	high = min(1, (centre+margin)/scale)
	return min(low, share), max(high, share)
}
