package training

import (
	"context"

	"lexshift/store"
	"lexshift/training/transformer"
)

// DefaultTransformer is XL-LEXEME (Cassotti et al., 2023): a multilingual encoder that was tuned to tell senses apart.
const DefaultTransformer = "pierluigic/xl-lexeme"

func transformerDefaults(s *Settings) { s.MaxPieces, s.MinTokens = 128, 0 }

// pretrained embeds the uses with a Hugging Face encoder.
func (j *job) pretrained() plan {
	if j.Model == "" {
		j.Model = DefaultTransformer
	}
	embed := func(ctx context.Context, w worker) error {
		uses := make([]transformer.Use, len(j.uses))
		for i, u := range j.uses {
			uses[i] = transformer.Use{Text: u.passage, Start: u.span[0], End: u.span[1]}
		}
		j.report.Note("Loading %s; its first use downloads it.", j.Model)
		options := transformer.Options{Python: j.Python, Model: j.Model, Layers: j.Layers, MaxPieces: j.MaxPieces, Mark: j.Mark, Threads: j.Threads}
		vectors, facts, err := transformer.Embed(ctx, uses, options, func(uses int) { w.Advance(int64(uses)) })
		j.models, j.encoder = []store.Model{{Vectors: vectors}}, &facts
		return err
	}
	return plan{refusal: j.checkVectors(1), stage: "Embedding", tasks: []task{{cost: int64(len(j.uses)), results: []any{&j.models, &j.encoder}, do: embed}}, finish: func() error { return nil }}
}
