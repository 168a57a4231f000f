package training

import (
	"slices"

	"lexshift/internal/analysis"
	"lexshift/store"
	"lexshift/training/internal/align"
	"lexshift/training/internal/static"
)

// fit is one seed's result for one period. The rows of an epoch's Updates are those of the space.
type fit struct {
	align.Space
	Epochs []static.Epoch
}

// fits holds a fit by period and seed.
type fits [][]fit

func newFits(in *input) fits {
	all := make(fits, len(in.run.Periods))
	for i := range all {
		all[i] = make([]fit, in.Seeds)
	}
	return all
}

// results points to a seed's fits, in the given periods or else in all, as a task lists what it sets.
func (f fits) results(seed int, periods ...int) (results []any) {
	for period := range f {
		if periods == nil || slices.Contains(periods, period) {
			results = append(results, &f[period][seed])
		}
	}
	return results
}

// ofSeed returns one seed's space in each period.
func (f fits) ofSeed(seed int) (spaces []align.Space) {
	for _, seeds := range f {
		spaces = append(spaces, seeds[seed].Space)
	}
	return spaces
}

func spacesOf(seeds []fit) (spaces []align.Space) {
	for _, f := range seeds {
		spaces = append(spaces, f.Space)
	}
	return spaces
}

// averaged returns the periods, each with the mean of its seeds, which must lie in one space.
func (f fits) averaged(periods []analysis.Period) []analysis.Period {
	periods = slices.Clone(periods)
	for i, seeds := range f {
		p := &periods[i]
		if p.Rows, p.Vectors = seeds[0].Words, seeds[0].Vectors; len(seeds) > 1 {
			p.Vectors, p.Spread = align.Mean(spacesOf(seeds))
			for _, seed := range seeds {
				p.Seeds = append(p.Seeds, seed.Vectors)
			}
		}
		for epoch := range seeds[0].Epochs {
			updates := make([]int64, len(p.Rows))
			for row := range updates {
				for _, seed := range seeds {
					updates[row] += seed.Epochs[epoch].Updates[row]
				}
				updates[row] = (updates[row] + int64(len(seeds)/2)) / int64(len(seeds))
			}
			p.Updates = append(p.Updates, updates)
		}
	}
	return periods
}

// averagedJointly is averaged for periods that share a space under each seed. It first turns every seed as a whole
// towards the first, which keeps its distances.
func (f fits) averagedJointly(periods []analysis.Period) ([]analysis.Period, error) {
	for seed := 1; seed < len(f[0]); seed++ {
		if err := align.Turn(f.ofSeed(seed), f.ofSeed(0)); err != nil {
			return nil, err
		}
	}
	return f.averaged(periods), nil
}

// losses returns each period's loss in each epoch.
func (f fits) losses(periods []analysis.Period) (losses []store.Loss) {
	for i, seeds := range f {
		losses = append(losses, meanLosses(periods[i].Name, seeds)...)
	}
	return losses
}

// meanLosses returns the mean loss of the seeds in each epoch. The period is empty for a model of all periods.
func meanLosses(period string, seeds []fit) (losses []store.Loss) {
	for epoch := range seeds[0].Epochs {
		loss := store.Loss{Period: period, Epoch: epoch + 1}
		for _, f := range seeds {
			loss.Loss += f.Epochs[epoch].Loss / float64(len(seeds))
		}
		losses = append(losses, loss)
	}
	return losses
}
