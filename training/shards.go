package training

import "lexshift/internal/analysis"

const (
	// tokensPerShard is the least text of a model for each of its shards. A smaller model trains in seconds as it is.
	tokensPerShard = 1_000_000
	// mostShards lets two periods fill eight cores, and twelve with the pooled model. Each further one costs work and a copy of the model.
	mostShards = 4
	// coresToFill is how many shards the models that train side by side should have together.
	coresToFill = 8
)

// shards returns in how many parts each of the run's models is trained.
func (s Settings) shards() int {
	if s.method().family&skipGram == 0 {
		return 1
	}
	return max(s.Shards, 1)
}

// shardsFor returns the shards of a run that was given no number: a power of two that follows from the sizes of its periods
// and from its method. The machine has no part in it, since the number decides the vectors.
func (s Settings) shardsFor(run *analysis.Run) int {
	family := s.method().family
	if family&skipGram == 0 || s.Hogwild {
		return 1
	}
	var model int64 // the tokens of the largest
	for _, p := range run.Periods {
		model = max(model, p.Tokens)
	}
	task := model
	switch {
	case family&chained != 0: // the periods' models follow each other
		task = run.Tokens()
	case family&rotated == 0: // one model has all periods
		model, task = run.Tokens(), run.Tokens()
	}
	shards := 1
	for next := int64(2); next <= mostShards && next*tokensPerShard <= model && int64(shards)*run.Tokens() < coresToFill*task; next *= 2 {
		shards = int(next)
	}
	return shards
}
