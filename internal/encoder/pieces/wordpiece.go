package pieces

// wordPiece is BERT's model. It takes the longest token that begins the word, and then the longest continuation again and again.
type wordPiece struct {
	vocabulary   *vocabulary
	continuation int32 // The trie's node for the prefix, usually ##, of tokens that go on with a word. It may be absent.
	unknown      int32 // The id of a whole word that is too long or cannot be split.
	maxChars     int
}

func newWordPiece(c *component, vocabulary *vocabulary) *wordPiece {
	w := &wordPiece{vocabulary: vocabulary}
	var unknown, prefix string
	c.required("unk_token", &unknown)
	c.required("continuing_subword_prefix", &prefix)
	c.required("max_input_chars_per_word", &w.maxChars)
	w.continuation = vocabulary.node(prefix)
	w.unknown = vocabulary.id(unknown)
	if w.unknown == absent {
		c.fail("the vocabulary lacks the unk_token %q", unknown)
	}
	return w
}

func (w *wordPiece) split(work *workspace, word []char) {
	before := len(work.tokens)
	rest := word
	node := root
	for len(word) <= w.maxChars && node != absent {
		id, length := w.vocabulary.longest(node, rest)
		if id == absent {
			break
		}
		work.tokens = append(work.tokens, token{id, rest[:length]})
		rest = rest[length:]
		if len(rest) == 0 {
			return
		}
		node = w.continuation
	}
	work.tokens = append(work.tokens[:before], token{w.unknown, word})
}
