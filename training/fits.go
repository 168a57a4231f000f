package training

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/say"
	"lexshift/internal/vec"
	"lexshift/store"
	"lexshift/training/align"
	"lexshift/training/static"
)

// trainer is an algorithm that learns one model from one period.
type trainer struct {
	cost    func(tokens int64) int64
	train   func(ctx context.Context, l lesson, w worker) (static.Model, []static.Epoch, error)
	vectors func(static.Model) vec.Matrix // a copy, or the model's own matrix
}

// lesson is what one model learns from.
type lesson struct {
	encoded.Indexed
	words  []int32 // by row
	tokens int64
	seed   uint64
	start  func(static.Model) // may be nil
}

// lessonOn covers some documents, whose words have the given uses. The labels tell its seed from all others.
func (j *job) lessonOn(documents []int, uses []int64, labels ...any) lesson {
	l := lesson{words: j.frequentWords(uses), seed: j.seedFor(labels...)}
	l.Passages, l.Rows = j.text.Of(documents), rowsOf(l.words, len(uses))
	for _, id := range l.words {
		l.Counts = append(l.Counts, uses[id])
	}
	for _, n := range uses {
		l.tokens += n
	}
	return l
}

// fit is one seed's result for one period. The rows of Updates are those of the space.
type fit struct {
	align.Space
	Epochs []static.Epoch
}

// newFits makes room for a fit by period and seed.
func (j *job) newFits() [][]fit {
	fits := make([][]fit, len(j.periods))
	for i := range fits {
		fits[i] = make([]fit, j.Seeds)
	}
	return fits
}

// fitsOf points to a seed's fits, in the given periods or else in all.
func fitsOf(fits [][]fit, seed int, periods ...int) (results []any) {
	for period := range fits {
		if periods == nil || slices.Contains(periods, period) {
			results = append(results, &fits[period][seed])
		}
	}
	return results
}

func spacesOf(fits []fit) (spaces []align.Space) {
	for _, f := range fits {
		spaces = append(spaces, f.Space)
	}
	return spaces
}

// adopt gives a period the mean of its seeds, which lie in one space.
func (j *job) adopt(period int, seeds []fit) {
	p := &j.periods[period]
	if p.Rows, p.Vectors = seeds[0].Words, seeds[0].Vectors; len(seeds) > 1 {
		p.Vectors, p.Spread = align.Mean(spacesOf(seeds))
	}
	for epoch := range seeds[0].Epochs {
		updates := make([]int64, len(p.Rows))
		for row := range updates {
			for _, f := range seeds {
				updates[row] += f.Epochs[epoch].Updates[row]
			}
			updates[row] = (updates[row] + int64(len(seeds)/2)) / int64(len(seeds))
		}
		p.Updates = append(p.Updates, updates)
	}
}

// recordLosses keeps the mean loss of the seeds in each epoch. The period is empty for a model of all periods.
func (j *job) recordLosses(period string, seeds []fit) {
	for epoch := range seeds[0].Epochs {
		loss := store.Loss{Period: period, Epoch: epoch + 1}
		for _, f := range seeds {
			loss.Loss += f.Epochs[epoch].Loss / float64(len(seeds))
		}
		j.losses = append(j.losses, loss)
	}
}

// adoptJoint is for periods that share a space under each seed. Every seed is turned as a whole, which keeps its distances.
func (j *job) adoptJoint(fits [][]fit) error {
	ofSeed := func(seed int) (spaces []align.Space) {
		for _, seeds := range fits {
			spaces = append(spaces, seeds[seed].Space)
		}
		return spaces
	}
	for seed := 1; seed < j.Seeds; seed++ {
		if err := align.Turn(ofSeed(seed), ofSeed(0)); err != nil {
			return err
		}
	}
	for period, seeds := range fits {
		j.adopt(period, seeds)
	}
	return nil
}

// separately trains a model on each period and aligns the models by orthogonal Procrustes.
func (j *job) separately(t trainer) (p plan) {
	fits := j.newFits()
	for i, period := range j.periods {
		for seed := range j.Seeds {
			p.tasks = append(p.tasks, task{cost: t.cost(period.Tokens), results: []any{&fits[i][seed]}, divisible: true, do: func(ctx context.Context, w worker) error {
				l := j.lessonOn(period.Documents, period.Tally.Uses, "period", i, seed)
				model, epochs, err := t.train(ctx, l, w)
				if err == nil {
					fits[i][seed] = fit{align.Space{Words: l.words, Vectors: t.vectors(model)}, epochs}
				}
				return err
			}})
		}
	}
	p.finish = func() error {
		for i, seeds := range fits {
			if len(seeds) > 1 {
				if _, err := align.Together(spacesOf(seeds), len(j.text.Words)); err != nil {
					return err
				}
			}
			j.adopt(i, seeds)
			j.recordLosses(j.periods[i].Name, seeds)
		}
		return j.alignPeriods(fmt.Sprint("use more text, a lower --dim, or a lower --min-count than ", j.MinCount))
	}
	return p
}

// alignPeriods brings the periods' vectors into one space. The advice is for periods that share too few words.
func (j *job) alignPeriods(advice string) error {
	shared, err := align.Together(j.spaces(), len(j.text.Words))
	if disjoint, ok := errors.AsType[align.DisjointError](err); ok {
		return fmt.Errorf("the period %s shares %s with the others, too few to align them; %s", j.periods[disjoint.Space].Name, say.Count(disjoint.Shared, "word"), advice)
	}
	for i, words := range shared {
		if words < j.Dim {
			j.report.Note("Warning: %s shares only %s with the others, fewer than the %d dimensions. The alignment can then hide any change; %s.",
				j.periods[i].Name, say.Count(words, "word"), j.Dim, advice)
		}
	}
	return err
}

// spaces shares the periods' memory.
func (j *job) spaces() (spaces []align.Space) {
	for _, p := range j.periods {
		spaces = append(spaces, align.Space{Words: p.Rows, Vectors: p.Vectors})
	}
	return spaces
}
