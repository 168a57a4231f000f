package sgns

import (
	"slices"

	"lexshift/internal/encoded"
	"lexshift/training/internal/static"
)

// blockTokens is how much text is in memory at once. It is fixed, since the order of the sentences follows from it.
var blockTokens int64 = 12 << 20

// BlockTokens returns how many tokens of its text a model holds in memory at most.
func BlockTokens() int64 { return blockTokens }

type sentence struct {
	words []int32
	part  int
}

// blocks deals a text out in random order. In their own order, the last documents would weigh most in the final vectors.
// A text that is too large for one block is shuffled by passages, and then each block by sentences.
type blocks struct {
	text   Text
	order  []int32 // of the text's passages; nil if it is one block
	count  int
	reader encoded.Reader
	loaded []sentence
	// sample is the same sentences in every epoch.
	sample []sentence
}

func newBlocks(text Text) (b *blocks, err error) {
	b = &blocks{text: text, count: int(max(1, (text.Passages.Tokens()+blockTokens-1)/blockTokens))}
	if b.count == 1 {
		b.sample = make([]sentence, 0, text.Passages.Sentences())
		err = new(encoded.Reader).Load(text.Passages, func(i int, words []int32) { b.sample = append(b.sample, sentence{words, text.partOf(i)}) })
		b.loaded = slices.Clone(b.sample)
		return b, err
	}
	var sampled []int32
	for i := range int32(len(text.Passages)) {
		if b.order = append(b.order, i); int(i)%(16*b.count) == 0 {
			sampled = append(sampled, i)
		}
	}
	b.sample, err = b.load(new(encoded.Reader), sampled, nil)
	return b, err
}

// partOf returns the part that holds a passage, or 0 if the text has none.
func (text Text) partOf(passage int) int {
	for part, p := range text.Parts {
		if passage -= p.Passages; passage < 0 {
			return part
		}
	}
	return 0
}

// load returns the sentences of the passages at some places, in the memory of into.
func (b *blocks) load(reader *encoded.Reader, places []int32, into []sentence) ([]sentence, error) {
	passages := make(encoded.Passages, len(places))
	for i, place := range places {
		passages[i] = b.text.Passages[place]
	}
	into = slices.Grow(into[:0], passages.Sentences())
	err := reader.Load(passages, func(i int, words []int32) { into = append(into, sentence{words, b.text.partOf(int(places[i]))}) })
	return into, err
}

// epoch calls learn with every sentence, a block at a time.
func (b *blocks) epoch(random *static.Generator, learn func([]sentence) error) (err error) {
	if b.count > 1 {
		static.Shuffle(b.order, random)
	}
	for i := 0; i < b.count && err == nil; i++ {
		if n := len(b.order); b.count > 1 {
			b.loaded, err = b.load(&b.reader, b.order[i*n/b.count:(i+1)*n/b.count], b.loaded)
		}
		if static.Shuffle(b.loaded, random); err == nil {
			err = learn(b.loaded)
		}
	}
	return err
}
