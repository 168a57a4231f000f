package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/say"
)

// choice is a part of a query, and the ways in which the query matches by it.
type choice struct {
	name      string
	sequences []sequence
	// isInPhrase says that a comma within a phrase offered it, where whole phrases may have been meant.
	isInPhrase bool
}

// mostSequences bounds the ways in which a phrase can match, which multiply where the rules part its choices into several words.
const mostSequences = 256

// resolvedSlot is a slot of a phrase in the corpus's spelling.
type resolvedSlot struct {
	spelt query.Slot
	// byTerm has the words that each of its terms stands for, or nil for a term that the corpus lacks.
	byTerm []sequence
}

// resolvePhrase is resolve for one phrase.
func (r *resolver) resolvePhrase(ctx context.Context, phrase query.Phrase) (spelt query.Phrase, sequences []sequence, err error) {
	var slots []resolvedSlot
	var ways [][]sequence // of filling each slot
	for _, typed := range phrase {
		slot, err := r.resolveSlot(ctx, typed, len(phrase) > 1)
		if err != nil {
			return nil, nil, err
		}
		slots = append(slots, slot)
		spelt = append(spelt, slot.spelt)
		ways = append(ways, merged(slot.byTerm))
	}
	if sequences, err = product(ways); err != nil {
		return nil, nil, err
	}
	for place, slot := range slots {
		if len(slot.byTerm) > 1 {
			r.addChoices(spelt, place, slot.byTerm, ways)
		}
	}
	return spelt, sequences, nil
}

// resolveSlot looks up each term of a slot. Within a phrase, one that takes any word needs no look-up.
func (r *resolver) resolveSlot(ctx context.Context, typed query.Slot, isInPhrase bool) (slot resolvedSlot, err error) {
	if isInPhrase && typed.IsAny() {
		return resolvedSlot{spelt: typed, byTerm: []sequence{{nil}}}, nil
	}
	if whole := typed.AsOneWord(); r.exact[whole].Uses > 0 {
		typed = query.Slot{{Text: whole}}
	}
	for _, term := range typed {
		reading, way, err := r.resolveTerm(ctx, term)
		if err != nil {
			return slot, err
		}
		if len(reading) == 1 {
			term = reading[0]
		}
		slot.spelt = append(slot.spelt, term)
		slot.byTerm = append(slot.byTerm, way)
	}
	return slot, nil
}

// addChoices notes the phrase once for each term of the slot at a place, as it is if only that term fills the slot.
// It takes the words of each of those terms, and the ways of filling every slot.
func (r *resolver) addChoices(phrase query.Phrase, place int, byTerm []sequence, ways [][]sequence) {
	narrowed, ways := slices.Clone(phrase), slices.Clone(ways)
	for i, term := range phrase[place] {
		narrowed[place] = query.Slot{term}
		ways[place] = merged(byTerm[i : i+1])
		sequences, _ := product(ways) // they are no more than the whole phrase's
		r.choices = append(r.choices, choice{narrowed.String(), sequences, len(phrase) > 1})
	}
}

// merged returns the ways of filling a slot without those that are nil, and with all single words as one.
func merged(ways []sequence) (all []sequence) {
	var single filling
	for _, way := range ways {
		if len(way) == 1 && way[0] != nil {
			single = append(single, way[0]...)
		} else if way != nil {
			all = append(all, way)
		}
	}
	if single != nil {
		all = append(all, sequence{single.distinct()})
	}
	return all
}

// product returns every sequence that takes one of the ways for each slot.
func product(ways [][]sequence) ([]sequence, error) {
	sequences := []sequence{nil}
	for _, slot := range ways {
		var longer []sequence
		for _, start := range sequences {
			for _, way := range slot {
				longer = append(longer, slices.Concat(start, way))
			}
		}
		if len(longer) > mostSequences {
			return nil, BadQuery{fmt.Errorf("the phrase can be read in over %d ways; search for fewer choices at once", mostSequences)}
		}
		sequences = longer
	}
	return sequences, nil
}

// unmatched returns sentences on the choices of the query that none of the forms came by, if there are any.
func (r *resolver) unmatched(forms []Form) []string {
	return r.lacking(func(sequences []sequence) bool {
		matcher := matcherOf(sequences)
		return slices.ContainsFunc(forms, func(form Form) bool { return matcher.Spans(strings.Split(form.Form, " ")) != nil })
	})
}

// lacking is unmatched with a function that tells whether a choice's sequences match.
func (r *resolver) lacking(matches func([]sequence) bool) []string {
	var names []string
	var isInPhrase bool
	for _, c := range r.choices {
		if !slices.Contains(names, c.name) && !matches(c.sequences) {
			names = append(names, c.name)
			isInPhrase = isInPhrase || c.isInPhrase
		}
	}
	if names == nil {
		return nil
	}
	sentences := []string{"Nothing matches " + say.Some(names) + "."}
	if isInPhrase {
		sentences = append(sentences, aboutCommas)
	}
	return sentences
}

const aboutCommas = "Within a phrase, a comma offers another word for one place. To list whole phrases, put a space after it."

// listedPhrases returns aboutCommas, if the query has a comma within a phrase.
func (r *resolver) listedPhrases() []string {
	if slices.ContainsFunc(r.choices, func(c choice) bool { return c.isInPhrase }) {
		return []string{aboutCommas}
	}
	return nil
}
