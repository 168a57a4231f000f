package corpus

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"lexshift/internal/input/tokenise"
)

// unquoted returns a cell without the quotation marks that a writer of CSV put around it and doubled inside it, if it has those.
func unquoted(cell string) (plain string, quoted bool) {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell, false
	}
	inside := cell[1 : len(cell)-1]
	return strings.ReplaceAll(inside, `""`, `"`), !strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`)
}

// UseText returns the text in the cell context of a DWUG file. Quotation marks around it are the text's own if the target fits only with them.
func UseText(cell string, target tokenise.Target) string {
	if plain, quoted := unquoted(cell); quoted && (fits(plain, target) || !fits(cell, target)) && target.End <= utf8.RuneCountInString(plain) {
		return plain
	}
	return cell
}

// Realigned returns a target whose span misses its word with that of the nearest form of it, if there is one. DURel rewrites
// letters such as æ when uses are uploaded, and leaves their offsets as they were.
func Realigned(text string, target tokenise.Target) tokenise.Target {
	if target.End > utf8.RuneCountInString(text) {
		target.Start, target.End = 0, 0
	}
	if !fits(text, target) {
		if moved, found := nearestForm(text, target); found {
			return moved
		}
	}
	return target
}

// skeleton returns a word's letters in lower case, without accents and without the tag of attack_nn.
func skeleton(word string) []rune {
	word, _, _ = strings.Cut(strings.TrimLeft(word, "_"), "_")
	return []rune(strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word)))
}

// fits reports whether a target's span begins a word of a text, and could be a form of it: half of the letters of the
// shorter of the two are in the other, in their order, and at least two.
func fits(text string, target tokenise.Target) bool {
	runes := []rune(text)
	if target.Start < 0 || target.End <= target.Start || target.End > len(runes) {
		return false
	}
	form, lemma := skeleton(string(runes[target.Start:target.End])), skeleton(target.Word)
	if len(form) > 0 && strings.Contains(string(form), string(lemma)) {
		return true
	} else if target.Start > 0 && unicode.IsLetter(runes[target.Start-1]) && unicode.IsLetter(runes[target.Start]) {
		return false
	}
	shared := make([]int, len(lemma)+1) // the longest common subsequence, a row at a time
	for _, letter := range form[:min(len(form), tokenise.MaxWord)] {
		diagonal := 0
		for i, other := range lemma {
			above := shared[i+1]
			if shared[i+1] = max(above, shared[i]); letter == other {
				shared[i+1] = diagonal + 1
			}
			diagonal = above
		}
	}
	return shared[len(lemma)] >= max(2, (min(len(form), len(lemma))+1)/2)
}

var writtenWord = regexp.MustCompile(`[\pL\pM\pN]+`)

// nearestForm returns the target with the span of the word nearest to it that begins with its lemma.
func nearestForm(text string, target tokenise.Target) (moved tokenise.Target, found bool) {
	distance := func(t tokenise.Target) int { return max(t.Start-target.Start, target.Start-t.Start) }
	lemma := string(skeleton(target.Word))
	for _, at := range writtenWord.FindAllStringIndex(text, -1) {
		if form := text[at[0]:at[1]]; strings.HasPrefix(string(skeleton(form)), lemma) {
			own := tokenise.Target{Word: target.Word, Start: utf8.RuneCountInString(text[:at[0]])}
			if own.End = own.Start + utf8.RuneCountInString(form); !found || distance(own) < distance(moved) {
				moved, found = own, true
			}
		}
	}
	return moved, found
}
