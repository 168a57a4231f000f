package encoder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"lexshift/internal/encoder/bert"
	"lexshift/internal/encoder/hub"
	"lexshift/internal/encoder/pieces"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

// Options say how uses are read.
type Options struct {
	Layers    []int `json:"layers"` // to average; 0 is the input and -1 the last
	MaxPieces int   `json:"max_pieces"`
	Mark      bool  `json:"mark"` // holds in any case for a Marked model, and for one that has the token <t>
	Threads   int   `json:"threads"`
	Int8      bool  `json:"-"` // whether to work in 8 bits and not in 32
	// Surroundings, unless 0, doubles the length of a row. Its second half is the mean over the target and so many pieces on each side.
	Surroundings int `json:"-"`
}

// Encoder is a loaded model. Close it.
type Encoder struct {
	network          *bert.Network
	tokenizer        *pieces.Tokenizer
	opening, closing []int32 // the pieces around every sentence
	room             int     // for the pieces between them
	marked           bool
	surroundings     int
	dim, threads     int
}

// LayerError says that a model of so many layers lacks one that was asked for.
type LayerError struct{ Layers int }

func (e LayerError) Error() string {
	return fmt.Sprintf("the model has the layers 0 (its input) to %d, and -1 is the last", e.Layers)
}

// NeedsPython reports whether an error of Find or Load is about a model that Python's transformers may well run.
func NeedsPython(err error) bool {
	var missing *hub.MissingFileError
	if errors.As(err, &missing) {
		return missing.Name != configFile
	}
	return errors.Is(err, bert.ErrUnsupported) || errors.Is(err, pieces.ErrUnsupported)
}

// Load reads a model's files.
func Load(ctx context.Context, model Model, options Options) (*Encoder, error) {
	for _, name := range neededFiles {
		if _, err := os.Stat(filepath.Join(model.Folder, name)); errors.Is(err, os.ErrNotExist) {
			return nil, &hub.MissingFileError{Repository: model.Folder, Name: name}
		}
	}
	config, err := bert.ReadConfig(filepath.Join(model.Folder, configFile))
	if err != nil {
		return nil, err
	}
	network := bert.Options{Adapter: model.Adapter, Int8: options.Int8, Threads: options.Threads}
	for _, layer := range options.Layers {
		if layer < 0 {
			layer += config.Layers + 1
		}
		if layer < 0 || layer > config.Layers {
			return nil, LayerError{config.Layers}
		}
		network.Layers = append(network.Layers, layer)
	}

	e := &Encoder{dim: config.Dim, threads: options.Threads, surroundings: options.Surroundings}
	var beside errgroup.Group
	beside.Go(func() (err error) {
		e.tokenizer, err = pieces.Load(filepath.Join(model.Folder, tokenizerFile))
		return err
	})
	e.network, err = bert.Load(ctx, filepath.Join(model.Folder, weightsFile), config, network)
	ofTokenizer := beside.Wait()
	if err != nil {
		return nil, err
	}
	if ofTokenizer != nil {
		return nil, errors.Join(ofTokenizer, e.Close())
	}
	e.opening, e.closing = e.tokenizer.Frame()
	e.room = min(options.MaxPieces, config.MaxPieces()) - len(e.opening) - len(e.closing)
	e.marked = options.Mark || model.Marked || e.tokenizer.Has(openingMark)
	if e.tokenizer.Size() > config.Vocabulary || e.room < 1 {
		return nil, errors.Join(errors.New("tokenizer.json belongs to another model than the weights do"), e.Close())
	}
	return e, nil
}

// Close lets go of the model's files.
func (e *Encoder) Close() error { return e.network.Close() }

// Marked reports whether the encoder puts the target between marks, and pools the whole sentence.
func (e *Encoder) Marked() bool { return e.marked }

// Dim returns the length of the rows of Embed.
func (e *Encoder) Dim() int {
	if e.surroundings > 0 {
		return 2 * e.dim
	}
	return e.dim
}

const (
	// batchPieces is enough for the weights to be read once for many rows, and few enough for the states to stay in the cache.
	batchPieces = 256
	// jobBytes is the text, counted once for each use, that a thread takes at a time.
	jobBytes = 8 << 10
)

// Embed returns a row for each use. No bit of it depends on the other uses, or on the number of threads.
// It calls progress, from any goroutine, with the number of uses that it has just done.
func (e *Encoder) Embed(ctx context.Context, uses []Use, progress func(uses int)) (vec.Matrix, error) {
	for _, use := range uses {
		if use.Start < 0 || use.End < use.Start || use.End > utf8.RuneCountInString(use.Text) {
			return vec.Matrix{}, fmt.Errorf("the characters %d to %d lie outside the text %q", use.Start, use.End, use.Text)
		}
	}
	vectors := vec.NewMatrix(len(uses), e.Dim())
	jobs := divide(uses)
	err := parallel.Each(ctx, len(jobs), e.threads, func() func(context.Context, int) error {
		reader := e.network.NewReader()
		return func(ctx context.Context, job int) error {
			var windows []window
			for _, ofText := range jobs[job] {
				more, err := e.windows(uses, ofText)
				if err != nil {
					return err
				}
				windows = append(windows, more...)
			}
			for len(windows) > 0 && ctx.Err() == nil {
				done, count := readBatch(reader, windows, vectors)
				windows = windows[done:]
				progress(count)
			}
			return ctx.Err()
		}
	})
	return vectors, err
}

// divide returns the numbers of the uses by job, and within a job by text.
func divide(uses []Use) (jobs [][][]int) {
	var texts [][]int
	places := map[string]int{}
	for i, use := range uses {
		place, found := places[use.Text]
		if !found {
			place = len(texts)
			places[use.Text] = place
			texts = append(texts, nil)
		}
		texts[place] = append(texts[place], i)
	}
	first, bytes := 0, 0
	for i, ofText := range texts {
		bytes += len(ofText) * len(uses[ofText[0]].Text)
		if bytes >= jobBytes || i == len(texts)-1 {
			jobs = append(jobs, texts[first:i+1])
			first, bytes = i+1, 0
		}
	}
	return jobs
}

// readBatch sets the vectors of the first few windows, and returns how many windows and uses those were.
func readBatch(reader *bert.Reader, windows []window, vectors vec.Matrix) (done, uses int) {
	var sentences []bert.Sentence
	for rows := 0; done < len(windows) && rows < batchPieces; done++ {
		sentences = append(sentences, windows[done].Sentence)
		rows += len(windows[done].Pieces)
	}
	read := reader.Read(sentences)
	span := 0
	for _, w := range windows[:done] {
		for _, use := range w.uses {
			for part := range slices.Chunk(vectors.Row(use), read.Dim) {
				copy(part, read.Row(span))
				span++
			}
			uses++
		}
	}
	return done, uses
}
