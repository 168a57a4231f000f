package elmo

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"

	"lexshift/internal/disk"
	"lexshift/internal/vec"
)

// position is how far a training has come. Every random choice follows from it and the seed.
type position struct {
	Steps  int
	Epochs []Epoch
	// Loss and Predictions are sums over the epoch under way.
	Loss        float64
	Predictions int
}

func (n *network) state() (matrices []vec.Matrix) {
	for _, w := range n.all() {
		matrices = append(matrices, w.value, w.means, w.squares)
	}
	return matrices
}

// save replaces the checkpoint only once the new one is whole.
func (n *network) save(path string, access disk.Access, at position) error {
	if path == "" {
		return nil
	}
	err := access.Replace(path, func(w io.Writer) error {
		encoder := gob.NewEncoder(w)
		err := encoder.Encode(at)
		for _, m := range n.state() {
			err = cmp.Or(err, encoder.Encode(m.Values()))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("the checkpoint cannot be written; free some space beside the database, and the same command goes on from the last one: %w", err)
	}
	return nil
}

func (n *network) restore(path string, at *position) error {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	decoder := gob.NewDecoder(bufio.NewReader(file))
	err = decoder.Decode(at)
	for _, m := range n.state() {
		var values []float32
		if err != nil || decoder.Decode(&values) != nil || len(values) != len(m.Values()) {
			return fmt.Errorf("the checkpoint %s is damaged; remove it, and the training starts again", path)
		}
		copy(m.Values(), values)
	}
	for _, w := range n.weights {
		w.repack()
	}
	return nil
}
