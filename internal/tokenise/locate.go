package tokenise

import (
	"strings"
	"unicode"
)

// Locator finds a sentence's tokens in its text as written.
//
// It counts runs of letters and digits on both sides, which no rule on hyphens, apostrophes or clitics alters.
// Where the counts differ, as they may with lemmas or a spelling map, it takes the nearby run that begins most alike.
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

func runsOf(text string) (runs []run) {
	from, start, at := -1, 0, 0
	for i, r := range text + " " {
		inside := inWord(r) || unicode.IsNumber(r) || from >= 0 && unicode.Is(unicode.Cf, r) // such as a soft hyphen
		if inside && from < 0 {
			from, start = i, at
		} else if !inside && from >= 0 {
			runs, from = append(runs, run{text[from:i], start, at}), -1
		}
		at++
	}
	return runs
}

// Locator prepares one sentence.
func (t *Tokeniser) Locator(text string, tokens []string) Locator {
	l := Locator{t: t, written: runsOf(text)}
	for _, token := range tokens {
		word, _ := t.cutTag(token)
		l.firsts, l.stored = append(l.firsts, len(l.stored)), append(l.stored, runsOf(word)...)
	}
	l.firsts = append(l.firsts, len(l.stored))
	return l
}

// Span returns the characters of the text before a token, and those up to its end. Both are 0 if the text has no word.
func (l Locator) Span(token int) (start, end int) {
	first, length, surplus := l.firsts[token], l.firsts[token+1]-l.firsts[token], len(l.written)-len(l.stored)
	if length == 0 || len(l.written) == 0 {
		return 0, 0
	}
	if surplus == 0 {
		return l.written[first].start, l.written[first+length-1].end
	}
	expected := min(first*len(l.written)/len(l.stored), len(l.written)-1)
	best, bestMerit, wanted := expected, 0.0, l.t.normalise(l.stored[first].text)
	for at := max(0, first+min(surplus, 0)-1); at <= min(first+max(surplus, 0)+1, len(l.written)-1); at++ {
		if merit := likeness(l.t.normalise(l.written[at].text), wanted) - 1e-6*float64(max(at-expected, expected-at)); merit > bestMerit {
			best, bestMerit = at, merit
		}
	}
	last := best
	for i := 1; i < length && last+1 < len(l.written) && likeness(l.t.normalise(l.written[last+1].text), l.t.normalise(l.stored[first+i].text)) > 0.5; i++ {
		last++
	}
	return l.written[best].start, l.written[last].end
}

// likeness is the share of the longer word that both begin with.
func likeness(a, b string) float64 {
	shared := 0
	for shared < len(a) && strings.HasPrefix(b, a[:shared+1]) {
		shared++
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}
