package training

import (
	"context"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/vec"
	"lexshift/training/internal/static"
	"lexshift/training/internal/work"
)

// trainer is an algorithm that learns one model from one period.
type trainer struct {
	cost    func(tokens int64) int64 // as a work.Task counts it
	train   func(context.Context, trainingText, work.Worker) (static.Model, []static.Epoch, error)
	vectors func(static.Model) vec.Matrix // returns the words' vectors: a copy, or the model's own matrix
}

// trainingText is what one model learns from.
type trainingText struct {
	encoded.Indexed
	words  []int32 // that get a vector, by row
	tokens int64
	seed   uint64
	start  func(static.Model) // unless nil, sets the model's first values
}

// periodText returns the text of one period. The labels tell its seed from all others.
func periodText(run *analysis.Run, s Settings, period int, labels ...any) trainingText {
	return newTrainingText(run, s, run.Periods[period].Documents, run.Periods[period].Tally.Uses, labels)
}

// wholeText returns the text of every period, in order. The labels tell its seed from all others.
func wholeText(run *analysis.Run, s Settings, labels ...any) trainingText {
	var documents []int
	for _, p := range run.Periods {
		documents = append(documents, p.Documents...)
	}
	return newTrainingText(run, s, documents, run.Counts(), labels)
}

func newTrainingText(run *analysis.Run, s Settings, documents []int, uses []int64, labels []any) trainingText {
	t := trainingText{words: s.frequentWords(uses), seed: s.seedFor(labels...)}
	t.Passages, t.Rows = run.Text.Of(documents), run.RowsOf(t.words)
	for _, id := range t.words {
		t.Counts = append(t.Counts, uses[id])
	}
	for _, n := range uses {
		t.tokens += n
	}
	return t
}
