package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/store"
)

// sentenceOfUses is a sentence with the uses in it that pass the filters.
type sentenceOfUses struct {
	document *textOfUses
	position int
	text     string
	tokens   []string // as stored
	uses     []query.Span
	// words has the tokens as a run reads them, and wordAt each token's place among those. It is nil where they are the same.
	words  []string
	wordAt []int

	typicality float64 // NaN unless it was asked for and can be told
}

// form returns the tokens of a span, joined by spaces.
func (s *sentenceOfUses) form(span query.Span) string {
	return strings.Join(s.tokens[span.Start:span.End], " ")
}

// amongWords returns the place among the words of a span of tokens.
func (s *sentenceOfUses) amongWords(span query.Span) query.Span {
	if s.wordAt == nil {
		return span
	}
	return query.Span{Start: s.wordAt[span.Start], End: s.wordAt[span.End-1] + 1}
}

// cutsPhrase reports whether a span begins or ends within a phrase that the run reads as one word.
func (s *sentenceOfUses) cutsPhrase(span query.Span) bool {
	return span.Start > 0 && s.wordAt[span.Start-1] == s.wordAt[span.Start] ||
		span.End < len(s.tokens) && s.wordAt[span.End] == s.wordAt[span.End-1]
}

// matches returns those of a query that the run did not leave out, and for a word of the run those outside its phrases.
func (s *sentenceOfUses) matches(found Found) []query.Span {
	spans := found.matcher.Spans(s.tokens)
	if s.wordAt == nil {
		return spans
	}
	return slices.DeleteFunc(spans, func(span query.Span) bool {
		words := s.amongWords(span)
		return found.isRunWord && s.cutsPhrase(span) || slices.Contains(s.words[words.Start:words.End], leftOut)
	})
}

// eachSentenceWithUses calls visit for each sentence of some documents that has a use which passes the filters.
// Those of one document come in their order. No query may run during visit, and it must not keep the sentence.
func (c *Concordance) eachSentenceWithUses(ctx context.Context, documents []*textOfUses, withText bool, visit func(*sentenceOfUses)) error {
	filtered := func(s *sentenceOfUses) {
		if c.filters.apply(s); len(s.uses) > 0 {
			visit(s)
		}
	}
	if c.asked.Sense != "" {
		for _, d := range documents {
			filtered(d.sampled.sentence(d))
		}
		return nil
	}
	documents = slices.SortedFunc(slices.Values(documents), func(a, b *textOfUses) int { return cmp.Compare(a.id, b.id) })
	condition := mayMatch(c.found.matcher)
	for len(documents) > 0 {
		batch := nextBatch(documents, condition == "true")
		documents = documents[len(batch):]
		if err := c.readBatch(ctx, batch, condition, withText, filtered); err != nil {
			return err
		}
	}
	return nil
}

// nextBatch returns the first documents whose sentences one query may return, since the driver holds them all in memory.
// It goes by their uses, or by their length if all their sentences are read or a filter may have hidden how many have the word.
func nextBatch(documents []*textOfUses, readsAll bool) []*textOfUses {
	const mostTokens, mostDocuments, tokensPerUse, leastShare = 1 << 20, 2000, 30, 32
	var tokens int64
	for i, d := range documents {
		if readsAll || d.isChanged {
			tokens += d.tokens
		} else {
			tokens += min(d.tokens, max(int64(d.uses)*tokensPerUse, d.tokens/leastShare))
		}
		if i > 0 && (tokens > mostTokens || i == mostDocuments) {
			return documents[:i]
		}
	}
	return documents
}

// sentencesOf returns SQL for the sentences of some documents, with their tokens as the run had them.
func (c *Concordance) sentencesOf(documents []*textOfUses) string {
	if slices.ContainsFunc(documents, func(d *textOfUses) bool { return d.isChanged }) {
		return store.SentencesAt(store.SentencesAmong(idsOf(documents), true), c.run.params.Normalisation.Spelling.Version)
	}
	return store.SentencesAmong(idsOf(documents), false)
}

// readBatch calls visit for each sentence with a match in some documents, which are in the order of their ids.
func (c *Concordance) readBatch(ctx context.Context, batch []*textOfUses, condition string, withText bool, visit func(*sentenceOfUses)) error {
	omitted, err := c.readOmissions(ctx, idsOf(batch))
	if err != nil {
		return err
	}
	text := "''"
	if withText {
		text = "text"
	}
	statement := fmt.Sprintf("SELECT doc_id, position, tokens, %s FROM %s WHERE %s ORDER BY doc_id, position",
		text, c.sentencesOf(batch), condition)
	var at sentencePlace
	var tokens string
	var s sentenceOfUses
	return c.db.Each(ctx, statement, nil, []any{&at.document, &at.position, &tokens, &s.text}, func() error {
		if omitted.reprints[at] {
			return nil
		}
		for batch[0].id != at.document {
			batch = batch[1:]
		}
		s = sentenceOfUses{document: batch[0], position: at.position, text: s.text, tokens: s.tokens[:0]}
		s.tokens = slices.AppendSeq(s.tokens, strings.SplitSeq(tokens, " "))
		s.words = s.tokens
		if c.run != nil {
			c.run.read(&s, omitted.foreign[at])
		}
		if s.uses = c.ofEntrySense(at, s.matches(c.found)); len(s.uses) > 0 {
			s.typicality = c.typical.of(&s)
			visit(&s)
		}
		return nil
	})
}
