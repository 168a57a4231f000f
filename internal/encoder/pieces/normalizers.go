package pieces

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A normalizer rewrites a text. It may overwrite the characters that it is given, but none beyond their length.
type normalizer func(text []char) []char

func normalize(normalizers []normalizer, text []char) []char {
	for _, step := range normalizers {
		text = step(text)
	}
	return text
}

func (t *Tokenizer) addNormalizer(c *component) {
	var step normalizer
	switch c.kind {
	case "BertNormalizer":
		t.normalizers = append(t.normalizers, newBertNormalizer(c)...)
		return
	case "NFD":
		step = decomposer(norm.NFD)
	case "NFKD":
		step = decomposer(norm.NFKD)
	case "NFC":
		step = composer(norm.NFD)
	case "NFKC":
		step = composer(norm.NFKD)
	case "Lowercase":
		step = lowercase
	case "StripAccents":
		step = remover(mark)
	case "Strip":
		step = stripper(c.flag("strip_left"), c.flag("strip_right"))
	case "Replace":
		step = newReplace(c)
	case "Precompiled":
		step = newPrecompiled(c)
	default:
		c.unsupported("this type")
	}
	t.normalizers = append(t.normalizers, step)
}

func newBertNormalizer(c *component) []normalizer {
	lower := c.flag("lowercase")
	stripAccents := lower
	c.optional("strip_accents", &stripAccents)

	var steps []normalizer
	if c.flag("clean_text") {
		steps = append(steps, remover(control), plainSpaces)
	}
	if c.flag("handle_chinese_chars") {
		steps = append(steps, spaceIdeographs)
	}
	if stripAccents {
		steps = append(steps, decomposer(norm.NFD), remover(nonspacingMark))
	}
	if lower {
		steps = append(steps, lowercase)
	}
	return steps
}

// remover returns a normaliser that removes the characters of a class.
func remover(unwanted class) normalizer {
	return func(text []char) []char {
		return slices.DeleteFunc(text, func(c char) bool { return unwanted.has(c.r) })
	}
}

// stripper returns a normaliser that removes white space from the ends of a text.
func stripper(left, right bool) normalizer {
	return func(text []char) []char {
		if left {
			text = text[leading(text, unicode.IsSpace):]
		}
		if right {
			text = text[:len(text)-trailing(text, unicode.IsSpace)]
		}
		return text
	}
}

// plainSpaces turns every character of white space into U+0020.
func plainSpaces(text []char) []char {
	for i, c := range text {
		if unicode.IsSpace(c.r) {
			text[i].r = ' '
		}
	}
	return text
}

// spaceIdeographs puts spaces around each Chinese character, which makes it a word of its own.
func spaceIdeographs(text []char) []char {
	spaced := make([]char, 0, len(text))
	for _, c := range text {
		if ideograph.has(c.r) {
			space := char{' ', c.offset}
			spaced = append(spaced, space, c, space)
		} else {
			spaced = append(spaced, c)
		}
	}
	return spaced
}

// lowercase lowers each character by itself, so a sigma at the end of a word does not get its final form.
func lowercase(text []char) []char {
	const dotAbove = '\u0307'
	lowered := make([]char, 0, len(text))
	for _, c := range text {
		lowered = append(lowered, char{toLower(c.r), c.offset})
		if c.r == 'İ' {
			lowered = append(lowered, char{dotAbove, c.offset})
		}
	}
	return lowered
}
