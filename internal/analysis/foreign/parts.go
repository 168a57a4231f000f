package foreign

import (
	"cmp"
	"context"

	"lexshift/internal/encoded"
	"lexshift/internal/parallel"
)

// mostParts bounds the memory, since each part has counts for the whole vocabulary.
const mostParts = 8

// part is the documents from one up to another, which one thread reads.
type part struct {
	ctx      context.Context
	text     encoded.Text
	from, to int
	reader   encoded.Reader
}

// divide cuts a text into at most so many parts with about as many tokens each.
func divide(ctx context.Context, text encoded.Text, count int) []*part {
	var all, before int64
	for _, passages := range text.Documents {
		all += passages.Tokens()
	}
	parts := []*part{{ctx: ctx, text: text}}
	for document, passages := range text.Documents {
		if len(parts) < count && before*int64(count) > all*int64(len(parts)) {
			parts = append(parts, &part{ctx: ctx, text: text, from: document})
		}
		parts[len(parts)-1].to = document + 1
		before += passages.Tokens()
	}
	return parts
}

// each calls visit with every sentence of the part.
func (p *part) each(visit func(sentence []int32)) error {
	for _, passages := range p.text.Documents[p.from:p.to] {
		if err := cmp.Or(p.ctx.Err(), p.reader.Each(passages, visit)); err != nil {
			return err
		}
	}
	return nil
}

// inParts reads all parts at once, and returns what each gave, in the order of the text.
func inParts[T any](s *search, read func(*part) (T, error)) ([]T, error) {
	results, errs := make([]T, len(s.parts)), make([]error, len(s.parts))
	parallel.Shares(len(s.parts), len(s.parts), func(i, _, _ int) { results[i], errs[i] = read(s.parts[i]) })
	return results, cmp.Or(errs...)
}

// countInParts returns the sum of what count adds for every sentence of the text, by word.
func (s *search) countInParts(count func(sentence []int32, counts []int64)) ([]int64, error) {
	ofParts, err := inParts(s, func(p *part) ([]int64, error) {
		counts := make([]int64, len(s.text.Words))
		return counts, p.each(func(sentence []int32) { count(sentence, counts) })
	})
	for _, counts := range ofParts[1:] {
		for id, n := range counts {
			ofParts[0][id] += n
		}
	}
	return ofParts[0], err
}
