package contextual

import (
	"math"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/contexttest"
	"lexshift/internal/vec"
)

// NoUnit is the unit of a use that does not count.
const NoUnit = -1

// Options are the settings of Score.
type Options struct {
	MinCount int  // the uses that a word needs in both periods
	Test     bool // whether to find p, by shuffling the units between the periods
	// NoSpread keeps the spread of a word's uses out of its score.
	NoSpread bool
	// UsualDistance, unless 0, is the model's mean distance between two senses of a word. The other targets then need not give the scale.
	UsualDistance float64
}

// Score returns the Measurement named analysis.ContextualScore for each model, word and pair. units gives the unit of each use.
func Score(run *analysis.Run, units []int, options Options) (measurements []analysis.Measurement) {
	var shifts []shift
	for _, model := range run.Models {
		for _, word := range byWord(run.Uses) {
			parts, means := byPeriod(run.Uses, word, options.MinCount), map[int]vec.Matrix{}
			for period, part := range parts {
				means[period] = unitMeans(model.Vectors.Slice(part.from, part.to), units[part.from:part.to])
			}
			for _, pair := range run.Pairs {
				a, b := means[pair.A], means[pair.B]
				if a.Rows == 0 || b.Rows == 0 {
					continue
				}
				score := analysis.Measurement{
					Model: model.Name, Pair: pair, Metric: analysis.ContextualScore, Words: []int32{run.Uses[word.from].Word},
					Distance: []float64{math.NaN()}, Weight: weight(parts[pair.A], parts[pair.B]),
				}
				if options.Test {
					score.P = []float64{contexttest.Shuffle(a, b)}
				}
				if a.Rows > 1 && b.Rows > 1 {
					s := newShift(comparison{model.Name, pair}, a, b, &score.Distance[0])
					s.uses = score.Weight[0]
					shifts, score.Evidence = append(shifts, s), []float64{s.excess}
				}
				measurements = append(measurements, score)
			}
		}
	}
	scoreShifts(shifts, options)
	return measurements
}

// unitMeans returns the mean direction of the vectors in each unit, in the order in which the units first occur.
func unitMeans(vectors vec.Matrix, units []int) vec.Matrix {
	rows, sizes := map[int]int{}, map[int]float32{}
	for _, unit := range units {
		if sizes[unit]++; sizes[unit] == 1 && unit != NoUnit {
			rows[unit] = len(rows)
		}
	}
	means, directions := vec.NewMatrix(len(rows), vectors.Dim), vectors.Clone()
	directions.NormaliseRows()
	for i, unit := range units {
		if unit != NoUnit {
			vec.AddScaled(means.Row(rows[unit]), 1/sizes[unit], directions.Row(i))
		}
	}
	return means
}
