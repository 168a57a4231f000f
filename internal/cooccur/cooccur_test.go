package cooccur

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"lexshift/internal/encoded"
	"lexshift/internal/vec"
)

func counted(t *testing.T, text encoded.Indexed, memory int64) map[[2]int32]float64 {
	cells := map[[2]int32]float64{}
	if err := Count(t.Context(), text, Harmonic(2), memory, func(row int32, columns []int32, sums []float64) error {
		for _, column := range columns {
			cells[[2]int32{row, column}] = sums[column]
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return cells
}

func TestCountsWorkedByHand(t *testing.T) {
	// Word 3 has no row, so the sentences are a b a c and c b.
	text := encoded.Indexed{Passages: encoded.Hold([]int32{0, 3, 1, 0, 2}, []int32{2, 1}), Rows: []int32{0, 1, 2, -1}, Counts: []int64{2, 2, 2}}
	want := map[[2]int32]float64{{0, 0}: 1, {0, 1}: 2, {1, 0}: 2, {0, 2}: 1, {2, 0}: 1, {1, 2}: 1.5, {2, 1}: 1.5}
	if got := counted(t, text, 1<<20); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestMemoryChangesNoCount(t *testing.T) {
	rng, sentences, text := rand.New(rand.NewPCG(1, 2)), make([][]int32, 2000), encoded.Indexed{Counts: make([]int64, 50)}
	for id := range int32(50) {
		text.Rows = append(text.Rows, id)
	}
	for i := range 20_000 {
		word := rng.Int32N(1 + rng.Int32N(50))
		sentences[i%2000] = append(sentences[i%2000], word)
		text.Counts[word]++
	}
	if text.Passages = encoded.Hold(sentences...); !maps.Equal(counted(t, text, 1), counted(t, text, 1<<30)) {
		t.Error("the counts differ")
	}
}

func TestHeapsKeepTheirOrderOnDisk(t *testing.T) {
	folder := t.TempDir()
	s, want := NewStore(Room{Memory: 300 << 10, Folder: folder}), [3][]vec.Cell{}
	for i := range 30_000 {
		want[i%3] = append(want[i%3], vec.Cell{Row: int32(i), Weight: float32(i)})
		if err := s.Add(uint8(i%3), want[i%3][i/3]); err != nil {
			t.Fatal(err)
		}
	}
	for heap := range want {
		if got, err := s.Heap(heap); err != nil || !slices.Equal(got, want[heap]) || s.written == 0 || s.heaps[heap].held == nil {
			t.Errorf("heap %d differs, or was not both held and written: %v", heap, err)
		}
	}
	s.Close()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
