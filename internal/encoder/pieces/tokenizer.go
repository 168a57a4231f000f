// Package pieces splits text into subword pieces as Hugging Face's tokenizers library does, from a tokenizer.json.
// It has the components that BERT, RoBERTa, XLM-R and CamemBERT use, and gives the same ids and offsets as that library.
//
// Text passes through five stages. Added tokens such as <mask> are cut out, the rest is normalised, a pre-tokenizer cuts it into words,
// the model (WordPiece, BPE or Unigram) splits each word, and the post-processor may trim spaces from the offsets.
package pieces

import (
	"slices"
	"sync"
)

// A Piece is a vocabulary entry and the characters (runes) of the text, from Start up to End, that it stands for.
// Pieces overlap where one character gives several, and a piece of spaces is empty where the tokenizer trims offsets.
type Piece struct {
	ID         int32
	Start, End int
}

// A Tokenizer splits text into pieces. It is safe for concurrent use.
type Tokenizer struct {
	vocabulary    *vocabulary
	added         *addedTokens
	normalizers   []normalizer
	preTokenizers []preTokenizer
	model         model
	post          postProcessor
}

// A token is a vocabulary entry and the normalised characters that it covers, of which there is at least one.
type token struct {
	id    int32
	chars []char
}

// A model splits words into the entries of its vocabulary.
type model interface {
	// split appends the tokens of a word, which is not empty, to work.tokens.
	split(work *workspace, word []char)
}

// A workspace holds the tokens found by one call of Split, and the buffers that the models use again for each word.
type workspace struct {
	tokens  []token
	paths   []bestPath
	symbols []symbol
	queue   mergeQueue
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Split returns the pieces of a text, without special tokens around them and whatever the file says of truncation and padding.
// Each byte of invalid UTF-8 counts as one character, U+FFFD. The text must have fewer than 2³¹ characters.
func (t *Tokenizer) Split(text string) []Piece {
	chars := charsOf(text)
	work := workspaces.Get().(*workspace)
	defer workspaces.Put(work)
	work.tokens = work.tokens[:0]
	t.added.raw.cut(work, chars, func(between []char) {
		normalized := normalize(t.normalizers, between)
		t.added.normalized.cut(work, normalized, func(plain []char) {
			for _, word := range preTokenize(t.preTokenizers, plain) {
				t.model.split(work, word)
			}
		})
	})

	pieces := make([]Piece, len(work.tokens))
	for i, found := range work.tokens {
		last := found.chars[len(found.chars)-1]
		pieces[i] = Piece{ID: found.id, Start: int(found.chars[0].offset), End: int(last.offset) + 1}
	}
	for _, trimmer := range t.post.trimmers {
		trimmer.trim(pieces, work.tokens)
	}
	return pieces
}

// Frame returns the special ids that go before and after the pieces of one sentence.
func (t *Tokenizer) Frame() (opening, closing []int32) {
	return slices.Clone(t.post.opening), slices.Clone(t.post.closing)
}

// Has reports whether a token is in the vocabulary or among the added tokens.
func (t *Tokenizer) Has(token string) bool {
	_, added := t.added.ids[token]
	return added || t.vocabulary.id(token) != absent
}

// Size returns the greatest id plus one.
func (t *Tokenizer) Size() int {
	return max(t.vocabulary.size, t.added.size)
}
