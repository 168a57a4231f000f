package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/say"
	"lexshift/store"
)

// runTexts is how a run read its texts.
type runTexts struct {
	name, corpus string
	params       params.Run
	reading      tokenise.Reading
	// words is SQL for the words that a query is looked up among, in a column of that name.
	words string
}

func readRunTexts(ctx context.Context, db *store.DB, name string) (*runTexts, error) {
	corpora, err := db.Strings(ctx, "SELECT coalesce(corpus, '') FROM runs WHERE run = ?", name)
	if err != nil {
		return nil, err
	} else if corpora == nil {
		return nil, unanswerablef("there is no run %q", name)
	}
	r := &runTexts{name: name, corpus: corpora[0]}
	if r.params, err = db.Params(ctx, name); err != nil {
		return nil, err
	}
	r.reading.Phrases = tokenise.NewPhrases(r.params.Phrases)
	r.words = fmt.Sprintf(`(SELECT word, count FROM vocabulary WHERE run = %[1]s AND NOT contains(word, ' ')
		UNION ALL SELECT unnest(string_split(word, ' ')), count FROM vocabulary WHERE run = %[1]s AND contains(word, ' ')
		UNION ALL SELECT form, 1 FROM word_forms WHERE run = %[1]s)`, store.Literal(name))
	r.reading.Forms, err = db.WordForms(ctx, name)
	return r, err
}

// resolve returns a query in the run's spelling with its matcher, which takes stored tokens. It counts nothing.
// As in every question about a run, a query that is one of its words stands for that word, and any other for the forms that it matches.
func (r *runTexts) resolve(ctx context.Context, db *store.DB, q Query) (Found, error) {
	if !q.Regex || regexp.QuoteMeta(q.Text) == q.Text {
		if word, err := r.wordOf(ctx, db, q.Text, false); err != nil || word != "" {
			return r.asWord(word, nil), err
		}
	}
	parsed, err := query.Parse(q.Text, q.Regex)
	if err != nil {
		return Found{}, BadQuery{err}
	}
	lookUp := func(ctx context.Context, condition string, args ...any) (words []store.IndexedWord, err error) {
		var w store.IndexedWord
		statement := "SELECT word, greatest(sum(count), 1)::BIGINT FROM " + r.words + " WHERE " + condition + " GROUP BY word ORDER BY word"
		err = db.Each(ctx, statement, args, []any{&w.Word, &w.Uses}, func() error {
			words = append(words, w)
			return nil
		})
		return words, err
	}
	resolver := resolverOf(r.corpus, r.params.Normalisation, lookUp)
	spelt, sequences, err := resolver.resolve(ctx, parsed)
	if err != nil {
		return Found{}, err
	} else if sequences == nil {
		return Found{}, r.noMatch(ctx, db, q, resolver.noMatch(ctx, spelt))
	}
	if plain := spelt[0].PlainText(); plain != "" && len(spelt) == 1 {
		if word, err := r.wordOf(ctx, db, plain, true); err != nil || word != "" {
			return r.asWord(word, resolver.respelt), err
		}
	}
	found := Found{Name: spelt.String(), matcher: matcherOf(sequences), tokeniser: resolver.tokeniser, remarks: resolver.respelt}
	var absent []string
	for _, choice := range resolver.choices {
		if choice.sequences == nil {
			absent = append(absent, choice.name)
		}
	}
	if absent != nil {
		found.remarks = append(found.remarks, "Nothing matches "+say.Some(absent)+".")
	}
	return found, nil
}

// noMatch makes the NoMatch of a corpus that of the run, and says so if the corpus has the query elsewhere.
func (r *runTexts) noMatch(ctx context.Context, db *store.DB, q Query, err error) error {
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

// wordOf returns the word of the run that a text is or is a form of, or "" if there is none.
func (r *runTexts) wordOf(ctx context.Context, db *store.DB, text string, orForm bool) (string, error) {
	if orForm {
		words, err := db.FindWords(ctx, r.name, []string{text})
		if err != nil {
			return "", err
		}
		text = words[0]
	}
	words, err := db.Strings(ctx, "SELECT word FROM vocabulary WHERE run = ? AND "+store.WordAmong([]string{text})+" LIMIT 1", r.name)
	return cmp.Or(words...), err
}

// asWord returns what finds a word of the run, in all the forms that the run reads as it.
func (r *runTexts) asWord(word string, remarks []string) Found {
	var slots []query.Words
	for token := range strings.SplitSeq(word, " ") {
		forms := query.Words{}
		if r.reading.Forms[token] == "" {
			forms[token] = true
		}
		for form, read := range r.reading.Forms {
			if read == token {
				forms[form] = true
			}
		}
		slots = append(slots, forms)
	}
	return Found{Name: word, matcher: query.Matcher{slots}, tokeniser: tokenise.New(r.params.Normalisation), remarks: remarks, isRunWord: true}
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
	isExact := len(hiding) == 0 && !hasPhrase(c.found.matcher)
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
	var sequences []sequence
	for _, slots := range c.found.matcher {
		s := make(sequence, len(slots))
		isInCorpus := true
		for i, slot := range slots {
			if slot == nil {
				continue
			}
			words, err := c.db.IndexedWords(ctx, c.Corpus, store.WordAmong(slices.Collect(maps.Keys(slot))))
			if err != nil {
				return nil, err
			}
			s[i] = words
			isInCorpus = isInCorpus && len(words) > 0
		}
		if isInCorpus {
			sequences = append(sequences, s)
		}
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
func (r *runTexts) read(s *sentenceOfUses, foreign []query.Span) {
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
