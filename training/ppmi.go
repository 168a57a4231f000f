package training

import (
	"context"

	"lexshift/training/align"
	"lexshift/training/ppmi"
)

// counted factors the PPMI matrices of all periods together.
func (j *job) counted() (p plan) {
	fits, perStep := j.newFits(), j.tokens()
	for seed := range j.Seeds {
		p.tasks = append(p.tasks, task{cost: ppmi.Steps * perStep, results: fitsOf(fits, seed), do: func(ctx context.Context, w worker) error {
			all := j.lessonOnAll("counted", seed)
			periods := make([]ppmi.Period, len(j.periods))
			for i, period := range j.periods {
				periods[i].Passages, periods[i].Rows = j.text.Of(period.Documents), all.Rows
				for _, id := range all.words {
					periods[i].Counts = append(periods[i].Counts, period.Tally.Uses[id])
				}
				fits[i][seed].Space = align.Space{Words: j.frequentWords(period.Tally.Uses)}
				for _, id := range fits[i][seed].Words {
					periods[i].Words = append(periods[i].Words, all.Rows[id])
				}
			}
			options := ppmi.Options{Dim: j.Dim, Window: j.Window, Exponent: j.Exponent, Seed: all.seed, Room: j.room()}
			stacked, err := ppmi.Train(ctx, periods, options, func() { w.Advance(perStep) })
			for i, from := 0, 0; err == nil && i < len(periods); i++ {
				to := from + len(periods[i].Words)
				fits[i][seed].Vectors, from = stacked.Slice(from, to), to
			}
			return err
		}})
	}
	p.finish = func() error { return j.adoptJoint(fits) }
	return p
}
