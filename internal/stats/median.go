package stats

import (
	"math"
	"slices"
)

// Median returns the middle value, or the mean of the two middle values of an even number. It is NaN for no values.
// The values must not be NaN.
func Median[T float32 | float64](values []T) T {
	return MedianInPlace(slices.Clone(values))
}

// MedianInPlace is Median for values that are too many to copy. It reorders them, in linear time on average.
func MedianInPlace[T float32 | float64](values []T) T {
	if len(values) == 0 {
		return T(math.NaN())
	}
	middle := len(values) / 2
	selectNth(values, middle)
	if len(values)%2 == 1 {
		return values[middle]
	}
	return (slices.Max(values[:middle]) + values[middle]) / 2
}

// selectNth reorders the values so that none before index n is larger than values[n], and none after it smaller.
// It is Hoare's selection.
func selectNth[T float32 | float64](values []T, n int) {
	for from, to := 0, len(values)-1; from < to; {
		pivot := values[n]
		i, j := from, to
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i++
				j--
			}
		}
		if j < n {
			from = i
		}
		if n < i {
			to = j
		}
	}
}

// MedianAndDeviation returns the median of some values, and 1.4826 times the median of their absolute deviations from it.
// For normal values that estimates the standard deviation. It overwrites the values.
func MedianAndDeviation(values []float64) (median, deviation float64) {
	median = MedianInPlace(values)
	for i, value := range values {
		values[i] = math.Abs(value - median)
	}
	return median, 1.4826 * MedianInPlace(values)
}
