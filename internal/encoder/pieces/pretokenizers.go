package pieces

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// A preTokenizer cuts text into words, which no piece can cross.
type preTokenizer interface {
	// appendWords appends the words of a text. Neither the text nor any word is empty, and the text may be overwritten.
	appendWords(words [][]char, text []char) [][]char
}

func preTokenize(preTokenizers []preTokenizer, text []char) [][]char {
	words := [][]char{text}
	for _, step := range preTokenizers {
		finer := make([][]char, 0, max(len(words), len(text)/4))
		for _, word := range words {
			finer = step.appendWords(finer, word)
		}
		words = finer
	}
	return words
}

func (t *Tokenizer) addPreTokenizer(c *component) {
	var step preTokenizer
	switch c.kind {
	case "BertPreTokenizer":
		step = spaceSplitter(bertWordLength)
	case "Whitespace":
		step = spaceSplitter(wordOrSymbolsLength)
	case "WhitespaceSplit":
		step = spaceSplitter(func(text []char) int { return leading(text, isNotSpace) })
	case "Metaspace":
		step = newMetaspace(c)
	case "ByteLevel":
		step = newByteLevel(c)
	default:
		c.unsupported("this type")
	}
	t.preTokenizers = append(t.preTokenizers, step)
}

// A spaceSplitter is a pre-tokenizer that drops white space. The function gives the length of the word that begins a text.
type spaceSplitter func(text []char) int

func (wordLength spaceSplitter) appendWords(words [][]char, text []char) [][]char {
	for {
		text = text[leading(text, unicode.IsSpace):]
		if len(text) == 0 {
			return words
		}
		length := wordLength(text)
		words = append(words, text[:length])
		text = text[length:]
	}
}

func isNotSpace(r rune) bool { return !unicode.IsSpace(r) }

// bertWordLength makes each punctuation mark a word of its own.
func bertWordLength(text []char) int {
	length := leading(text, func(r rune) bool { return isNotSpace(r) && !punctuation.has(r) })
	return max(length, 1)
}

// wordOrSymbolsLength matches \w+|[^\w\s]+.
func wordOrSymbolsLength(text []char) int {
	inWord := isWordCharacter(text[0].r)
	return leading(text, func(r rune) bool { return isNotSpace(r) && isWordCharacter(r) == inWord })
}

// metaspace is SentencePiece's pre-tokenizer, which writes a space as a visible marker that begins the next word.
type metaspace struct {
	marker  rune
	prepend string // Which texts get a marker in front: "always", "never", or the "first", which starts at offset zero.
	split   bool
}

func newMetaspace(c *component) metaspace {
	m := metaspace{prepend: "always", split: true}
	var replacement string
	c.required("replacement", &replacement)
	if utf8.RuneCountInString(replacement) != 1 {
		c.fail("the replacement must be one character")
	}
	m.marker, _ = utf8.DecodeRuneInString(replacement)
	c.optional("split", &m.split)

	// Old files have add_prefix_space in place of prepend_scheme, and repeat the replacement as str_rep.
	c.skip("str_rep")
	addPrefixSpace := true
	c.optional("add_prefix_space", &addPrefixSpace)
	if !addPrefixSpace {
		m.prepend = "never"
	}
	c.optional("prepend_scheme", &m.prepend)
	if m.prepend != "always" && m.prepend != "never" && m.prepend != "first" {
		c.unsupported(fmt.Sprintf("the prepend_scheme %q", m.prepend))
	}
	if !addPrefixSpace && m.prepend != "never" {
		c.fail("add_prefix_space contradicts prepend_scheme")
	}
	return m
}

func (m metaspace) appendWords(words [][]char, text []char) [][]char {
	for i, c := range text {
		if c.r == ' ' {
			text[i].r = m.marker
		}
	}
	if m.prepend == "always" || (m.prepend == "first" && text[0].offset == 0) {
		text = withPrefix(text, m.marker)
	}
	start := 0
	for i := 1; m.split && i < len(text); i++ {
		if text[i].r == m.marker {
			words = append(words, text[start:i])
			start = i
		}
	}
	return append(words, text[start:])
}

// withPrefix returns the text with a character in front, unless it begins with it already. The prefix shares the first character's offset.
func withPrefix(text []char, prefix rune) []char {
	if text[0].r == prefix {
		return text
	}
	prefixed := make([]char, 1+len(text))
	prefixed[0] = char{prefix, text[0].offset}
	copy(prefixed[1:], text)
	return prefixed
}
