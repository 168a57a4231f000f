package glove

import (
	"errors"
	"math"
	"slices"
	"testing"

	"lexshift/internal/cooccur"
	"lexshift/internal/encoded"
	"lexshift/internal/vec"
	"lexshift/training/internal/static"
)

// pairText has the words a and b side by side together(a, b) times.
func pairText(words int32) (text encoded.Indexed) {
	text.Counts = make([]int64, words)
	for a := range words {
		text.Rows = append(text.Rows, a)
		for b := range a {
			text.Passages = append(text.Passages, encoded.Hold(slices.Repeat([][]int32{{a, b}}, together(a, b))...)...)
			text.Counts[a], text.Counts[b] = text.Counts[a]+int64(together(a, b)), text.Counts[b]+int64(together(a, b))
		}
	}
	return text
}

func together(a, b int32) int { return map[bool]int{true: 9, false: 2}[a%3 == b%3] }

func TestTheModelFitsTheLogCounts(t *testing.T) {
	options := Options{Dim: 8, Window: 3, Epochs: 200, Rate: 0.05, XMax: 5, Room: cooccur.Room{Memory: 1 << 20}}
	m, epochs, err := Train(t.Context(), pairText(12), options, func() {})
	if err != nil {
		t.Fatal(err)
	}
	for a := range 12 {
		for b := range a {
			if got := vec.Dot(m.Words.Row(a), m.Contexts.Row(b)) + m.WordBiases[a] + m.ContextBiases[b]; math.Abs(float64(got)-math.Log(float64(together(int32(a), int32(b))))) > 0.05 {
				t.Errorf("words %d and %d give %v", a, b, got)
			}
		}
	}
	if epochs[0].Updates[4] != 11 {
		t.Errorf("a word with 11 distinct contexts got %d updates", epochs[0].Updates[4])
	}
	options.Epochs, options.Start = 1, func(fresh static.Model) {
		for row := range 12 {
			fresh.CopyRow(row, m, row)
		}
	}
	if _, again, err := Train(t.Context(), pairText(12), options, func() {}); err != nil || again[0].Loss > epochs[0].Loss/100 {
		t.Errorf("started from a fitted model, the first epoch costs %v, against %v from nothing; %v", again[0].Loss, epochs[0].Loss, err)
	}
}

func TestSpillingChangesNoBit(t *testing.T) {
	train := func(memory int64) []float32 {
		m, _, err := Train(t.Context(), pairText(160), Options{Dim: 8, Window: 1, Epochs: 2, Rate: 0.05, XMax: 5, Room: cooccur.Room{Memory: memory, Folder: t.TempDir()}}, func() {})
		if err != nil {
			t.Fatal(err)
		}
		return m.Words.Row(7)
	}
	if !slices.Equal(train(1), train(1<<30)) {
		t.Error("the vectors differ")
	}
}

func TestDivergenceIsAnError(t *testing.T) {
	options := Options{Dim: 8, Window: 1, Epochs: 3, Rate: 1000, XMax: 5, Room: cooccur.Room{Memory: 1 << 20}}
	if _, _, err := Train(t.Context(), pairText(12), options, func() {}); !errors.Is(err, static.ErrDiverged) {
		t.Errorf("got %v", err)
	}
}
