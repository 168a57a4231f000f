package senses

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"lexshift/internal/stats"
)

// The kinds of what an entry lists.
const (
	Sense  = "sense"
	Name   = "name"
	Phrase = "phrase"
)

// Context is the words around a use.
type Context struct {
	// Before and After have a few tokens each, within the sentence and in its order.
	Before, After []string
	// Capital and Small say how the use begins. Neither is set where that shows nothing, as at the start of a sentence.
	Capital, Small bool
}

// Counts has how often a corpus uses its words.
type Counts struct {
	Uses   map[string]int64
	Tokens int64
	common float64 // the uses from which a word is a function word
}

// NewCounts takes the uses of every word.
func NewCounts(uses map[string]int64) Counts {
	const share, mostWords, ofVocabulary = 0.002, 60, 20
	c := Counts{Uses: uses}
	ascending := slices.Sorted(maps.Values(uses))
	for _, n := range ascending {
		c.Tokens += n
	}
	c.common = math.Inf(1)
	if words := min(mostWords, len(ascending)/ofVocabulary); words > 0 {
		c.common = max(share*float64(c.Tokens), float64(ascending[len(ascending)-words]))
	}
	return c
}

// isFunctionWord reports whether a word has 0.2% of the tokens and is among the 60 commonest, or in a tiny corpus the commonest twentieth.
func (c Counts) isFunctionWord(word string) bool { return float64(c.Uses[word]) >= c.common }

// Pattern says which uses are set apart: those between some tokens, which are joined by spaces, or without any those with a capital.
type Pattern struct{ Before, After string }

// Matches reports whether a use has the pattern.
func (p Pattern) Matches(c Context) bool {
	if p == (Pattern{}) {
		return c.Capital
	}
	own, found := patternAt(c, len(strings.Fields(p.Before)), len(strings.Fields(p.After)))
	return found && own == p
}

// patternAt returns the pattern of so many tokens on each side of a use, or false if its sentence has fewer.
func patternAt(c Context, before, after int) (Pattern, bool) {
	if len(c.Before) < before || len(c.After) < after {
		return Pattern{}, false
	}
	return Pattern{strings.Join(c.Before[len(c.Before)-before:], " "), strings.Join(c.After[:after], " ")}, true
}

// Apart is some uses that belong to no sense, since they are a name or stand in a fixed phrase.
type Apart struct {
	Kind string
	Pattern
	Rows []int
}

const (
	// A phrase needs leastOfUses of the word's uses, and leastDice, which is twice its uses over those of the word and its partner.
	leastOfUses, leastDice = 0.04, 0.05
	// dominant is the share of a word's uses that a phrase must surely have to be set apart whatever it means,
	// since it would decide the word's history.
	dominant = 0.2
	// nameSeparation is how far a word's uses with a capital must lie from its senses to be a name, and not an old habit of printers.
	nameSeparation = 0.5
)

// SetApart returns the names and fixed phrases among some uses, of which the corpus has so many in all. Each use is in one at most.
// A phrase is set apart if it is dominant, or lies a sense's gap from every sense of the other uses. It is a name if it mostly has a capital.
func SetApart(u Uses, contexts []Context, counts Counts, inCorpus int64) (apart []Apart) {
	free := slices.Repeat([]bool{true}, u.Len())
	candidates := fixedPhrases(u, contexts, counts, inCorpus, free)
	capitals := take(contexts, Pattern{}, slices.Clone(free))
	small := count(contexts, func(c Context) bool { return c.Small })
	if u.CountUnits(capitals) >= FewestUnits && small >= max(FewestUnits, u.Len()/10) { // or else the word is a name throughout
		candidates = append(candidates, Apart{Kind: Name, Rows: take(contexts, Pattern{}, free)})
	}
	if candidates == nil {
		return nil
	}
	var rest []int
	for row, isFree := range free {
		if isFree {
			rest = append(rest, row)
		}
	}
	groups := rowsOf(u.Select(rest).Divide(1))
	for _, group := range groups {
		for i, place := range group {
			group[i] = rest[place]
		}
	}
	for _, c := range candidates {
		least := 1.0
		if c.Kind == Name {
			least = nameSeparation
		}
		share, _ := stats.Wilson(float64(len(c.Rows))/float64(u.Len()), float64(u.Len()), z95)
		isDominant := c.Pattern != Pattern{} && share >= dominant
		if isDominant || u.Separation(c.Rows, groups) >= least {
			apart = append(apart, c)
		}
	}
	return apart
}

// fixedPhrases returns the runs of up to three words that hold many of the uses, and takes those uses from the free ones.
// A run must end in a word with a meaning of its own: with function words alone it shows the word's grammar, as "want of" does.
func fixedPhrases(u Uses, contexts []Context, counts Counts, inCorpus int64, free []bool) (phrases []Apart) {
	uses := map[Pattern]int{}
	partners := map[Pattern]string{}
	for _, c := range contexts {
		for _, shape := range [][2]int{{1, 0}, {0, 1}, {2, 0}, {0, 2}} {
			p, found := patternAt(c, shape[0], shape[1])
			if !found {
				continue
			}
			uses[p]++
			if shape[0] > 0 {
				partners[p] = c.Before[len(c.Before)-shape[0]]
			} else {
				partners[p] = c.After[shape[1]-1]
			}
		}
	}
	fewest := max(leastOfUses*float64(u.Len()), FewestUnits+1)
	maps.DeleteFunc(uses, func(p Pattern, n int) bool {
		together := float64(n) * float64(inCorpus) / float64(u.Len())
		dice := 2 * together / float64(inCorpus+counts.Uses[partners[p]])
		return float64(n) < fewest || dice < leastDice || counts.isFunctionWord(partners[p])
	})
	commonestFirst := func(a, b Pattern) int {
		return cmp.Or(uses[b]-uses[a], len(a.Before+a.After)-len(b.Before+b.After), cmp.Compare(a.Before, b.Before), cmp.Compare(a.After, b.After))
	}
	for _, p := range slices.SortedFunc(maps.Keys(uses), commonestFirst) {
		rows := take(contexts, p, slices.Clone(free))
		if float64(len(rows)) < fewest || u.CountUnits(rows) < FewestUnits {
			continue
		}
		phrase := Apart{Kind: Phrase, Pattern: p, Rows: take(contexts, p, free)}
		if 2*count(rows, func(row int) bool { return contexts[row].Capital }) > len(rows) {
			phrase.Kind = Name
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}

// take returns the free uses that have a pattern, which are then no longer free.
func take(contexts []Context, p Pattern, free []bool) (rows []int) {
	for row, c := range contexts {
		if free[row] && p.Matches(c) {
			rows = append(rows, row)
			free[row] = false
		}
	}
	return rows
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}
