// Package transformer embeds uses of words in a Python worker that the binary carries: on a GPU, or with any architecture.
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

	"lexshift/internal/encoder"
	"lexshift/internal/params"
	"lexshift/internal/vec"
)

//go:embed worker.py
var workerSource []byte

// settings is the worker's first request.
type settings struct {
	encoder.Options
	Model   string `json:"model"`
	Adapter []byte `json:"adapter"`
}

// Refusal is an error whose message already says what to do.
type Refusal struct{ error }

type answer struct {
	Facts   params.Encoder
	Vectors []byte
	Refusal string
}

// requestUses is how many uses go to the worker at once.
const requestUses = 128

// Embed returns a vector for each use. It calls progress with the uses done.
func Embed(
	ctx context.Context, python string, model encoder.Model, uses []encoder.Use, options encoder.Options, progress func(uses int),
) (vec.Matrix, params.Encoder, error) {
	ask, stop, err := start(ctx, python)
	if err != nil {
		return vec.Matrix{}, params.Encoder{}, err
	}
	defer stop()
	options.Mark = options.Mark || model.Marked
	ready, err := ask(settings{Options: options, Model: model.Name, Adapter: model.Adapter})
	if err != nil {
		return vec.Matrix{}, params.Encoder{}, err
	}
	ready.Facts.Revision = cmp.Or(ready.Facts.Revision, model.Revision)
	// Texts of like length go together, so that little is padded.
	order, vectors := make([]int, len(uses)), vec.NewMatrix(len(uses), ready.Facts.Dim)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(uses[a].Text), len(uses[b].Text)) })
	order = interleaved(order)
	for chunk := range slices.Chunk(order, requestUses) {
		var request []encoder.Use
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
	return vectors, ready.Facts, nil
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
		return nil, nil, Refusal{fmt.Errorf("--python %s cannot be run (%w); name an interpreter of Python 3, or drop the flag", python, err)}
	}
	end := func() { _, _ = worker.Process.Kill(), worker.Wait() }
	sender, decoder := json.NewEncoder(requests), json.NewDecoder(answers)
	ask = func(request any) (a answer, err error) {
		_ = sender.Encode(request) // a worker that has ended shows in the answer
		if decoder.Decode(&a) != nil {
			end()
			lines := strings.Split(strings.TrimSpace(log.String()), "\n")
			return a, cmp.Or(ctx.Err(), fmt.Errorf("the Python worker ended (%v); check --python, and that memory suffices for the model. Its last words:\n%s",
				worker.ProcessState, strings.Join(lines[max(0, len(lines)-6):], "\n")))
		}
		if a.Refusal != "" {
			return a, Refusal{errors.New(a.Refusal)}
		}
		return a, nil
	}
	return ask, func() { end(); _ = os.RemoveAll(folder) }, nil
}
