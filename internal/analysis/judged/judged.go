// Package judged turns people's judgments of a word's uses into senses, their shares in each period, and a measure of change.
package judged

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/stats"
)

// The bases of a result: which kind of judgment it rests on.
const (
	OfSenses = "senses" // a sense was named for each use
	OfPairs  = "pairs"  // pairs of uses were graded by how related their meanings are
)

// Use is a use of a word that was put before people.
type Use struct {
	Word, ID, Period string
	Unit             string // uses that share one, such as a document, are not independent
}

// Judgment is what one person said of a use, or of a pair of uses.
type Judgment struct {
	Word, Use string
	Other     string // the second use of a pair; "" if a sense was asked for
	Annotator string
	Sense     string  // "" is "cannot say"; see Parts for several
	Grade     float64 // of a pair, from 1 for unrelated to 4 for identical; 0 is "cannot say"
	Comment   string
}

// Basis returns OfSenses or OfPairs.
func (j Judgment) Basis() string {
	if j.Other == "" {
		return OfSenses
	}
	return OfPairs
}

// Word is what follows from one kind of judgments of one word.
type Word struct {
	Word, Basis string
	// Senses has the sense of each judged use, by its ID, or several as Parts reads them. It is "" where people could not say, or were evenly divided.
	Senses  map[string]string
	Shares  []Share
	Changes []Change
	Agreement
}

// Summary is what follows from all the judgments of a run.
type Summary struct {
	Words []Word
	// Overall has the agreement over all words, by basis.
	Overall map[string]Agreement
}

// Summarise returns the senses of each judged word, with their shares in the periods and the change within each of some pairs
// of periods. The result does not depend on the order of the uses or the judgments.
func Summarise(uses []Use, judgments []Judgment, periods []string, pairs [][2]string) Summary {
	usesOf := groupBy(uses, func(u Use) string { return u.Word })
	summary := Summary{Overall: map[string]Agreement{}}
	for _, basis := range []string{OfSenses, OfPairs} {
		own := slices.DeleteFunc(slices.Clone(judgments), func(j Judgment) bool { return j.Basis() != basis })
		if len(own) == 0 {
			continue
		}
		summary.Overall[basis] = agreementOf(own)
		byWord := groupBy(own, func(j Judgment) string { return j.Word })
		for _, word := range slices.Sorted(maps.Keys(byWord)) {
			w := Word{Word: word, Basis: basis, Agreement: agreementOf(byWord[word])}
			if basis == OfSenses {
				w.Senses = Majorities(byWord[word])
			} else {
				w.Senses = clusters(byWord[word])
			}
			w.Shares = shares(usesOf[word], w.Senses, periods)
			w.Changes = changes(w.Shares, pairs)
			summary.Words = append(summary.Words, w)
		}
	}
	return summary
}

// Parts returns the senses that an answer names: "0+1" names two, which count a half each, as in SemEval-2027 Task 3.
// An answer such as "c++", in which a plus does not stand between two names, is one sense. "" names none.
func Parts(answer string) []string {
	parts := strings.Split(answer, "+")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	switch {
	case answer == "":
		return nil
	case slices.Contains(parts, ""):
		return []string{answer}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// weight returns how much of an answer goes to a sense: 1/n if it is among the answer's n senses, and else 0.
func weight(answer, sense string) float64 {
	parts := Parts(answer)
	if !slices.Contains(parts, sense) {
		return 0
	}
	return 1 / float64(len(parts))
}

// Majorities gives each use the sense with the most votes. On a tie it gives none, unless someone named all the tied senses together.
func Majorities(judgments []Judgment) map[string]string {
	const rounding = 1e-9
	senses := map[string]string{}
	for use, own := range groupBy(judgments, func(j Judgment) string { return j.Use }) {
		votes, most := map[string]float64{}, 0.0
		for _, j := range own {
			for _, sense := range Parts(j.Sense) {
				votes[sense] += weight(j.Sense, sense)
				most = max(most, votes[sense])
			}
		}
		maps.DeleteFunc(votes, func(_ string, count float64) bool { return count < most-rounding })
		leading := slices.Sorted(maps.Keys(votes))
		namesAll := func(j Judgment) bool {
			return !slices.ContainsFunc(leading, func(sense string) bool { return weight(j.Sense, sense) == 0 })
		}
		senses[use] = ""
		if slices.ContainsFunc(own, namesAll) {
			senses[use] = strings.Join(leading, "+")
		}
	}
	return senses
}

// Item is what a judgment is about: a use, or two in either order.
type Item struct{ Word, First, Second string }

// Item returns what the judgment is about.
func (j Judgment) Item() Item { return Item{j.Word, max(j.Use, j.Other), min(j.Use, j.Other)} }

func compareItems(a, b Item) int {
	return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
}

// grades returns one grade for each person who could judge a pair: the median of theirs, if they judged it more than once.
func grades(ofPair []Judgment) (all []float64) {
	for _, own := range groupBy(ofPair, func(j Judgment) string { return j.Annotator }) {
		var given []float64
		for _, j := range own {
			if j.Grade > 0 {
				given = append(given, j.Grade)
			}
		}
		if given != nil {
			all = append(all, stats.Median(given))
		}
	}
	return all
}

func groupBy[T any, K comparable](items []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}
