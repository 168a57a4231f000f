package training

import (
	"context"

	"lexshift/training/internal/work"

	"lexshift/training/internal/align"
	"lexshift/training/internal/ppmi"
)

// planPPMI factors the PPMI matrices of all periods together.
func planPPMI(in *input) (p plan, err error) {
	all, perStep := newFits(in), in.run.Tokens()
	for seed := range in.Seeds {
		p.tasks = append(p.tasks, work.Task{Cost: ppmi.Steps * perStep, Results: all.results(seed), Do: func(ctx context.Context, w work.Worker) error {
			text := wholeText(&in.run, in.Settings, "counted", seed)
			periods := make([]ppmi.Period, len(in.run.Periods))
			for i, period := range in.run.Periods {
				periods[i].Passages, periods[i].Rows = in.run.Text.Of(period.Documents), text.Rows
				for _, id := range text.words {
					periods[i].Counts = append(periods[i].Counts, period.Tally.Uses[id])
				}
				all[i][seed].Space = align.Space{Words: in.frequentWords(period.Tally.Uses)}
				for _, id := range all[i][seed].Words {
					periods[i].Words = append(periods[i].Words, text.Rows[id])
				}
			}
			options := ppmi.Options{Dim: in.Dim, Window: in.Window, Exponent: in.Exponent, Seed: text.seed, Room: in.countingSpace(w)}
			stacked, err := ppmi.Train(ctx, periods, options, func() { w.Advance(perStep) })
			for i, from := 0, 0; err == nil && i < len(periods); i++ {
				to := from + len(periods[i].Words)
				all[i][seed].Vectors, from = stacked.Slice(from, to), to
			}
			return err
		}})
	}
	p.finish = func() (trained, error) {
		periods, err := all.averagedJointly(in.run.Periods)
		return trained{periods: periods}, err
	}
	return p, nil
}
