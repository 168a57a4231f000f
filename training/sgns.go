package training

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/training/internal/work"

	"lexshift/internal/vec"
	"lexshift/training/internal/align"
	"lexshift/training/internal/sgns"
	"lexshift/training/internal/static"
)

func skipGramTrainer(s Settings) trainer {
	return trainer{
		cost: func(tokens int64) int64 { return tokens * int64(s.Epochs) },
		train: func(ctx context.Context, text trainingText, w work.Worker) (static.Model, []static.Epoch, error) {
			return s.trainSkipGram(ctx, text, nil, w)
		},
		vectors: func(m static.Model) vec.Matrix { return m.Words.Clone() }, // without the room that aligns it to huge pages
	}
}

func (s Settings) trainSkipGram(ctx context.Context, text trainingText, parts []sgns.Part, w work.Worker) (static.Model, []static.Epoch, error) {
	return sgns.Train(ctx, sgns.Text{Indexed: text.Indexed, Parts: parts}, sgns.Options{
		Dim: s.Dim, Window: s.Window, Negative: s.Negative, Epochs: s.Epochs,
		Rate: s.Rate, Sample: s.Sample, Exponent: s.Exponent, Seed: text.seed, Threads: w.Threads, Shards: s.Shards, Start: text.start,
	}, func(tokens int) { w.Advance(int64(tokens)) })
}

// planInjection is word injection: one model of all periods, in which words have a vector per period against shared contexts.
// If the run was given targets, only they do.
func planInjection(in *input) (p plan, err error) {
	if in.targetsGiven && !slices.ContainsFunc(in.run.Periods, func(p analysis.Period) bool {
		return slices.ContainsFunc(in.frequentWords(p.Tally.Uses), in.run.IsTarget)
	}) {
		return p, fmt.Errorf("no target has the %d uses that --min-count asks, so sgns-wi would move no word; check the list, or leave it out", in.MinCount)
	}
	all, losses := newFits(in), make([]fit, in.Seeds)
	for seed := range in.Seeds {
		p.tasks = append(p.tasks, work.Task{Cost: in.run.Tokens() * int64(in.Epochs), Results: append(all.results(seed), &losses[seed]), Divisible: true, Do: func(ctx context.Context, w work.Worker) error {
			text := wholeText(&in.run, in.Settings, "injected", seed)
			parts, rows := inject(in, text)
			model, epochs, err := in.trainSkipGram(ctx, text, parts, w)
			if err != nil {
				return err
			}
			for i, period := range in.run.Periods {
				f := fit{Space: align.Space{Words: in.frequentWords(period.Tally.Uses), Vectors: model.Words.Select(rows[i])}}
				for _, epoch := range epochs {
					updates := make([]int64, len(rows[i]))
					for at, row := range rows[i] {
						updates[at] = epoch.Updates[row]
					}
					f.Epochs = append(f.Epochs, static.Epoch{Updates: updates})
				}
				all[i][seed] = f
			}
			losses[seed].Epochs = epochs
			return nil
		}})
	}
	p.finish = func() (trained, error) {
		periods, err := all.averagedJointly(in.run.Periods)
		return trained{periods: periods, losses: meanLosses("", losses), tied: in.targetsGiven}, err
	}
	return p, nil
}

// inject divides the whole text among the periods, and returns for each the model's row of each of its frequent words.
func inject(in *input, text trainingText) (parts []sgns.Part, rows [][]int32) {
	next := int32(len(text.words))
	for _, period := range in.run.Periods {
		var part sgns.Part
		var own []int32
		for _, document := range period.Documents {
			part.Passages += len(in.run.Text.Documents[document])
		}
		for _, id := range in.frequentWords(period.Tally.Uses) {
			row := text.Rows[id]
			if !in.targetsGiven || in.run.IsTarget(id) {
				part.Own, row, next = append(part.Own, row), next, next+1
			}
			own = append(own, row)
		}
		parts, rows = append(parts, part), append(rows, own)
	}
	return parts, rows
}
