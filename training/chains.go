package training

import (
	"context"
	"errors"
	"fmt"

	"lexshift/internal/vec"
	"lexshift/training/align"
	"lexshift/training/static"
)

// inChains is vector initialisation: each period's whole model starts the next one's.
func (j *job) inChains(t trainer) (p plan) {
	fits, chains := j.newFits(), j.chains()
	for _, chain := range chains {
		var cost int64
		for _, period := range chain {
			cost += t.cost(j.periods[period].Tokens)
		}
		for seed := range j.Seeds {
			p.tasks = append(p.tasks, task{cost: cost, results: fitsOf(fits, seed, chain...), divisible: true, do: func(ctx context.Context, w worker) error {
				return j.trainChain(ctx, t, chain, seed, fits, w)
			}})
		}
	}
	p.finish = func() error {
		for seed := range j.Seeds {
			if err := j.joinChains(chains, seed, fits); err != nil {
				return err
			}
		}
		for period, seeds := range fits {
			j.recordLosses(j.periods[period].Name, seeds)
		}
		return j.adoptJoint(fits)
	}
	return p
}

// chains lists the periods of each group that is divided in time, or else all periods.
func (j *job) chains() (chains [][]int) {
	for i, p := range j.periods {
		if i == 0 || p.Name != p.Group && p.Group != j.periods[i-1].Group {
			chains = append(chains, nil)
		}
		chains[len(chains)-1] = append(chains[len(chains)-1], i)
	}
	return chains
}

// trainChain starts each word from the latest period that had it, so that a word keeps its place across a gap.
func (j *job) trainChain(ctx context.Context, t trainer, chain []int, seed int, fits [][]fit, w worker) error {
	type place struct {
		model *static.Model
		row   int
	}
	latest := make([]place, len(j.text.Words))
	for _, period := range chain {
		l := j.lessonOn(j.periods[period].Documents, j.periods[period].Tally.Uses, "period", period, seed)
		l.start = func(fresh static.Model) {
			for row, id := range l.words {
				if from := latest[id]; from.model != nil {
					fresh.CopyRow(row, *from.model, from.row)
				}
			}
		}
		model, epochs, err := t.train(ctx, l, w)
		if err != nil {
			return err
		}
		for _, matrix := range []vec.Matrix{model.Words, model.Contexts} {
			if j.Normalise {
				matrix.NormaliseRows()
			}
			if j.Centre {
				matrix.Subtract(matrix.Mean())
			}
		}
		for row, id := range l.words {
			latest[id] = place{&model, row}
		}
		fits[period][seed] = fit{align.Space{Words: l.words, Vectors: t.vectors(model)}, epochs}
	}
	return nil
}

// joinChains turns each further group as a whole towards the first, so that the run has one space.
func (j *job) joinChains(chains [][]int, seed int, fits [][]fit) error {
	spaces := make([][]align.Space, len(chains))
	for i, chain := range chains {
		for _, period := range chain {
			spaces[i] = append(spaces[i], fits[period][seed].Space)
		}
		if i == 0 {
			continue
		}
		if err := align.Turn(spaces[i], spaces[0]); errors.As(err, new(align.DisjointError)) {
			return fmt.Errorf("the group %s shares too few words with %s to lie in one space with it; train each by itself, with --where", j.periods[chain[0]].Group, j.periods[0].Group)
		} else if err != nil {
			return err
		}
	}
	return nil
}
