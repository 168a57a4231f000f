// Package transformer embeds uses of words with a pretrained Hugging Face encoder, in a Python worker that the binary carries.
package transformer

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/params"
	"lexshift/internal/vec"
)

//go:embed worker.py
var workerSource []byte

// Options are the settings of the worker.
type Options struct {
	Python    string `json:"-"`
	Model     string `json:"model"`
	Layers    []int  `json:"layers"` // to average; 0 is the input and -1 the last
	MaxPieces int    `json:"max_pieces"`
	Mark      bool   `json:"mark"` // holds in any case for XL-LEXEME, and for a model that has the token <t>
	Threads   int    `json:"threads"`
}

// Use is a word in a text, from one character to another.
type Use struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

type answer struct {
	Facts   params.Encoder
	Vectors []byte
	Refusal string
}

// requestUses is how many uses go to the worker at once.
const requestUses = 128

// Embed returns a vector for each use. It calls progress with the uses done.
func Embed(ctx context.Context, uses []Use, options Options, progress func(uses int)) (vec.Matrix, params.Encoder, error) {
	ask, stop, err := start(ctx, options.Python)
	if err != nil {
		return vec.Matrix{}, params.Encoder{}, err
	}
	defer stop()
	options.Mark = options.Mark || isXLLexeme(options.Model)
	ready, err := ask(options)
	if err != nil {
		return vec.Matrix{}, params.Encoder{}, err
	}
	// Texts of like length go together, so that little is padded.
	order, vectors := make([]int, len(uses)), vec.NewMatrix(len(uses), ready.Facts.Dim)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(uses[a].Text), len(uses[b].Text)) })
	order = interleaved(order)
	for chunk := range slices.Chunk(order, requestUses) {
		var request []Use
		for _, i := range chunk {
			request = append(request, uses[i])
		}
		got, err := ask(request)
		if err != nil {
			return vec.Matrix{}, params.Encoder{}, err
		}
		for values := bytes.NewReader(got.Vectors); len(chunk) > 0; chunk = chunk[1:] {
			if err := binary.Read(values, binary.LittleEndian, vectors.Row(chunk[0])); err != nil {
				return vec.Matrix{}, params.Encoder{}, fmt.Errorf("the Python worker's answer is cut short: %w", err)
			}
		}
		progress(len(request))
	}
	if !vectors.Finite() {
		return vec.Matrix{}, params.Encoder{}, fmt.Errorf("--model %s gives values that are not finite; choose another", options.Model)
	}
	return vectors, ready.Facts, nil
}

// isXLLexeme reports whether a model's name or folder is that of XL-LEXEME, of a model named after it, or of its copy in
// Hugging Face's cache. The authors' code always puts the target between <t> and </t>, whether or not the tokenizer has
// them as single tokens, so the vocabulary cannot tell.
func isXLLexeme(model string) bool {
	model = strings.ToLower(model)
	return strings.Contains(filepath.Base(model), "xl-lexeme") || strings.Contains(model, "models--pierluigic--xl-lexeme")
}

// interleaved takes whole requests from the two ends in turn, so that the time left can be told from the time so far.
func interleaved(order []int) (mixed []int) {
	for len(order) > 2*requestUses {
		last := len(order) - requestUses
		mixed, order = append(append(mixed, order[:requestUses]...), order[last:]...), order[requestUses:last]
	}
	return append(mixed, order...)
}

// start runs the worker from a folder of its own, so that Python imports nothing from the user's.
func start(ctx context.Context, python string) (ask func(request any) (answer, error), stop func(), err error) {
	folder, err := os.MkdirTemp("", "lexshift-worker-")
	if err != nil {
		return nil, nil, err
	}
	script, log := filepath.Join(folder, "lexshift_worker.py"), new(bytes.Buffer)
	worker := exec.CommandContext(ctx, python, script)
	worker.Stderr, worker.Env = log, append(os.Environ(), "HF_HUB_DISABLE_PROGRESS_BARS=1")
	requests, errIn := worker.StdinPipe()
	answers, errOut := worker.StdoutPipe()
	if err := cmp.Or(errIn, errOut, os.WriteFile(script, workerSource, 0o600)); err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(folder))
	}
	if err := worker.Start(); err != nil {
		_ = os.RemoveAll(folder)
		return nil, nil, fmt.Errorf("--method transformer needs Python 3, and %s cannot be run (%w); name an interpreter with --python", python, err)
	}
	end := func() { _, _ = worker.Process.Kill(), worker.Wait() }
	encoder, decoder := json.NewEncoder(requests), json.NewDecoder(answers)
	ask = func(request any) (a answer, err error) {
		_ = encoder.Encode(request) // a worker that has ended shows in the answer
		if decoder.Decode(&a) != nil {
			end()
			lines := strings.Split(strings.TrimSpace(log.String()), "\n")
			return a, cmp.Or(ctx.Err(), fmt.Errorf("the Python worker ended (%v); check --python, and that memory suffices for the model. Its last words:\n%s",
				worker.ProcessState, strings.Join(lines[max(0, len(lines)-6):], "\n")))
		}
		if a.Refusal != "" {
			return a, errors.New(a.Refusal)
		}
		return a, nil
	}
	return ask, func() { end(); _ = os.RemoveAll(folder) }, nil
}
