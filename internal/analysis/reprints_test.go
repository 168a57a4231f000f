package analysis

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackedReprintsComeBackInOrderAndTakeLittleRoom(t *testing.T) {
	const documents = 300
	random, lists := rand.New(rand.NewPCG(1, 1)), make([]Reprints, 3)
	byDocument := make([][]Reprint, documents)
	for document := range byDocument {
		for sentence := range random.IntN(3) * 100 { // a third of the documents have none
			original := Place{random.IntN(1_000_000), random.IntN(200)}
			byDocument[document] = append(byDocument[document], Reprint{Place{document, sentence}, original, 1 + random.IntN(100)})
		}
		list := &lists[random.IntN(len(lists))]
		*list = list.WithDocument(byDocument[document])
	}
	joined, want := JoinReprints(lists), slices.Concat(byDocument...)
	for range 2 { // reading does not use them up
		if got := slices.Collect(joined.All()); !slices.Equal(got, want) {
			t.Fatalf("%d reprints came back for %d, or they differ", len(got), len(want))
		}
	}
	for document, want := range byDocument {
		if got := joined.In(document); !slices.Equal(got, want) {
			t.Errorf("document %d: got %v, want %v", document, got, want)
		}
	}
	bytes := 0
	for _, d := range joined {
		bytes += cap(d.packed)
	}
	if bytes > 8*len(want) {
		t.Errorf("%d reprints take %d bytes", len(want), bytes)
	}
}
