package tokenise

import (
	"strings"
	"unicode"
)

// Locator finds a sentence's tokens in its text as written.
//
// It counts runs of letters and digits on both sides, which no rule on hyphens, apostrophes or clitics alters.
// Where the counts differ, as they may with lemmas or a spelling map, it aligns the two sides by how alike they begin.
type Locator struct {
	t       *Tokeniser
	written []run
	stored  []run
	firsts  []int // the place in stored at which each token begins, and the last one ends
}

type run struct {
	text       string
	start, end int // in characters
}

// runsOf takes the characters at some byte offsets, which are in order, for letters.
func runsOf(text string, letters []int) (runs []run) {
	from, start, at := -1, 0, 0
	for i, r := range text + " " {
		inside := inWord(r) || unicode.IsNumber(r) || from >= 0 && unicode.Is(unicode.Cf, r) // such as a soft hyphen
		if len(letters) > 0 && letters[0] == i {
			inside, letters = true, letters[1:]
		}
		if inside && from < 0 {
			from, start = i, at
		} else if !inside && from >= 0 {
			runs, from = append(runs, run{text[from:i], start, at}), -1
		}
		at++
	}
	return runs
}

// usesAmong returns a function that counts a word, in lower case, among some tokens.
func usesAmong(tokens []string) func(word string) int64 {
	var uses map[string]int64 // made when first needed
	return func(word string) int64 {
		if uses == nil {
			uses = map[string]int64{}
			for _, token := range tokens {
				uses[strings.ToLower(token)]++
			}
		}
		return uses[word]
	}
}

// Locator prepares one sentence.
func (t *Tokeniser) Locator(text string, tokens []string) Locator {
	var brackets []int
	if t.rules.Version >= scriptsVersion && !t.rules.Tokenized {
		brackets = t.editorsBrackets(text, usesAmong(tokens))
	}
	l := Locator{t: t, written: runsOf(text, brackets)}
	for _, token := range tokens {
		word, _ := t.cutTag(token)
		l.firsts, l.stored = append(l.firsts, len(l.stored)), append(l.stored, runsOf(word, nil)...)
	}
	l.firsts = append(l.firsts, len(l.stored))
	return l
}

// Span returns the characters of the text before a token, and those up to its end. Both are 0 if the text has no word.
func (l Locator) Span(token int) (start, end int) {
	first, length := l.firsts[token], l.firsts[token+1]-l.firsts[token]
	if length == 0 || len(l.written) == 0 {
		return 0, 0
	}
	if len(l.written) == len(l.stored) {
		return l.written[first].start, l.written[first+length-1].end
	}
	// Only the runs near the token are aligned, since a sentence may be a whole book.
	const reach = 80
	expected, from := first*len(l.written)/len(l.stored), max(0, first-reach)
	writtenFrom := max(0, expected-2*reach)
	partners := align(l.normalised(l.stored[from:min(len(l.stored), first+length+reach)]), l.normalised(l.written[writtenFrom:min(len(l.written), expected+2*reach)]))
	return l.written[writtenFrom+partners[first-from]].start, l.written[writtenFrom+partners[first+length-1-from]].end
}

func (l Locator) normalised(runs []run) (words []string) {
	for _, r := range runs {
		words = append(words, l.t.small(dropBrackets(r.text)))
	}
	return words
}

// align pairs the words of a with those of b in their order, as many and as alike as it can, and returns each one's partner.
// A word that is left over, as is one of the two lemmas of "du", shares the partner of the word before it.
func align(a, b []string) []int {
	// merits[i][j] is the best for a[i:] and b[j:]. Short words are the likeliest to be left over.
	merits := make([][]float64, len(a)+1)
	paired := func(i, j int) float64 {
		like := likeness(a[i], b[j])
		return merits[i+1][j+1] + 0.2 + 0.02*float64(min(len(a[i]), 5)) + like*like
	}
	for i := len(a); i >= 0; i-- {
		merits[i] = make([]float64, len(b)+1)
		for j := len(b) - 1; j >= 0 && i < len(a); j-- {
			merits[i][j] = max(paired(i, j), merits[i+1][j], merits[i][j+1])
		}
	}
	partners := make([]int, len(a))
	for i, j := 0, 0; i < len(a); {
		switch {
		case j < len(b) && merits[i][j] == paired(i, j):
			partners[i], i, j = j, i+1, j+1
		case j < len(b) && merits[i][j] == merits[i][j+1]:
			j++
		default:
			partners[i], i = partners[max(i-1, 0)], i+1
		}
	}
	return partners
}

// likeness is the share of the longer word that both begin with.
func likeness(a, b string) float64 {
	shared := 0
	for shared < len(a) && strings.HasPrefix(b, a[:shared+1]) {
		shared++
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}
