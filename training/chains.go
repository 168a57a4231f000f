package training

import (
	"context"
	"errors"
	"fmt"

	"lexshift/internal/analysis"
	"lexshift/training/internal/work"

	"lexshift/internal/vec"
	"lexshift/training/internal/align"
	"lexshift/training/internal/static"
)

// planChains is vector initialisation: each period's whole model starts the next one's.
func planChains(in *input, t trainer) (p plan) {
	all, chains := newFits(in), chainsOf(in.run.Periods)
	for _, chain := range chains {
		var cost int64
		for _, period := range chain {
			cost += t.cost(in.run.Periods[period].Tokens)
		}
		for seed := range in.Seeds {
			p.tasks = append(p.tasks, work.Task{Cost: cost, Results: all.results(seed, chain...), Divisible: true, Do: func(ctx context.Context, w work.Worker) error {
				return trainChain(ctx, in, t, chain, seed, all, w)
			}})
		}
	}
	p.finish = func() (trained, error) {
		for seed := range in.Seeds {
			if err := joinChains(in.run.Periods, chains, all.ofSeed(seed)); err != nil {
				return trained{}, err
			}
		}
		periods, err := all.averagedJointly(in.run.Periods)
		return trained{periods: periods, losses: all.losses(periods)}, err
	}
	return p
}

// chainsOf lists the periods of each group that is divided in time, or else all periods.
func chainsOf(periods []analysis.Period) (chains [][]int) {
	for i, p := range periods {
		if i == 0 || p.Name != p.Group && p.Group != periods[i-1].Group {
			chains = append(chains, nil)
		}
		chains[len(chains)-1] = append(chains[len(chains)-1], i)
	}
	return chains
}

// trainChain starts each word from the latest period that had it, so that a word keeps its place across a gap.
func trainChain(ctx context.Context, in *input, t trainer, chain []int, seed int, all fits, w work.Worker) error {
	type place struct {
		model *static.Model
		row   int
	}
	latest := make([]place, len(in.run.Text.Words))
	for _, period := range chain {
		text := periodText(&in.run, in.Settings, period, "period", period, seed)
		text.start = func(fresh static.Model) {
			for row, id := range text.words {
				if from := latest[id]; from.model != nil {
					fresh.CopyRow(row, *from.model, from.row)
				}
			}
		}
		model, epochs, err := t.train(ctx, text, w)
		if err != nil {
			return err
		}
		for _, matrix := range []vec.Matrix{model.Words, model.Contexts} {
			if in.Normalise {
				matrix.NormaliseRows()
			}
			if in.Centre {
				matrix.Subtract(matrix.Mean())
			}
		}
		for row, id := range text.words {
			latest[id] = place{&model, row}
		}
		all[period][seed] = fit{align.Space{Words: text.words, Vectors: t.vectors(model)}, epochs}
	}
	return nil
}

// joinChains turns each further group as a whole towards the first, so that the run has one space.
func joinChains(periods []analysis.Period, chains [][]int, ofPeriods []align.Space) error {
	spaces := make([][]align.Space, len(chains))
	for i, chain := range chains {
		for _, period := range chain {
			spaces[i] = append(spaces[i], ofPeriods[period])
		}
		if i == 0 {
			continue
		}
		if err := align.Turn(spaces[i], spaces[0]); errors.As(err, new(align.DisjointError)) {
			return fmt.Errorf("the group %s shares too few words with %s to lie in one space with it; train each by itself, with --where", periods[chain[0]].Group, periods[0].Group)
		} else if err != nil {
			return err
		}
	}
	return nil
}
