package training

import (
	"context"

	"lexshift/internal/analysis"
	"lexshift/training/internal/transformer"
	"lexshift/training/internal/work"
)

// DefaultTransformer is XL-LEXEME (Cassotti et al., 2023): a multilingual encoder that was tuned to tell senses apart.
const DefaultTransformer = "pierluigic/xl-lexeme"

// planTransformer embeds the uses with a pretrained Hugging Face encoder.
func planTransformer(in *input) (plan, error) {
	result := trained{periods: in.run.Periods}
	embed := func(ctx context.Context, w work.Worker) error {
		uses := make([]transformer.Use, len(in.uses))
		for i, u := range in.uses {
			uses[i] = transformer.Use{Text: u.passage, Start: u.span[0], End: u.span[1]}
		}
		in.report.Note("Loading %s; its first use downloads it.", in.Model)
		options := transformer.Options{Python: in.Python, Model: in.Model, Layers: in.Layers, MaxPieces: in.MaxPieces, Mark: in.Mark, Threads: in.Threads}
		vectors, facts, err := transformer.Embed(ctx, uses, options, func(uses int) { w.Advance(int64(uses)) })
		result.models, result.encoder = []analysis.Model{{Vectors: vectors}}, &facts
		return err
	}
	task := work.Task{Cost: int64(len(in.uses)), Results: []any{&result.models, &result.encoder}, Do: embed}
	describeSample(in)
	return plan{stage: "Embedding", tasks: []work.Task{task}, finish: func() (trained, error) { return result, nil }}, nil
}
