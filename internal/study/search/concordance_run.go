package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
	"lexshift/store"
)

// resolve is interpret for a search of the run's own texts, where what only other texts have is a NoMatch. It counts nothing.
func (r *RunTexts) resolve(ctx context.Context, db *store.DB, q Query) (Found, error) {
	m, err := r.interpret(ctx, db, q)
	if err != nil || m.isRunWord {
		return m.Found, err
	} else if !m.mayBeInRun(m.sequences) {
		return Found{}, r.noMatch(ctx, db, q, m.resolver.noMatch(ctx, m.spelt))
	}
	m.remarks = append(m.remarks, m.resolver.lacking(m.mayBeInRun)...)
	return m.Found, nil
}

// noMatch makes the NoMatch of a corpus that of the run, and says so if the corpus has the query elsewhere.
func (r *RunTexts) noMatch(ctx context.Context, db *store.DB, q Query, err error) error {
	failure, isNoMatch := errors.AsType[NoMatch](err)
	if !isNoMatch {
		return err
	}
	failure.Run = r.name
	if found, err := Find(ctx, db, r.corpus, q); err == nil {
		failure.Alike = nil
		failure.Remarks = append(failure.Remarks, fmt.Sprintf("The whole corpus has %s of it; search without a run.", say.Count(found.Uses(), "use")))
	}
	return failure
}

// findInRun sets the run's documents that the index has the query's words in, and all that the corpus has changed since.
// The index counts the uses of single words, unless the run hid some in phrases or left out foreign passages.
func (c *Concordance) findInRun(ctx context.Context) (err error) {
	if c.found, err = c.run.resolve(ctx, c.db, c.asked.Query); err != nil {
		return err
	}
	indexed, err := c.indexedInRun(ctx)
	if err != nil {
		return err
	}
	hiding := slices.DeleteFunc(slices.Clone(c.run.params.Phrases), func(phrase string) bool {
		return !c.found.isRunWord || phrase == c.found.Name || !strings.Contains(" "+phrase+" ", " "+c.found.Name+" ")
	})
	if len(hiding) > 0 {
		c.note("The run reads a phrase as one word, so the uses within %s are not listed.", say.Some(hiding))
	}
	return c.readRunDocuments(ctx, indexed, len(hiding) == 0 && !hasPhrase(c.found.matcher))
}

// readRunDocuments sets those of the run's documents that are among some of the corpus, and all that the corpus has changed since.
// isExact says that the given counts hold for each document that the run read as the corpus has it.
func (c *Concordance) readRunDocuments(ctx context.Context, indexed []InDocument, isExact bool) error {
	return c.readDocuments(ctx, indexed, `
		SELECT doc_id, tokens, year, period, $3 AND NOT changed AND NOT ($4 AND doc_id IN (SELECT doc_id FROM foreign_spans WHERE run = $1)), changed
		FROM (
			SELECT doc_id, tokens, year, date, period, row_number() OVER (ORDER BY doc_id) - 1 AS number,
				doc_id NOT IN (SELECT doc_id FROM documents) OR doc_id IN (SELECT doc_id FROM earlier_tokens WHERE version >= $2) AS changed
			FROM period_documents WHERE run = $1)
		WHERE (changed OR `+among(indexed)+`) AND number % $5 = 0 AND `+c.inPeriods(),
		c.Run, c.run.params.Normalisation.Spelling.Version, isExact, c.run.params.SkipForeign, max(c.asked.OneIn, 1))
}

// indexedInRun returns the corpus's documents that have the words of the query, and sets the corpus's forms of single words.
func (c *Concordance) indexedInRun(ctx context.Context) ([]InDocument, error) {
	sequences, err := c.run.inIndex(ctx, c.db, c.found.matcher)
	if err != nil {
		return nil, err
	}
	if !hasPhrase(c.found.matcher) {
		err := c.found.countInIndex(ctx, c.db, c.Corpus, sequences)
		return c.found.Documents, err
	}
	var all []InDocument
	for _, s := range sequences {
		documents, err := s.documents(ctx, c.db, c.Corpus)
		if err != nil {
			return nil, err
		}
		all = append(all, documents...)
	}
	slices.SortFunc(all, func(a, b InDocument) int { return cmp.Compare(a.ID, b.ID) })
	return all, nil
}

// sentencePlace is a sentence's document and its position there.
type sentencePlace struct {
	document int64
	position int
}

// omissions is what a concordance of a run passes over in some documents.
type omissions struct {
	reprints map[sentencePlace]bool
	foreign  map[sentencePlace][]query.Span
}

func (c *Concordance) readOmissions(ctx context.Context, ids []int64) (omissions, error) {
	o := omissions{map[sentencePlace]bool{}, map[sentencePlace][]query.Span{}}
	var at sentencePlace
	var span query.Span
	if c.asked.NoReprints {
		statement := "SELECT doc_id, position FROM reprints WHERE run = ? AND " + store.DocumentAmong(ids)
		err := c.db.Each(ctx, statement, []any{c.Run}, []any{&at.document, &at.position}, func() error {
			o.reprints[at] = true
			return nil
		})
		if err != nil {
			return o, err
		}
	}
	if c.run == nil || !c.run.params.SkipForeign {
		return o, nil
	}
	statement := "SELECT doc_id, position, token_start, token_end FROM foreign_spans WHERE run = ? AND " + store.DocumentAmong(ids)
	return o, c.db.Each(ctx, statement, []any{c.Run}, []any{&at.document, &at.position, &span.Start, &span.End}, func() error {
		o.foreign[at] = append(o.foreign[at], span)
		return nil
	})
}

// leftOut stands for a token of a foreign passage that the run left out. It keeps its place, and no word is spelt like it.
const leftOut = "\u00a0"

// read sets the words that the run has for a sentence's tokens, if they are others.
func (r *RunTexts) read(s *sentenceOfUses, foreign []query.Span) {
	if foreign == nil && len(r.reading.Forms) == 0 && len(r.reading.Phrases) == 0 {
		return
	}
	tokens := slices.Clone(s.tokens)
	for _, span := range foreign {
		for at := span.Start; at < min(span.End, len(tokens)); at++ {
			tokens[at] = leftOut
		}
	}
	var read tokenise.ReadSentence
	r.reading.Split(&read, strings.Join(tokens, " "))
	s.words = read.Words
	s.wordAt = make([]int, 0, len(tokens))
	for place, word := range read.Words {
		for range tokenise.Length(word) {
			s.wordAt = append(s.wordAt, place)
		}
	}
}
