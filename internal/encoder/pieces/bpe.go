package pieces

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// bpe is RoBERTa's model, byte-pair encoding. A word starts as its bytes, and neighbours are merged in the order of a list of merges.
type bpe struct {
	vocabulary *vocabulary
	merges     map[[2]int32]merge // By the ids of the left and the right token.
}

// A merge has a place in the list, and makes the token with an id.
type merge struct{ rank, id int32 }

// A symbol is a token of a word being merged. It lies at the index of its first character, and is linked to its neighbours.
type symbol struct {
	id             int32 // It is absent once the symbol is merged into the one before.
	previous, next int
}

// A mergePair is the two tokens of a merge.
type mergePair [2]string

// UnmarshalJSONFrom reads a list of two tokens or, from older files, one string with a space between them.
func (p *mergePair) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '"' {
		return json.UnmarshalDecode(decoder, (*[2]string)(p))
	}
	line, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	tokens := strings.Split(line.String(), " ")
	if len(tokens) != 2 {
		return fmt.Errorf("the merge %q is not two tokens", line.String())
	}
	*p = mergePair(tokens)
	return nil
}

func newBPE(c *component, vocabulary *vocabulary, pairs []mergePair, preTokenizers []preTokenizer) *bpe {
	refuseBPEOptions(c)
	requireEveryByte(c, vocabulary, preTokenizers)
	c.skip("unk_token", "fuse_unk", "byte_fallback") // With every byte in the vocabulary, nothing is unknown.
	if pairs == nil {
		c.fail("merges is missing")
	}

	b := &bpe{vocabulary: vocabulary, merges: make(map[[2]int32]merge, len(pairs))}
	for rank, pair := range pairs {
		left := vocabulary.id(pair[0])
		right := vocabulary.id(pair[1])
		merged := vocabulary.id(pair[0] + pair[1])
		if left == absent || right == absent || merged == absent {
			c.fail("the merge %q needs a token that the vocabulary lacks", pair)
		}
		b.merges[[2]int32{left, right}] = merge{int32(rank), merged}
	}
	return b
}

func refuseBPEOptions(c *component) {
	var dropout float64
	c.optional("dropout", &dropout)
	if dropout != 0 {
		c.unsupported("dropout")
	}
	var ignoreMerges bool
	c.optional("ignore_merges", &ignoreMerges)
	if ignoreMerges {
		c.unsupported("ignore_merges")
	}
	for _, name := range []string{"continuing_subword_prefix", "end_of_word_suffix"} {
		var affix string
		c.optional(name, &affix)
		if affix != "" {
			c.unsupported(name)
		}
	}
}

// requireEveryByte makes sure that each character that can reach the model is a token.
func requireEveryByte(c *component, vocabulary *vocabulary, preTokenizers []preTokenizer) {
	spellsBytes := false
	if len(preTokenizers) > 0 {
		_, spellsBytes = preTokenizers[len(preTokenizers)-1].(byteLevel)
	}
	if !spellsBytes {
		c.unsupported("a last pre-tokenizer other than ByteLevel")
	}
	for b, r := range byteAlphabet {
		occursInUTF8 := b != 0xC0 && b != 0xC1 && b < 0xF5
		if occursInUTF8 && vocabulary.id(string(r)) == absent {
			c.unsupported(fmt.Sprintf("a vocabulary without the byte %#02x", b))
		}
	}
}

func (b *bpe) split(work *workspace, word []char) {
	work.symbols = slices.Grow(work.symbols[:0], len(word))[:len(word)]
	symbols := work.symbols
	for i := range word {
		id, _ := b.vocabulary.longest(root, word[i:i+1])
		symbols[i] = symbol{id, i - 1, i + 1}
	}
	for i := range word {
		b.propose(work, i)
	}

	for len(work.queue) > 0 {
		best := work.queue.pop()
		left := &symbols[best.position]
		if left.id != best.left || left.next == len(word) || symbols[left.next].id != best.right {
			continue // An earlier merge has taken one of the two.
		}
		right := &symbols[left.next]
		left.id = best.id
		left.next = right.next
		right.id = absent
		if left.next < len(word) {
			symbols[left.next].previous = best.position
		}
		b.propose(work, left.previous)
		b.propose(work, best.position)
	}

	for i := 0; i < len(word); i = symbols[i].next {
		work.tokens = append(work.tokens, token{symbols[i].id, word[i:symbols[i].next]})
	}
}

// propose queues the merge of the symbol at a position with the next, if both exist and the list has such a merge.
func (b *bpe) propose(work *workspace, position int) {
	if position < 0 || work.symbols[position].next == len(work.symbols) {
		return
	}
	left := work.symbols[position]
	right := work.symbols[left.next]
	if m, listed := b.merges[[2]int32{left.id, right.id}]; listed {
		work.queue.push(candidate{m, left.id, right.id, position})
	}
}
