package training

import (
	"context"
	"errors"
	"fmt"

	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/training/align"
	"lexshift/training/sgns"
)

// planSGNSOP trains skip-gram on each period and aligns the models by orthogonal Procrustes.
func planSGNSOP(j *job) (tasks []task, finish func() error) {
	models := make([][]align.Space, len(j.periods))
	for i, p := range j.periods {
		models[i] = make([]align.Space, j.Seeds)
		for seed := range j.Seeds {
			tasks = append(tasks, j.skipGramTask(p.Documents, p.Tally.Uses, j.sgnsOptions("period", i, seed), &models[i][seed]))
		}
	}
	return tasks, func() error {
		spaces := make([]align.Space, len(models))
		for i, seeds := range models {
			if spaces[i] = seeds[0]; len(seeds) > 1 {
				if _, err := align.Together(seeds, len(j.text.Words)); err != nil {
					return err
				}
				spaces[i].Vectors, j.periods[i].Spread = align.Mean(seeds)
			}
		}
		return j.alignPeriods(spaces)
	}
}

func (j *job) sgnsOptions(labels ...any) sgns.Options {
	return sgns.Options{
		Dim: j.Dim, Window: j.Window, Negative: j.Negative, Epochs: j.Epochs,
		Rate: j.Rate, Sample: j.Sample, Exponent: j.Exponent, Seed: j.seedFor(labels...),
	}
}

// skipGramTask trains on some documents, whose words have the given uses, and leaves the model in space.
func (j *job) skipGramTask(documents []int, uses []int64, options sgns.Options, space *align.Space) task {
	var tokens int64
	for _, n := range uses {
		tokens += n
	}
	return task{cost: tokens * int64(options.Epochs), do: func(ctx context.Context, stage progress.Stage) (err error) {
		space.Words = j.frequentWords(uses)
		text := sgns.Text{Sentences: j.text.Sentences(documents), Rows: rowsOf(space.Words, len(uses))}
		for _, id := range space.Words {
			text.Counts = append(text.Counts, uses[id])
		}
		space.Vectors, err = sgns.Train(ctx, text, options, func(tokens int) { stage.Advance(int64(tokens)) })
		if errors.Is(err, sgns.ErrDiverged) {
			return fmt.Errorf("%w, and the run is not stored; use a lower --rate than %v", err, options.Rate)
		}
		return err
	}}
}

// alignPeriods brings one model per period into one space and hands them to the periods.
func (j *job) alignPeriods(spaces []align.Space) error {
	shared, err := align.Together(spaces, len(j.text.Words))
	if disjoint, ok := errors.AsType[align.DisjointError](err); ok {
		return fmt.Errorf("the period %s shares %s with the others, too few to align them; use more text, or a lower --min-count than %d",
			j.periods[disjoint.Space].Name, say.Count(disjoint.Shared, "word"), j.MinCount)
	} else if err != nil {
		return err
	}
	for i, space := range spaces {
		j.periods[i].Rows, j.periods[i].Vectors = space.Words, space.Vectors
		if shared[i] < j.Dim {
			j.report.Note("Warning: %s shares only %s with the others, fewer than --dim %d. The alignment can then hide any change; use more text or a lower --dim.",
				j.periods[i].Name, say.Count(shared[i], "word"), j.Dim)
		}
	}
	return nil
}
