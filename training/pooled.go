package training

import (
	"context"

	"lexshift/internal/analysis"
	"lexshift/internal/params"
	"lexshift/training/internal/work"
)

// pooledBudget is how many tokens, over all epochs, the pooled model needs to read. It only has to
// place context words roughly, and at the run's full epochs it would take as long as all periods together.
const pooledBudget = 15_000_000

// pooledSettings returns those of the pooled model, which is skip-gram whatever the method, for a text of so many tokens.
// Nothing else is set in them, so two runs on one text have the same pooled model if these are equal.
func (s Settings) pooledSettings(tokens int64) Settings {
	if s.method().ofUses() { // its other settings are a network's
		own := s
		s = Defaults()
		s.MinCount, s.Seed = own.MinCount, own.Seed
	} else if s.method().family&skipGram == 0 { // its rate and epochs are no skip-gram's
		s.Rate, s.Epochs = Defaults().Rate, Defaults().Epochs
	}
	epochsInBudget := int((pooledBudget + tokens - 1) / max(tokens, 1))
	return Settings{Settings: params.Settings{
		Dim: s.Dim, Window: s.Window, Negative: s.Negative, Rate: s.Rate, Sample: s.Sample, Exponent: s.Exponent,
		MinCount: s.MinCount, Seed: s.Seed, Hogwild: s.Hogwild, Shards: s.shards(), Epochs: min(s.Epochs, epochsInBudget),
	}}
}

// pooledTask trains one model on all periods together, which therefore cannot favour any, and leaves it in into.
func pooledTask(run *analysis.Run, s Settings, into *analysis.WordVectors) work.Task {
	s = s.pooledSettings(run.Tokens())
	return work.Task{Cost: run.Tokens() * int64(s.Epochs), Results: []any{into}, Divisible: true, Do: func(ctx context.Context, w work.Worker) error {
		text := wholeText(run, s, "blind") // the label decides the seed, and so must stay
		model, _, err := s.trainSkipGram(ctx, text, nil, w)
		*into = analysis.WordVectors{Words: text.words, Vectors: model.Words}
		return err
	}}
}
