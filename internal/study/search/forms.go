package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/say"
	"lexshift/store"
)

// filling is the words of the corpus that fill a slot. Nil is every word, which only a slot of a phrase is left as.
type filling []store.IndexedWord

// sequence is one way in which a query can match, with a filling for each of its words.
type sequence []filling

// mostForms bounds the memory of a phrase with several wildcards.
const mostForms = 2_000_000

func matcherOf(sequences []sequence) (matcher query.Matcher) {
	for _, s := range sequences {
		slots := make([]query.Words, len(s))
		for i, words := range s {
			if words != nil {
				slots[i] = query.Words{}
			}
			for _, w := range words {
				slots[i][w.Word] = true
			}
		}
		matcher = append(matcher, slots)
	}
	return matcher
}

// countInIndex sets the forms and documents of sequences that are single words.
func (f *Found) countInIndex(ctx context.Context, db *store.DB, corpus string, sequences []sequence) (err error) {
	var words filling
	for _, s := range sequences {
		words = append(words, s[0]...)
	}
	words = words.distinct()
	for _, w := range words {
		f.Forms = append(f.Forms, Form{w.Word, w.Uses, w.Documents})
	}
	f.Documents, err = db.DocumentsWith(ctx, corpus, words)
	return err
}

// distinct sorts the words, and returns each once.
func (f filling) distinct() filling {
	slices.SortFunc(f, func(a, b store.IndexedWord) int { return cmp.Compare(a.Word, b.Word) })
	return slices.CompactFunc(f, func(a, b store.IndexedWord) bool { return a.Word == b.Word })
}

// countInText sets the forms and documents from the sentences of the documents that may have a match.
func (f *Found) countInText(ctx context.Context, db *store.DB, corpus string, sequences []sequence) error {
	candidates := map[int64]bool{}
	for _, s := range sequences {
		documents, err := s.documents(ctx, db, corpus)
		if err != nil {
			return err
		}
		for _, d := range documents {
			candidates[d.ID] = true
		}
	}
	type counted struct {
		Form
		lastDocument int64
	}
	forms := map[string]*counted{}
	err := f.EachCandidate(ctx, db, slices.Collect(maps.Keys(candidates)), false, func(s Sentence) error {
		tokens := strings.Split(s.Tokens, " ")
		for _, span := range f.matcher.Spans(tokens) {
			text := strings.Join(tokens[span.Start:span.End], " ")
			form := forms[text]
			if form == nil {
				form = &counted{Form: Form{Form: strings.Clone(text)}}
				forms[form.Form.Form] = form
			}
			if form.Uses == 0 || form.lastDocument != s.Document {
				form.Documents++
			}
			form.Uses++
			form.lastDocument = s.Document
			f.countIn(s.Document)
		}
		if len(forms) > mostForms {
			return BadQuery{fmt.Errorf("%s matches over %s forms; put a word in the place of a wildcard", f.Name, say.Number(mostForms))}
		}
		return nil
	})
	for _, form := range forms {
		f.Forms = append(f.Forms, form.Form)
	}
	return err
}

// countIn adds a match to a document, which is the last that has one or a later one.
func (f *Found) countIn(document int64) {
	if len(f.Documents) == 0 || f.Documents[len(f.Documents)-1].ID != document {
		f.Documents = append(f.Documents, InDocument{ID: document})
	}
	f.Documents[len(f.Documents)-1].Uses++
}

// documents returns those that have a word of each of the sequence's rarest fillings. The others would rule out few more.
func (s sequence) documents(ctx context.Context, db *store.DB, corpus string) (common []InDocument, err error) {
	const asked = 3
	rarest := slices.DeleteFunc(slices.Clone(s), func(words filling) bool { return words == nil })
	slices.SortFunc(rarest, func(a, b filling) int { return cmp.Compare(a.uses(), b.uses()) })
	for i, words := range rarest[:min(asked, len(rarest))] {
		documents, err := db.DocumentsWith(ctx, corpus, words)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			common = documents
		}
		common = slices.DeleteFunc(common, func(d InDocument) bool {
			_, has := slices.BinarySearchFunc(documents, d.ID, func(other InDocument, id int64) int { return cmp.Compare(other.ID, id) })
			return !has
		})
	}
	return common, nil
}

func (f filling) uses() (uses int64) {
	for _, w := range f {
		uses += w.Uses
	}
	return uses
}

// mayMatch returns SQL that is true of the tokens of every sentence with a match, and that is quick to check.
func mayMatch(matcher query.Matcher) string {
	const mostTexts = 24 // beyond which it is quicker to look at every sentence in Go
	var conditions []string
	for _, slots := range matcher {
		texts := telltales(slots)
		if texts == nil || len(conditions)+len(texts) > mostTexts {
			return "true"
		}
		for _, text := range texts {
			conditions = append(conditions, "contains(tokens, "+store.Literal(text)+")")
		}
	}
	return cmp.Or(strings.Join(conditions, " OR "), "false")
}

// telltales returns texts of which every match of some slots holds one: their longest stretch without a choice, or else
// the words of the slot with the fewest.
func telltales(slots []query.Words) []string {
	var longest, stretch string
	var fewest []string
	for _, slot := range slots {
		words := slices.Sorted(maps.Keys(slot))
		if len(words) == 1 {
			stretch = strings.TrimPrefix(stretch+" "+words[0], " ")
		} else {
			stretch = ""
		}
		if len(stretch) > len(longest) {
			longest = stretch
		}
		if words != nil && (fewest == nil || len(words) < len(fewest)) {
			fewest = words
		}
	}
	if longest != "" {
		return []string{longest}
	}
	return fewest
}
