package entries

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/encoder"
	"lexshift/internal/progress"
	"lexshift/internal/vec"
	"lexshift/store"
)

// CorpusModel names the model that describes a use by the words around it, with vectors trained on the corpus itself.
const CorpusModel = "corpus"

// model gives uses their vectors.
type model interface {
	// revision tells its weights from others of its name.
	revision() string
	// embed returns a row for each use, which has been quoted. It calls advance, from any goroutine, with the number that it has just done.
	embed(ctx context.Context, uses []*Use, advance func(uses int)) (vec.Matrix, error)
	close() error
}

// modelName returns a typed name as entries has it: a folder by its full path.
func modelName(typed string) string {
	if strings.EqualFold(typed, CorpusModel) || strings.EqualFold(typed, encoder.Small) {
		return strings.ToLower(typed)
	}
	if info, err := os.Stat(typed); err != nil || !info.IsDir() {
		return typed
	}
	if path, err := filepath.Abs(typed); err == nil {
		return path
	}
	return typed
}

// isSameModel reports whether two names mean one model, as every copy of our own does.
func isSameModel(a, b string) bool { return a == b || encoder.IsSmall(a) && encoder.IsSmall(b) }

// scaleOf returns how far apart two senses lie under the model of a name.
func scaleOf(name string) senses.Scale {
	if encoder.IsSmall(name) {
		return senses.SmallScale()
	} else if name == CorpusModel {
		return senses.CorpusScale()
	}
	return senses.RelativeScale()
}

// lexiconOf returns the name under which entry_lexicon has a model's vectors.
func lexiconOf(name, revision string) string {
	if encoder.IsSmall(name) {
		name = encoder.Small
	}
	return strings.TrimSpace(name + " " + revision)
}

// pretrained is an encoder that runs in this program.
type pretrained struct {
	*encoder.Encoder
	name, weights string
}

// loadPretrained returns an encoder that reads so many pieces around a use.
func loadPretrained(ctx context.Context, name string, pieces, threads int, report progress.Reporter) (*pretrained, error) {
	const surroundings = 20 // pieces on each side
	p := &pretrained{name: name}
	found, err := encoder.Find(ctx, name, report)
	if err != nil {
		return nil, p.withRemedy(err)
	}
	options := encoder.Options{Layers: []int{-1}, MaxPieces: pieces, Threads: threads, Int8: true}
	p.weights = found.Revision
	if found.Adapter != nil {
		options.Surroundings = surroundings
		p.weights = encoder.SmallAdapterHash()
	}
	if p.Encoder, err = encoder.Load(ctx, found, options); err != nil {
		return nil, p.withRemedy(err)
	}
	return p, nil
}

func (p *pretrained) withRemedy(err error) error {
	err = encoder.WithRemedy(err, p.name, "Choose a BERT or a RoBERTa, or leave --model out")
	if err != nil && p.Encoder == nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("%w\n--model %s needs no download", err, CorpusModel)
	}
	return err
}

func (p *pretrained) revision() string { return p.weights }
func (p *pretrained) close() error     { return p.Close() }

func (p *pretrained) embed(ctx context.Context, uses []*Use, advance func(int)) (vec.Matrix, error) {
	passages := make([]encoder.Use, len(uses))
	for i, u := range uses {
		passages[i] = inPassage(u.Passage)
	}
	return p.read(ctx, passages, advance)
}

// inPassage returns the word of a passage as the encoder takes it, or the whole passage where the word's place is not known.
func inPassage(passage store.Passage) encoder.Use {
	start, end := passage.Span()
	if end == 0 {
		return whole(passage.Text)
	}
	return encoder.Use{Text: passage.Text, Start: start, End: end}
}

func whole(text string) encoder.Use {
	return encoder.Use{Text: text, End: utf8.RuneCountInString(text)}
}

func (p *pretrained) read(ctx context.Context, passages []encoder.Use, advance func(int)) (vec.Matrix, error) {
	vectors, err := p.Embed(ctx, passages, advance)
	if err == nil && !vectors.Finite() {
		err = errors.New("it gives values that are not finite; choose another")
	}
	return vectors, p.withRemedy(err)
}

// embedTexts returns a row of unit length for each of some words or definitions, in the space of the first part of a use's vector.
func (p *pretrained) embedTexts(ctx context.Context, texts []string, advance func(int)) (vec.Matrix, error) {
	passages := make([]encoder.Use, len(texts))
	for i, text := range texts {
		passages[i] = whole(text)
	}
	both, err := p.read(ctx, passages, advance)
	if err != nil {
		return both, err
	}
	vectors := vec.NewMatrix(both.Rows, both.Dim/len(scaleOf(p.name).Weights))
	for row := range vectors.Rows {
		copy(vectors.Row(row), both.Row(row))
	}
	vectors.NormaliseRows()
	return vectors, nil
}
