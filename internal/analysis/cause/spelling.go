package cause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/vec"
)

const (
	// joinedPart is the share of a period's uses that must be pieces of a longer word. Short words often are by chance.
	joinedPart = 0.4
	// Rivals is how many of the most frequent words a word may be a misspelling of.
	Rivals = 2000
	// rivalRatio is how many times as frequent a word with another letter must be. Inflected forms are seldom so far apart.
	rivalRatio = 20
	// rivalCosine is how alike the two must be in use.
	rivalCosine = 0.4
)

// joins returns the signal of the uses that form a word of the corpus together with a neighbour, as "mean time" does.
// The joined word must be used at least a third as often as the two stand side by side.
func (w word) joins() Signal {
	type neighbour struct {
		offset int
		id     int32
	}
	counts := map[neighbour]float64{}
	for side := range w.uses {
		unsampled := float64(w.space.Periods[w.periods[side]].Uses[w.space.ID(w.text)]) / float64(len(w.uses[side]))
		for _, u := range w.uses[side] {
			counts[neighbour{-1, u.At(-1)}] += unsampled
			counts[neighbour{1, u.At(1)}] += unsampled
		}
	}
	joining := map[neighbour]bool{}
	var apart, whole string
	most := 0.0
	for n, count := range counts {
		if n.id == uses.None {
			continue
		}
		parts := []string{w.text, w.space.Words[n.id]}
		if n.offset < 0 {
			slices.Reverse(parts)
		}
		for _, mark := range []string{"", "-", "'"} {
			joined := strings.Join(parts, mark)
			if id := w.space.ID(joined); id == uses.None || float64(w.space.Count(id)) < max(3, count/3) {
				continue
			}
			if joining[n] = true; count > most || count == most && joined < whole {
				apart, whole, most = strings.Join(parts, " "), joined, count
			}
			break
		}
	}
	s := w.setAside(whole, func(u *uses.Use) bool { return joining[neighbour{-1, u.At(-1)}] || joining[neighbour{1, u.At(1)}] })
	s.holds = s.most >= fewestOfKind && s.Shares[s.larger()] >= joinedPart
	s.because = fmt.Sprintf("a piece of a word, as in %s for %s: %s", apart, whole, w.part(s.Shares[s.larger()], s.larger()))
	return s
}

// frequentWords returns the ids of the Rivals most frequent words, the most frequent first.
func frequentWords(sample *uses.Sample) []int32 {
	ids := slices.Clone(sample.Pooled.Words)
	slices.SortFunc(ids, func(a, b int32) int {
		return cmp.Or(cmp.Compare(sample.Count(b), sample.Count(a)), cmp.Compare(sample.Words[a], sample.Words[b]))
	})
	return ids[:min(Rivals, len(ids))]
}

// rivalOr returns a signal that holds if the word is used like a commoner one that differs from it only in its accents, or
// like a far commoner one that differs in a single letter. It is then a slip or a variant of that word. If not, it returns the given signal.
func (w word) rivalOr(joins Signal) Signal {
	id := w.space.ID(w.text)
	own, count, letters := w.space.Direction(id), w.space.Count(id), []rune(w.text)
	for _, rival := range w.frequent {
		if own == nil || w.space.Count(rival) <= 2*count {
			break
		}
		other := []rune(w.space.Words[rival])
		if len(other) != len(letters) || vec.Dot(own, w.space.Direction(rival)) < rivalCosine {
			continue
		}
		if withoutAccents(w.text) == withoutAccents(string(other)) || w.space.Count(rival) >= rivalRatio*count && oneLetterApart(letters, other) {
			joins.What, joins.holds, joins.because = string(other), true, "used like "+string(other)+", which is spelt almost the same"
			break
		}
	}
	return joins
}

func withoutAccents(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

// oneLetterApart reports whether two words of one length, of an alphabet, differ in exactly one letter.
// Words that differ in length are left alone, since an ending makes most such pairs.
func oneLetterApart(a, b []rune) bool {
	differing := 0
	for i := range a {
		if a[i] != b[i] {
			if differing++; !unicode.IsLower(a[i]) || !unicode.IsLower(b[i]) {
				return false
			}
		}
	}
	return differing == 1 && len(a) > 1
}
