package cause

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/say"
	"lexshift/internal/vec"
)

const (
	// FewestOfSpelling is how many uses another spelling needs in one of the periods.
	FewestOfSpelling = 10
	// mostEdits is by how many letters two spellings may differ, if both have longSpelling letters. Shorter ones may differ by one.
	mostEdits, longSpelling = 2, 6
	// exchangeRatio is by what factor the other spelling's rate must rise or fall.
	exchangeRatio = 2
	// exchangedPart is the share of a period's uses of the word that the other period must spell otherwise.
	exchangedPart = 0.15
	// cosinePerEdit is how alike the vectors of two spellings must be, for each letter in which they differ.
	cosinePerEdit = 1.0 / 3
	// mostExchanges is how many other spellings of a word are tried.
	mostExchanges = 3
)

// Counted is a word with its uses in two periods.
type Counted struct {
	Word string
	Uses [2]int64
}

// Exchange is a word of like spelling whose rate fell as another's rose, or rose as it fell, so that uses may have passed
// between them. Only their contexts can show whether they did.
type Exchange struct {
	Counted
	edits  int     // the letters in which the two differ
	fuller int     // the side on which the asked word would have those uses
	share  float64 // which they would be of its uses there
}

// Spellings finds exchanges in the vocabulary of two periods.
type Spellings struct {
	tokens [2]int64
	moving []spelling // the words whose rate rose or fell by exchangeRatio
}

// spelling is a word with its letters as they are compared.
type spelling struct {
	Counted
	letters []rune
}

// NewSpellings takes the words of two periods that have FewestOfSpelling uses in one, and the tokens of each period.
func NewSpellings(vocabulary []Counted, tokens [2]int64) Spellings {
	s := Spellings{tokens: tokens}
	for _, word := range vocabulary {
		rates := s.rates(word)
		if max(rates[0], rates[1]) < exchangeRatio*min(rates[0], rates[1]) {
			continue
		}
		if letters := plainLetters(word.Word); letters != nil {
			s.moving = append(s.moving, spelling{word, letters})
		}
	}
	return s
}

func (s Spellings) rates(word Counted) [2]float64 {
	return [2]float64{float64(word.Uses[0]) / float64(s.tokens[0]), float64(word.Uses[1]) / float64(s.tokens[1])}
}

// Exchanges returns a word's few likeliest exchanges: those of the closest spelling, and then of the most uses.
//
// The uses that passed are those that the other spelling lost or gained, but at most twice what the word gained or lost.
// That leaves room for the two together to have become rarer or commoner.
func (s Spellings) Exchanges(word Counted) (found []Exchange) {
	letters := plainLetters(word.Word)
	if letters == nil {
		return nil
	}
	own := s.rates(word)
	fuller := 0
	if own[1] > own[0] {
		fuller = 1
	}
	thinner := 1 - fuller
	for _, other := range s.moving {
		rates := s.rates(other.Counted)
		passed := min(rates[thinner]-rates[fuller], 2*(own[fuller]-own[thinner]))
		share := passed / (own[thinner] + passed)
		if passed <= 0 || share < exchangedPart {
			continue
		}
		if edits, alike := speltAlike(letters, other.letters); alike {
			found = append(found, Exchange{other.Counted, edits, fuller, share})
		}
	}
	slices.SortFunc(found, func(a, b Exchange) int {
		return cmp.Or(cmp.Compare(a.edits, b.edits), cmp.Compare(b.share, a.share), cmp.Compare(a.Word, b.Word))
	})
	return found[:min(len(found), mostExchanges)]
}

// plainLetters returns a word without accents and case, and with ß as ss. It returns nil for what has no spelling to vary:
// a single letter, a number, and a word in Chinese characters, where another character makes another word.
func plainLetters(word string) []rune {
	if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsNumber(r) || unicode.Is(unicode.Han, r) }) {
		return nil
	}
	letters := []rune(withoutAccents(cases.Fold().String(word)))
	if len(letters) < 2 {
		return nil
	}
	return letters
}

// speltAlike returns the edit distance of two words, or false if it is too large for two spellings of one.
func speltAlike(a, b []rune) (edits int, alike bool) {
	most := mostEdits
	if min(len(a), len(b)) < longSpelling {
		most = 1
	}
	for edits := range most + 1 {
		if withinEdits(a, b, edits) {
			return edits, true
		}
	}
	return 0, false
}

// withinEdits reports whether adding, dropping or replacing so many letters at most turns one word into the other.
func withinEdits(a, b []rune, edits int) bool {
	if edits < max(len(a)-len(b), len(b)-len(a)) {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	return withinEdits(a[1:], b[1:], edits-1) || withinEdits(a[1:], b, edits-1) || withinEdits(a, b[1:], edits-1)
}

// exchangeOr returns the signal of the exchange that leaves least of the shift, if that is little, and else the given signal.
func (w word) exchangeOr(other Signal, exchanges []Exchange) Signal {
	if !(w.fullShift > 0) {
		return other
	}
	least := littleLeft
	for _, e := range exchanges {
		if !w.isUsedLike(e) {
			continue
		}
		if left := w.shiftWith(e) / w.fullShift; left < least {
			least = left
			other = Signal{What: e.Word, Left: left, holds: true, because: w.describeExchange(e)}
			other.Shares[e.fuller] = e.share
		}
	}
	return other
}

// HasVectorLike reports whether the other spelling's vector is near enough to a word's. That needs none of their uses.
func (e Exchange) HasVectorLike(word string, space *uses.Space) bool {
	own, other := space.Direction(space.ID(word)), space.Direction(space.ID(e.Word))
	return own != nil && other != nil && float64(vec.Dot(own, other)) >= cosinePerEdit*float64(e.edits)
}

// isUsedLike reports whether the other spelling has a vector like the word's, and is in units enough to have contexts of its own.
// Among a few uses, nearly any word that is added lessens a shift.
func (w word) isUsedLike(e Exchange) bool {
	if !e.HasVectorLike(w.text, w.space) {
		return false
	}
	side := 1 - e.fuller
	return !math.IsNaN(w.shiftOf(side, w.space.In(e.Word, w.periods[side])))
}

// shiftOf measures the shift with other uses on one side.
func (w word) shiftOf(side int, others []uses.Use) float64 {
	w.uses[side] = others
	w.contexts[side] = w.space.Describe(others, uses.Context)
	return w.shift(w.contexts, w.context, nil)
}

// shiftWith measures the shift as if both periods spelt alike. The period in which the word lacks the exchanged uses gets
// them from the other spelling, in their share. It is NaN if the sample has too few of those.
func (w word) shiftWith(e Exchange) float64 {
	side := 1 - e.fuller
	own := slices.SortedFunc(slices.Values(w.uses[side]), uses.ByLot)
	added := w.space.In(e.Word, w.periods[side])
	slices.SortFunc(added, uses.ByLot)
	size := min(float64(len(own))/(1-e.share), float64(len(added))/e.share)
	own = own[:int(math.Round(size*(1-e.share)))]
	added = added[:int(math.Round(size*e.share))]
	if len(added) < fewestUses {
		return math.NaN()
	}
	return w.shiftOf(side, slices.Concat(own, added))
}

// describeExchange words an exchange, as in "takes over from the spelling seyn, which goes from 4,922 uses to 0".
// Of groups it says "stands in north for colour, which has 3 uses there and 410 in south".
func (w word) describeExchange(e Exchange) string {
	fuller, thinner := w.space.Periods[w.periods[e.fuller]], w.space.Periods[w.periods[1-e.fuller]]
	if fuller.IsGroup {
		return fmt.Sprintf("stands in %s for %s, which has %s there and %s in %s",
			fuller.Name, e.Word, say.Count(e.Uses[e.fuller], "use"), say.Number(e.Uses[1-e.fuller]), thinner.Name)
	}
	verb := "takes over from"
	if e.fuller == 0 {
		verb = "loses uses to"
	}
	return fmt.Sprintf("%s the spelling %s, which goes from %s to %s", verb, e.Word, say.Count(e.Uses[0], "use"), say.Number(e.Uses[1]))
}
