package training

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/vec"
	"lexshift/training/internal/align"
	"lexshift/training/internal/work"
)

// planSeparate trains a model on each period and aligns the models by orthogonal Procrustes.
func planSeparate(in *input, t trainer) (p plan) {
	all := newFits(in)
	for i, period := range in.run.Periods {
		for seed := range in.Seeds {
			p.tasks = append(p.tasks, work.Task{Cost: t.cost(period.Tokens), Results: all.results(seed, i), Divisible: true, Do: func(ctx context.Context, w work.Worker) error {
				text := periodText(&in.run, in.Settings, i, "period", i, seed)
				model, epochs, err := t.train(ctx, text, w)
				if err == nil {
					all[i][seed] = fit{align.Space{Words: text.words, Vectors: t.vectors(model)}, epochs}
				}
				return err
			}})
		}
	}
	p.finish = func() (result trained, err error) {
		words, together := len(in.run.Text.Words), align.Together
		if in.KeepLengths {
			together = align.Rigidly
		}
		for i := 0; i < len(all) && in.Seeds > 1; i++ {
			if _, err := together(spacesOf(all[i]), words); err != nil {
				return result, err
			}
		}
		result.periods, result.losses = all.averaged(in.run.Periods), all.losses(in.run.Periods)
		if err := alignPeriods(result.periods, words, in.KeepLengths, fmt.Sprint("use more text, a lower --dim, or a lower --min-count than ", in.MinCount), in.warn); err != nil {
			return result, err
		}
		aligned := in.run
		aligned.Periods = result.periods
		in.report.Note("After the alignment, a word's mean similarity to itself in the other period is %.2f.", agreement(&aligned))
		return result, nil
	}
	return p
}

// alignPeriods brings the periods' vectors, and their seeds', into one space, in place.
// words is the size of the vocabulary, and the advice is for periods that share too few of them.
func alignPeriods(periods []analysis.Period, words int, keepLengths bool, advice string, warn progress.Reporter) error {
	var spaces []align.Space
	for _, p := range periods {
		spaces = append(spaces, align.Space{Words: p.Rows, Vectors: p.Vectors})
	}
	together := align.Together
	if keepLengths {
		together = align.Rigidly
	}
	shared, err := together(spaces, words)
	if disjoint, ok := errors.AsType[align.DisjointError](err); ok {
		return fmt.Errorf("the period %s shares %s with the others, too few to align them; %s", periods[disjoint.Space].Name, say.Count(disjoint.Shared, "word"), advice)
	} else if err != nil {
		return err
	}
	warnOfFewShared(periods, shared, advice, warn)
	for _, p := range periods {
		if err := alignSeeds(p, keepLengths); err != nil {
			return err
		}
	}
	return nil
}

// warnOfFewShared names the periods that share fewer words with the others than their vectors have dimensions.
func warnOfFewShared(periods []analysis.Period, shared []int, advice string, warn progress.Reporter) {
	const consequence = "fewer than the %d dimensions. The alignment can then hide any change; %s."
	dim := periods[0].Vectors.Dim
	var names []string
	var counts []int
	for i, p := range periods {
		if shared[i] < dim {
			names, counts = append(names, p.Name), append(counts, shared[i])
		}
	}
	if len(names) > mostListed {
		warn.Note("Warning: %s share only %d to %s with the others, "+consequence, say.Some(names), slices.Min(counts), say.Count(slices.Max(counts), "word"), dim, advice)
		return
	}
	for i, name := range names {
		warn.Note("Warning: %s shares only %s with the others, "+consequence, name, say.Count(counts[i], "word"), dim, advice)
	}
}

// alignSeeds moves each seed of a period, rigidly, to where the period's mean vectors now are. To keep the lengths it only rotates it.
func alignSeeds(p analysis.Period, keepLengths bool) error {
	for _, seed := range p.Seeds {
		if keepLengths {
			if err := align.Turn([]align.Space{{Words: p.Rows, Vectors: seed}}, []align.Space{{Words: p.Rows, Vectors: p.Vectors}}); err != nil {
				return err
			}
			continue
		}
		centre, centred := p.Vectors.Mean(), p.Vectors.Clone()
		centred.Subtract(centre)
		seed.Subtract(seed.Mean())
		if err := align.Turn([]align.Space{{Words: p.Rows, Vectors: seed}}, []align.Space{{Words: p.Rows, Vectors: centred}}); err != nil {
			return err
		}
		for row := range seed.Rows {
			vec.AddScaled(seed.Row(row), 1, centre)
		}
	}
	return nil
}
