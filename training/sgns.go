package training

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/vec"
	"lexshift/store"
	"lexshift/training/align"
	"lexshift/training/sgns"
	"lexshift/training/static"
)

func (j *job) skipGram() trainer {
	return trainer{
		cost: func(tokens int64) int64 { return tokens * int64(j.Epochs) },
		train: func(ctx context.Context, l lesson, w worker) (static.Model, []static.Epoch, error) {
			return j.trainSkipGram(ctx, l, nil, w)
		},
		vectors: func(m static.Model) vec.Matrix { return m.Words },
	}
}

func (s Settings) trainSkipGram(ctx context.Context, l lesson, parts []sgns.Part, w worker) (static.Model, []static.Epoch, error) {
	return sgns.Train(ctx, sgns.Text{Indexed: l.Indexed, Parts: parts}, sgns.Options{
		Dim: s.Dim, Window: s.Window, Negative: s.Negative, Epochs: s.Epochs,
		Rate: s.Rate, Sample: s.Sample, Exponent: s.Exponent, Seed: l.seed, Threads: w.threads, Start: l.start,
	}, func(tokens int) { w.Advance(int64(tokens)) })
}

// injected is word injection: one model of all periods, in which words have a vector per period against shared contexts.
// If the run was given targets, only they do.
func (j *job) injected() (p plan) {
	j.tied = j.targetsGiven
	if j.tied && !slices.ContainsFunc(j.periods, func(p store.Period) bool { return slices.ContainsFunc(j.frequentWords(p.Tally.Uses), j.isTarget) }) {
		p.refusal = fmt.Errorf("no target has the %d uses that --min-count asks, so sgns-wi would move no word; check the list, or leave it out", j.MinCount)
	}
	fits, losses := j.newFits(), make([]fit, j.Seeds)
	for seed := range j.Seeds {
		p.tasks = append(p.tasks, task{cost: j.tokens() * int64(j.Epochs), results: append(fitsOf(fits, seed), &losses[seed]), divisible: true, do: func(ctx context.Context, w worker) error {
			l := j.lessonOnAll("injected", seed)
			parts, rows := j.inject(l)
			model, epochs, err := j.trainSkipGram(ctx, l, parts, w)
			if err != nil {
				return err
			}
			for i, period := range j.periods {
				f := fit{Space: align.Space{Words: j.frequentWords(period.Tally.Uses), Vectors: model.Words.Select(rows[i])}}
				for _, epoch := range epochs {
					updates := make([]int64, len(rows[i]))
					for at, row := range rows[i] {
						updates[at] = epoch.Updates[row]
					}
					f.Epochs = append(f.Epochs, static.Epoch{Updates: updates})
				}
				fits[i][seed] = f
			}
			losses[seed].Epochs = epochs
			return nil
		}})
	}
	p.finish = func() error {
		j.recordLosses("", losses)
		return j.adoptJoint(fits)
	}
	return p
}

// inject divides the lesson among the periods, and gives for each the model's row of each of its frequent words.
func (j *job) inject(l lesson) (parts []sgns.Part, rows [][]int32) {
	next := int32(len(l.words))
	for _, period := range j.periods {
		var part sgns.Part
		var own []int32
		for _, document := range period.Documents {
			part.Passages += len(j.text.Documents[document])
		}
		for _, id := range j.frequentWords(period.Tally.Uses) {
			row := l.Rows[id]
			if !j.tied || j.isTarget(id) {
				part.Own, row, next = append(part.Own, row), next, next+1
			}
			own = append(own, row)
		}
		parts, rows = append(parts, part), append(rows, own)
	}
	return parts, rows
}

// lessonOnAll covers every period, in order.
func (j *job) lessonOnAll(labels ...any) lesson {
	var documents []int
	uses := make([]int64, len(j.text.Words))
	for _, p := range j.periods {
		documents = append(documents, p.Documents...)
		for id, n := range p.Tally.Uses {
			uses[id] += n
		}
	}
	return j.lessonOn(documents, uses, labels...)
}
