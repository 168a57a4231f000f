package pieces

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A class is a set of kinds of character, one for each bit.
//
// The parts of tokenizers follow different versions of Unicode, some older than Go's and some newer. So the classes come not from
// package unicode but from classes.txt, in which testdata/classes.py records how tokenizers treats every character.
type class uint16

// The order is that of the tests in testdata/classes.py.
const (
	control        class = 1 << iota // BertNormalizer removes it in cleaning the text.
	ideograph                        // BertNormalizer puts spaces around it.
	nonspacingMark                   // BertNormalizer strips it as an accent.
	mark                             // StripAccents removes it.
	punctuation                      // BertPreTokenizer makes it a word.
	wordCharacter                    // \w matches it.
	letter                           // \p{L} matches it.
	number                           // \p{N} matches it.
	decomposable                     // NFKD changes it.
	nonStarter                       // Its canonical combining class is not zero.
)

//go:embed classes.txt
var classesFile string

// characterTable is classes.txt, unpacked.
type characterTable struct {
	classes []class // By character.
	lower   map[rune]rune
}

// characters unpacks the table when it is first needed. A line of the file is a run of characters, in hexadecimal: the first of them,
// their class, and how far their small letters lie from them. The run lasts until the next line's.
var characters = sync.OnceValue(func() *characterTable {
	table := &characterTable{classes: make([]class, unicode.MaxRune+1), lower: map[rune]rune{}}
	lines := strings.Split(strings.TrimSpace(classesFile), "\n")
	end := rune(unicode.MaxRune + 1)
	for i := len(lines) - 1; i > 0; i-- { // The first line is a comment.
		var fields [3]rune
		for j, field := range strings.Fields(lines[i]) {
			value, err := strconv.ParseInt(field, 16, 32)
			if err != nil {
				panic(err)
			}
			fields[j] = rune(value)
		}
		first, bits, distance := fields[0], class(fields[1]), fields[2]
		for r := first; r < end; r++ {
			table.classes[r] = bits
			if distance != 0 {
				table.lower[r] = r + distance
			}
		}
		end = first
	}
	return table
})

func classOf(r rune) class { return characters().classes[r] }

func (c class) has(r rune) bool { return classOf(r)&c != 0 }

func isWordCharacter(r rune) bool { return wordCharacter.has(r) }

// toLower returns the small form of a character, or its first character if it has two.
func toLower(r rune) rune {
	if r <= unicode.MaxASCII {
		return unicode.ToLower(r)
	}
	if small, found := characters().lower[r]; found {
		return small
	}
	return r
}
