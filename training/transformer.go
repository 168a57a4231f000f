package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/analysis"
	pretrained "lexshift/internal/encoder"
	"lexshift/internal/params"
	"lexshift/internal/vec"
	"lexshift/training/internal/transformer"
	"lexshift/training/internal/work"
)

// DefaultTransformer is our own sense encoder.
const DefaultTransformer = pretrained.Small

// checkEncoder names a flag that does not go with the model or with another.
func (s Settings) checkEncoder() error {
	switch {
	case s.Bits != 8 && s.Bits != 32:
		return fmt.Errorf("--bits %d: give 8, which is faster, or 32", s.Bits)
	case s.Bits != 32 && s.Command.Has("bits") && s.Command.Value("python") != "":
		return errors.New("--python works in 32 bits; drop --bits or --python")
	case pretrained.IsSmall(cmp.Or(s.Model, DefaultTransformer)) && (s.Mark || !slices.Equal(s.Layers, []int{-1})):
		return fmt.Errorf("%s was trained on unmarked words in its last layer; drop --mark and --layers, or choose another --model", pretrained.Small)
	}
	return nil
}

// withEncoder returns the settings with the model, the Python and the bits that will hold.
func (s Settings) withEncoder() Settings {
	s.Model = cmp.Or(s.Model, DefaultTransformer)
	// --like takes over a run's Python only for that run's model and bits.
	if s.Like != "" && !s.Command.Has("python") && (s.Command.Has("model") || s.Command.Has("bits")) {
		s.Python = ""
	}
	if s.Python != "" {
		s.Bits = 32
	}
	return s
}

// compareEncoders warns if a run that was asked to be like another got other weights under the same name.
func compareEncoders(in *input, now *params.Encoder) {
	if was := in.likeEncoder; was != nil && !in.Command.Has("model") && (was.Adapter != now.Adapter || was.Revision != now.Revision) {
		in.warn.Note("The model %s has been updated since the run %s, so the result will differ.", in.Model, in.Like)
	}
}

// planTransformer embeds the uses with a pretrained encoder, in this program or else in the Python that --python names.
func planTransformer(in *input) (plan, error) {
	find, embed := pretrained.Find, embedHere
	if in.Python != "" {
		find, embed = pretrained.FindAny, embedInPython
	}
	var model pretrained.Model
	fetched := false
	fetch := func(ctx context.Context) (err error) {
		if !fetched {
			model, err = find(ctx, in.Model, in.report)
			fetched = err == nil
		}
		return withRemedy(err, in.Model)
	}
	result := trained{periods: in.run.Periods}
	do := func(ctx context.Context, w work.Worker) error {
		if err := fetch(ctx); err != nil {
			return err
		}
		vectors, facts, err := embed(ctx, in, model, func(uses int) { w.Advance(int64(uses)) })
		if err != nil {
			return withRemedy(err, in.Model)
		}
		if !vectors.Finite() {
			return fmt.Errorf("--model %s gives values that are not finite; choose another", in.Model)
		}
		if model.Adapter != nil {
			facts.Adapter = pretrained.SmallAdapterHash()
			facts.UsualDistance = pretrained.SmallUsualDistance
		}
		result.models, result.encoder = []analysis.Model{{Vectors: vectors}}, &facts
		return nil
	}
	task := work.Task{Cost: int64(len(in.uses)), Results: []any{&result.models, &result.encoder}, Do: do}
	describeSample(in)
	finish := func() (trained, error) {
		compareEncoders(in, result.encoder)
		return result, nil
	}
	return plan{stage: "Embedding", fetch: fetch, tasks: []work.Task{task}, finish: finish}, nil
}

func (in *input) encoderOptions() pretrained.Options {
	return pretrained.Options{Layers: in.Layers, MaxPieces: in.MaxPieces, Mark: in.Mark, Threads: in.Threads, Int8: in.Bits == 8}
}

func (in *input) passages() []pretrained.Use {
	uses := make([]pretrained.Use, len(in.uses))
	for i, u := range in.uses {
		uses[i] = pretrained.Use{Text: u.passage, Start: u.span[0], End: u.span[1]}
	}
	return uses
}

func embedHere(ctx context.Context, in *input, model pretrained.Model, progress func(uses int)) (vec.Matrix, params.Encoder, error) {
	loaded, err := pretrained.Load(ctx, model, in.encoderOptions())
	if err != nil {
		return vec.Matrix{}, params.Encoder{}, err
	}
	vectors, err := loaded.Embed(ctx, in.passages(), progress)
	facts := params.Encoder{Dim: vectors.Dim, Marked: loaded.Marked(), Device: "cpu", Revision: model.Revision}
	return vectors, facts, errors.Join(err, loaded.Close())
}

func embedInPython(ctx context.Context, in *input, model pretrained.Model, progress func(uses int)) (vec.Matrix, params.Encoder, error) {
	return transformer.Embed(ctx, in.Python, model, in.passages(), in.encoderOptions(), progress)
}

// withRemedy returns an error in finding or running the model of a name, with what the user can do about it.
func withRemedy(err error, name string) error {
	switch {
	case errors.As(err, new(transformer.Refusal)):
		return err
	case errors.As(err, new(pretrained.LayerError)):
		return fmt.Errorf("--layers: %w", err)
	}
	return pretrained.WithRemedy(err, name, "Add --python "+usualPython()+" to run it in Python, with torch and transformers")
}
