package search

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
)

// The orders of a concordance.
const (
	MostTypical = "most typical"
	Mixed       = "mixed" // spread evenly over the dates, the same way every time
	ByDate      = "date"
	ByLeft      = Left  // by the word before, then the one before that
	ByRight     = Right // by the word after, then the next
)

// Orders returns them all.
func Orders() []string { return []string{MostTypical, Mixed, ByDate, ByLeft, ByRight} }

// usePlace is a use's document, by its place in Concordance.documents, and the number of uses before it there.
type usePlace struct{ document, number int }

// placesOf returns the places of the uses from one rank up to another.
func (c *Concordance) placesOf(from, to int) []usePlace {
	step := 1
	if c.Order == Mixed {
		step = mixingStep(c.Uses)
	}
	places := make([]usePlace, 0, to-from)
	for rank := from; rank < to; rank++ {
		if c.ranked != nil {
			places = append(places, c.ranked[rank].usePlace)
			continue
		}
		high, low := bits.Mul64(uint64(rank), uint64(step))
		byDate := int(bits.Rem64(high, low, uint64(c.Uses)))
		document := sort.SearchInts(c.starts, byDate+1) - 1
		places = append(places, usePlace{document, byDate - c.starts[document]})
	}
	return places
}

// mixingStep returns the stride that visits each of so many uses once, wrapping round at their end.
// It is near their golden section, so the first few of any number are spread evenly.
func mixingStep(uses int) int {
	step := max(1, int(float64(uses)/math.Phi))
	for new(big.Int).GCD(nil, nil, big.NewInt(int64(step)), big.NewInt(int64(uses))).Int64() > 1 && uses > 0 {
		step++
	}
	return step
}

// rankedUse is a use with what it is ordered by: its words, or else its typicality and then a number that scatters equal ones.
type rankedUse struct {
	usePlace
	words      string
	typicality float64
	scatter    int64
}

func compareRanked(a, b rankedUse) int {
	return cmp.Or(strings.Compare(a.words, b.words), cmp.Compare(b.typicality, a.typicality), cmp.Compare(a.scatter, b.scatter),
		cmp.Compare(a.document, b.document), cmp.Compare(a.number, b.number))
}

// ranking keeps the first uses in the order ByLeft, ByRight or MostTypical.
type ranking struct {
	order string
	most  int // 0 keeps all
	uses  []rankedUse
	last  *rankedUse        // of the first ones so far, once there are enough
	bare  map[string]string // each word without its case and accents
}

func newRanking(order string, q ConcordanceQuery) *ranking {
	r := &ranking{order: order, bare: map[string]string{}}
	if q.Limit > 0 {
		r.most = q.Skip + q.Limit
	}
	return r
}

func (r *ranking) add(s *sentenceOfUses, span query.Span, place usePlace) {
	const reach = 5
	use := rankedUse{usePlace: place}
	switch r.order {
	case ByLeft:
		before := slices.Clone(s.tokens[max(span.Start-reach, 0):span.Start])
		slices.Reverse(before)
		use.words = r.key(before)
	case ByRight:
		use.words = r.key(s.tokens[span.End:min(span.End+reach, len(s.tokens))])
	default:
		use.typicality = s.typicality
		use.scatter = (s.document.id*618033 + int64(s.position)*414213) % 1000003
	}
	if r.last != nil && compareRanked(use, *r.last) > 0 {
		return
	}
	r.uses = append(r.uses, use)
	if r.most > 0 && len(r.uses) > 2*r.most {
		r.last = new(r.sorted()[r.most-1])
	}
}

// key returns a text that sorts as some words do without their case and accents, so that é stands with e, and then as they are.
// No words sort last.
func (r *ranking) key(words []string) string {
	if len(words) == 0 {
		return "\xff"
	}
	var key strings.Builder
	for _, word := range words {
		bare, isKnown := r.bare[word]
		if !isKnown {
			word = strings.Clone(word)
			bare = tokenise.BareCaseless(word)
			r.bare[word] = bare
		}
		key.WriteString(bare)
		key.WriteByte(1)
	}
	for _, word := range words {
		key.WriteByte(0)
		key.WriteString(word)
	}
	return key.String()
}

// sorted returns the first uses in order, and forgets the others.
func (r *ranking) sorted() []rankedUse {
	slices.SortFunc(r.uses, compareRanked)
	if r.most > 0 {
		r.uses = r.uses[:min(r.most, len(r.uses))]
	}
	return r.uses
}
