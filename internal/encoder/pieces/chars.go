package pieces

import (
	"strings"
	"unicode/utf8"
)

// A char is a character at some stage of splitting, with the offset of the character of the original text that it came from.
type char struct {
	r      rune
	offset int32
}

func charsOf(text string) []char {
	chars := make([]char, 0, utf8.RuneCountInString(text))
	for _, r := range text {
		chars = append(chars, char{r, int32(len(chars))})
	}
	return chars
}

func stringOf(chars []char) string {
	var text strings.Builder
	text.Grow(len(chars))
	for _, c := range chars {
		text.WriteRune(c.r)
	}
	return text.String()
}

// leading returns how many characters at the start of a text pass a test.
func leading(text []char, test func(rune) bool) int {
	n := 0
	for n < len(text) && test(text[n].r) {
		n++
	}
	return n
}

// trailing returns how many characters at the end of a text pass a test.
func trailing(text []char, test func(rune) bool) int {
	n := 0
	for n < len(text) && test(text[len(text)-1-n].r) {
		n++
	}
	return n
}

// An edit is a character that a normaliser writes, and the number of characters of its input that this one replaces.
type edit struct {
	r        rune
	replaces int32
}

// applyEdits returns the edited text. A character takes the offset of the first that it replaces, and one that replaces none takes the
// offset of the last that was replaced. As in tokenizers, offsets go by counting alone, so they do not follow marks that change places.
func applyEdits(text []char, edits []edit) []char {
	edited := make([]char, len(edits))
	next := 0
	for i, e := range edits {
		source := next
		if e.replaces == 0 {
			source = max(next-1, 0)
		}
		edited[i] = char{e.r, text[source].offset}
		next += int(e.replaces)
	}
	return edited
}
