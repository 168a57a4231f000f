package main

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
)

// counts holds what frequency counts in ungdc, for random queries of each kind, to a count of the stored tokens that uses no index.
func (b *bench) counts() {
	const queries = 200
	database := b.fresh("counted.duckdb")
	b.lexshift("ingest", database, b.corpus("ungdc"))
	text := newPlainText(b.column(database, "SELECT tokens FROM sentences"))
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string { return text.words[random.IntN(len(text.words))] }
	used := func() string { return text.phrase(random, 1)[0] } // as likely as it is frequent
	kinds := []struct {
		name    string
		isRegex bool
		draw    func() string
	}{
		{"words", false, func() string { return []func() string{word, used}[random.IntN(2)]() }},
		{"lists of forms", false, func() string { return word() + "," + used() + "," + word() }},
		{"patterns", false, func() string { return withWildcard(random, word()) }},
		{"phrases", false, func() string {
			slots := text.phrase(random, 2+random.IntN(2))
			at := random.IntN(len(slots))
			slots[at] = []string{slots[at], "*", withWildcard(random, slots[at]), slots[at] + "," + used()}[random.IntN(4)]
			return strings.Join(slots, " ")
		}},
		{"regular expressions", true, func() string {
			drawn := word()
			return fmt.Sprintf("(%s|%s)[a-z]{0,%d}", drawn, used(), random.IntN(4))
		}},
	}
	for _, kind := range kinds {
		differing := 0
		for range queries {
			query := kind.draw()
			var counted float64
			for _, row := range records(b.lexshift("frequency", database, query, fmt.Sprint("--regex=", kind.isRegex), "--format", "csv")) {
				counted += row.number("count")
			}
			if want := text.count(query, kind.isRegex); int(counted) != want {
				fmt.Printf("  %s: %v, not %d\n", query, counted, want)
				differing++
			}
		}
		b.atMost(fmt.Sprintf("of %d %s, those whose count differs", queries, kind.name), float64(differing), 0)
	}
}

// withWildcard returns a word with ? in the place of a letter, or with * in the place of its start or its end.
func withWildcard(random *rand.Rand, word string) string {
	at := random.IntN(len(word))
	return []string{word[:at] + "?" + word[at+1:], word[:at+1] + "*", "*" + word[at:]}[random.IntN(3)]
}

// plainText is a corpus as numbers, with a 0 after each sentence.
type plainText struct {
	tokens     []int32
	vocabulary []string // by number
	words      []string // those of the vocabulary that have only the letters a to z
}

func isPlain(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == ""
}

func newPlainText(sentences []string) plainText {
	text := plainText{vocabulary: []string{""}}
	numbers := map[string]int32{}
	for _, sentence := range sentences {
		for word := range strings.FieldsSeq(sentence) {
			if numbers[word] == 0 {
				numbers[word] = int32(len(text.vocabulary))
				text.vocabulary = append(text.vocabulary, word)
			}
			text.tokens = append(text.tokens, numbers[word])
		}
		text.tokens = append(text.tokens, 0)
	}
	text.words = slices.DeleteFunc(slices.Clone(text.vocabulary), func(word string) bool { return !isPlain(word) })
	return text
}

// phrase returns so many plain words that stand together at a random place.
func (t plainText) phrase(random *rand.Rand, length int) []string {
	for {
		var words []string
		for _, number := range t.tokens[random.IntN(len(t.tokens)-length):][:length] {
			words = append(words, t.vocabulary[number])
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !isPlain(word) }) {
			return words
		}
	}
}

// count returns the places at which a query matches, by Go's own rules for file names or for regular expressions.
func (t plainText) count(query string, isRegex bool) (matches int) {
	var fills [][]bool // by slot and word
	for slot := range strings.FieldsSeq(query) {
		matchesWord := func(word string) bool {
			return slices.ContainsFunc(strings.Split(slot, ","), func(pattern string) bool { return must(path.Match(pattern, word)) })
		}
		if isRegex {
			matchesWord = regexp.MustCompile("^(?:" + slot + ")$").MatchString
		}
		filled := make([]bool, len(t.vocabulary))
		for number, word := range t.vocabulary {
			filled[number] = number > 0 && matchesWord(word)
		}
		fills = append(fills, filled)
	}
	for start := range t.tokens {
		slot := 0
		for slot < len(fills) && fills[slot][t.tokens[start+slot]] {
			slot++
		}
		if slot == len(fills) {
			matches++
		}
	}
	return matches
}
