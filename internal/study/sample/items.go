package sample

import (
	"context"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/store"
)

// Item is some forms that a question takes as one word, though the run does not: those of a query, or a word that only
// other texts of its corpus have.
type Item struct {
	Forms []string        // stored tokens, joined by spaces in a phrase
	Uses  map[int64]int64 // by the id of each document that has any
	// Places, unless nil, has the only matches that count, as those of one sense.
	Places map[uses.Place]bool
}

// Items has the items among a question's words, by name. Any other name is a word of the run.
type Items map[string]Item

// readingOf returns how a run reads stored tokens.
func readingOf(ctx context.Context, db *store.DB, run string, stored params.Run) (tokenise.Reading, error) {
	forms, err := db.WordForms(ctx, run)
	return tokenise.Reading{Forms: forms, Phrases: tokenise.NewPhrases(stored.Phrases)}, err
}

// storedForms returns, for each word, the stored tokens or phrases of which a sentence must hold one to have the word.
// A phrase whose words have other forms gets those of its longest word, since all their combinations may be very many.
func storedForms(words []string, items Items, reading tokenise.Reading) map[string][]string {
	formsOf := reading.Forms.Inverse()
	forms := make(map[string][]string, len(words))
	for _, word := range words {
		parts := strings.Split(word, " ")
		if item, isItem := items[word]; isItem {
			forms[word] = item.Forms
		} else if slices.ContainsFunc(parts, func(part string) bool { return !slices.Equal(formsOf(part), []string{part}) }) {
			longest := slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
			forms[word] = formsOf(longest)
		} else {
			forms[word] = []string{word}
		}
	}
	return forms
}

// askedItems returns the forms of each item among the sample's words.
func (r reader) askedItems() map[string][]string {
	forms := map[string][]string{}
	for _, word := range r.of.Words {
		if item, isItem := r.of.Items[word]; isItem {
			forms[word] = item.Forms
		}
	}
	return forms
}

// usesByPeriod returns how often each of the run's periods has an item.
func (r reader) usesByPeriod(item Item) []int64 {
	counts := make([]int64, len(r.sample.Periods))
	for _, d := range r.sample.Documents {
		if d.Period != uses.None {
			counts[d.Period] += item.Uses[d.ID]
		}
	}
	return counts
}

// fewestUses returns an item's uses in the period with the fewest, among those that are to be read.
func (r reader) fewestUses(item Item) int64 {
	var counts []int64
	for period, count := range r.usesByPeriod(item) {
		if r.of.has(r.sample.Periods[period].Name) {
			counts = append(counts, count)
		}
	}
	return slices.Min(counts)
}

// describeItems gives the sample each item's uses in each period, and its forms as the run reads them.
func (r reader) describeItems(collector *uses.Collector) {
	r.sample.ItemWords = map[string][][]int32{}
	var read tokenise.ReadSentence
	for name, forms := range r.askedItems() {
		for period, count := range r.usesByPeriod(r.of.Items[name]) {
			r.sample.Periods[period].Uses[collector.Intern(name)] = count
		}
		for _, form := range forms {
			r.reading.Split(&read, form)
			var ids []int32
			for _, word := range read.Words {
				ids = append(ids, r.sample.ID(word))
			}
			if !slices.Contains(ids, uses.None) {
				r.sample.ItemWords[name] = append(r.sample.ItemWords[name], ids)
			}
		}
	}
}
