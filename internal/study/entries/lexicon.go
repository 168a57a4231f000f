package entries

import (
	"context"
	"maps"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/store"
)

// lexiconWords is how many of a corpus's commonest words can name a sense.
const lexiconWords = 7000

// lexicon is the words that can name the senses of a corpus's entries under one model.
type lexicon struct {
	*senses.Lexicon // nil if there are none
	vectors         store.Vectors
}

// readLexicon returns the stored vectors of a model, whose name is as lexiconOf gives it.
func (c *Corpus) readLexicon(ctx context.Context, db *store.DB, model string) (lexicon, error) {
	if err := c.count(ctx, db); err != nil {
		return lexicon{}, err
	}
	vectors, err := db.Lexicon(ctx, c.Name, model)
	return c.newLexicon(vectors), err
}

// newLexicon leaves out the words that the corpus no longer has.
func (c *Corpus) newLexicon(vectors store.Vectors) lexicon {
	present := maps.Clone(vectors)
	maps.DeleteFunc(present, func(word string, _ []float32) bool { return c.counts.Uses[word] == 0 })
	if len(present) == 0 {
		return lexicon{vectors: vectors}
	}
	words, rows := matrixOf(present)
	return lexicon{Lexicon: senses.NewLexicon(words, rows, c.counts), vectors: vectors}
}

// wordsLacking returns those of the corpus's commonest words of letters that a lexicon lacks.
// They are ranked by their documents, so that one text's names stay out.
func (c *Corpus) wordsLacking(ctx context.Context, db *store.DB, l lexicon) ([]string, error) {
	words, err := db.Strings(ctx, `
		SELECT word FROM word_counts WHERE corpus = ? GROUP BY word
		HAVING sum(count) >= 3 AND regexp_full_match(word, '\pL[\pL\pM]+') ORDER BY count(*) DESC, sum(count) DESC, word LIMIT ?`,
		c.Name, lexiconWords)
	return slices.DeleteFunc(words, func(word string) bool { return l.vectors[word] != nil }), err
}
