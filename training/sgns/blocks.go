package sgns

import (
	"slices"

	"lexshift/internal/encoded"
	"lexshift/training/static"
)

// blockTokens is how much text is in memory at once. It is fixed, since the order of the sentences follows from it.
var blockTokens int64 = 12 << 20

type sentence struct {
	words []int32
	part  int
}

// blocks deals a text out in random order. In their own order, the last documents would weigh most in the final vectors.
// A text that is too large for one block is shuffled by passages, and then each block by sentences.
type blocks struct {
	passages []passage
	count    int
	reader   encoded.Reader
	loaded   []sentence
	// sample is the same sentences in every epoch.
	sample []sentence
}

type passage struct {
	encoded.Passage
	part int
}

func newBlocks(text Text) (b *blocks, err error) {
	b = &blocks{passages: make([]passage, len(text.Passages)), count: int(max(1, (text.Passages.Tokens()+blockTokens-1)/blockTokens))}
	at := 0
	for part, p := range text.Parts {
		for end := at + p.Passages; at < end; at++ {
			b.passages[at].part = part
		}
	}
	var sampled []passage
	for i, p := range text.Passages {
		if b.passages[i].Passage = p; b.count == 1 || i%(16*b.count) == 0 {
			sampled = append(sampled, b.passages[i])
		}
	}
	if b.sample, err = load(new(encoded.Reader), sampled, nil); b.count == 1 {
		b.loaded = slices.Clone(b.sample)
	}
	return b, err
}

func load(reader *encoded.Reader, passages []passage, into []sentence) ([]sentence, error) {
	plain := make(encoded.Passages, len(passages))
	for i, p := range passages {
		plain[i] = p.Passage
	}
	into = slices.Grow(into[:0], plain.Sentences())
	err := reader.Load(plain, func(i int, words []int32) { into = append(into, sentence{words, passages[i].part}) })
	return into, err
}

// epoch calls learn with every sentence, a block at a time.
func (b *blocks) epoch(random *static.Generator, learn func([]sentence) error) (err error) {
	if b.count > 1 {
		static.Shuffle(b.passages, random)
	}
	for i := 0; i < b.count && err == nil; i++ {
		if n := len(b.passages); b.count > 1 {
			b.loaded, err = load(&b.reader, b.passages[i*n/b.count:(i+1)*n/b.count], b.loaded)
		}
		if static.Shuffle(b.loaded, random); err == nil {
			err = learn(b.loaded)
		}
	}
	return err
}
