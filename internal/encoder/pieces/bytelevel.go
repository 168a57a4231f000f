package pieces

import (
	"unicode"
	"unicode/utf8"
)

// byteAlphabet gives the character that stands for each byte in a byte-level vocabulary. A byte that is a visible character
// of Latin-1 stands for itself, and the others get the characters from U+0100 on, so that a space is Ġ.
var byteAlphabet = func() (alphabet [256]rune) {
	spare := rune(0x100)
	for b := range rune(256) {
		if b != ' ' && unicode.IsPrint(b) {
			alphabet[b] = b
		} else {
			alphabet[b] = spare
			spare++
		}
	}
	return alphabet
}()

// byteLevel is the pre-tokenizer of GPT-2 and RoBERTa. It spells each word's UTF-8 in the characters of byteAlphabet.
type byteLevel struct {
	addPrefixSpace bool
	useRegex       bool // Without it, the whole text is one word.
}

func newByteLevel(c *component) byteLevel {
	b := byteLevel{addPrefixSpace: c.flag("add_prefix_space"), useRegex: true}
	c.optional("use_regex", &b.useRegex)
	c.skip("trim_offsets") // Only the post-processor's option of this name has an effect.
	return b
}

func (b byteLevel) appendWords(words [][]char, text []char) [][]char {
	if b.addPrefixSpace {
		text = withPrefix(text, ' ')
	}
	size := 0
	for _, c := range text {
		size += utf8.RuneLen(c.r)
	}
	spelled := make([]char, 0, size)
	var buffer [utf8.UTFMax]byte
	for len(text) > 0 {
		length := len(text)
		if b.useRegex {
			length = gpt2WordLength(text)
		}
		start := len(spelled)
		for _, c := range text[:length] {
			for _, value := range utf8.AppendRune(buffer[:0], c.r) {
				spelled = append(spelled, char{byteAlphabet[value], c.offset})
			}
		}
		words = append(words, spelled[start:])
		text = text[length:]
	}
	return words
}

// gpt2WordLength returns the length of the word that begins a text. A word is an English contraction; or a run of letters, of digits or of
// other visible characters, with the space before it; or a run of white space, less its last character if more text follows.
func gpt2WordLength(text []char) int {
	if text[0].r == '\'' {
		for _, ending := range []string{"s", "t", "m", "d", "re", "ve", "ll"} {
			length := 1 + len(ending)
			if length <= len(text) && stringOf(text[1:length]) == ending {
				return length
			}
		}
	}

	start := 0
	if text[0].r == ' ' && len(text) > 1 {
		start = 1
	}
	if isNotSpace(text[start].r) {
		kind := classOf(text[start].r) & (letter | number)
		return start + leading(text[start:], func(r rune) bool { return isNotSpace(r) && classOf(r)&(letter|number) == kind })
	}

	spaces := leading(text, unicode.IsSpace)
	if spaces > 1 && spaces < len(text) {
		return spaces - 1
	}
	return spaces
}
