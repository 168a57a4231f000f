package vectorfile

import (
	"bufio"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The formats end a word at a space, yet some programs write words such as "new york" and "route 66".

// firstValue returns the index of the first value among the fields of a line. Stated says that the file's header gave the width.
func (p *Period) firstValue(fields []string, stated bool) int {
	for at := 1; at < len(fields); at++ {
		if len(fields)-at <= p.Dim {
			return at
		}
		if _, isNumber := number(fields[at]); isNumber && !p.isOfWord(fields[at], fields[at+1:], stated) {
			return at
		}
	}
	return len(fields)
}

// isOfWord reports whether a number that is not needed as a value belongs to the word. One with a sign or many decimals never does.
// Without a stated width it must be whole, and the values must show that they are not. On a first line, 0 and 1 are values too.
func (p *Period) isOfWord(field string, values []string, stated bool) bool {
	switch {
	case field[0] == '-' || decimals(field) > 2:
		return false
	case stated:
		return true
	case decimals(field) >= 0 || len(values) < 2:
		return false
	case p.Dim > 0:
		return slices.ContainsFunc(values, func(value string) bool { return decimals(value) > 0 })
	}
	return len(field) > 1 && !slices.ContainsFunc(values, func(value string) bool { return decimals(value) < 0 })
}

// restOfWord looks at the bytes where a binary vector should begin. If they are no such vector, but are text and a space with
// a vector after them, it returns that text.
func restOfWord(r *bufio.Reader, dim int) string {
	const longest, mostValues = 200, 32
	size := 4 * min(dim, mostValues)
	ahead, _ := r.Peek(longest + size)
	if len(ahead) < size || areUsualValues(ahead[:size]) {
		return ""
	}
	for at := 1; at+size < len(ahead); at++ {
		if values := ahead[at+1:][:size]; ahead[at] == ' ' && isText(ahead[:at]) && !isText(values) && areUsualValues(values) {
			return string(ahead[:at])
		}
	}
	return ""
}

func isText(raw []byte) bool {
	return utf8.Valid(raw) && !strings.ContainsFunc(string(raw), func(r rune) bool { return unicode.IsControl(r) && r != '\n' })
}

// areUsualValues reports whether bytes are numbers of the sizes that training gives. Read at a wrong offset, they are of all sizes.
func areUsualValues(raw []byte) bool {
	for four := range slices.Chunk(raw, 4) {
		size := math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(four))))
		if usual := size == 0 || size > 1e-12 && size < 1e4; !usual {
			return false
		}
	}
	return true
}
