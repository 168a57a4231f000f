package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/say"
	"lexshift/store"
)

// ConcordanceQuery says which uses to list. An empty filter keeps all. Regex holds for With and Collocate too.
type ConcordanceQuery struct {
	Query
	// Corpus may be empty where the file has one. Run, unless empty, keeps to that run's texts as the run read them.
	Corpus, Run string

	FirstYear, LastYear *int
	Field, Value        string
	With                string // a query that the sentence must match too
	Collocate           string // a query that must match within three words of the use
	Side                string // on which it must: Left, Right, or "" for either

	// These need a run, and so does the order MostTypical. A sense of an entry does not, once ChooseSense has taken it.
	Periods      []string
	Model, Sense string // the sense is one of SenseNames, or of the word's entry
	NoReprints   bool
	OneIn        int // keeps one of so many of the run's documents, as the count of a frequent word's collocates does

	Order       string
	Skip, Limit int // the limit 0 is none
	Context     int // sentences to give on each side

	withTypicality bool // whatever the order
	// These are set by ChooseSense.
	entrySense *Sense
	senseNote  string
}

// NeedsRun reports whether the query asks for something that only a run has.
func (q ConcordanceQuery) NeedsRun() bool {
	return q.Periods != nil || q.Model != "" || q.Sense != "" || q.NoReprints || q.OneIn > 1 || q.Order == MostTypical
}

// RunsOf returns the names of a corpus's runs, the newest first.
func RunsOf(ctx context.Context, db *store.DB, corpus string) ([]string, error) {
	return db.Strings(ctx, "SELECT run FROM runs WHERE corpus = ? ORDER BY position DESC", corpus)
}

// NewestRun returns the newest run of a corpus, or for the empty name the newest of all.
func NewestRun(ctx context.Context, db *store.DB, corpus string) (string, error) {
	if corpus == "" {
		return db.FindRun(ctx, "")
	}
	if _, err := db.FindCorpus(ctx, corpus); err != nil {
		return "", Unanswerable{err}
	}
	runs, err := RunsOf(ctx, db, corpus)
	if err != nil || runs == nil {
		return "", cmp.Or(err, fmt.Errorf("the corpus %s has %w yet; make one with lexshift train", corpus, store.ErrNoRuns))
	}
	return runs[0], nil
}

// Concordance is the uses that a ConcordanceQuery asks for, counted and in order. It reads their lines only when asked,
// from the database that it was found in.
type Concordance struct {
	// Name is the query in the spelling of the texts.
	Name, Corpus, Run string
	// Order is Mixed where MostTypical was asked for and the run has no vector to tell by.
	Order string
	// Notes say how the query and the filters were read, and which forms the uses have.
	Notes []string
	// Uses and Documents count all that pass the filters. So does Sentences if that took no further reading, and else it is 0.
	Uses, Documents, Sentences int

	db        *store.DB
	asked     ConcordanceQuery
	run       *RunTexts // nil for the corpus
	found     Found
	filters   textFilters
	places    map[uses.Place]bool // of the uses of an entry's sense; nil keeps all
	documents []*textOfUses       // by date
	forms     map[string]int64
	typical   affinities
	ranked    []rankedUse // the first ones, in an order that needs each use's words
	starts    []int       // for each document, the uses in those before it
}

// FindConcordance counts and orders the uses. Without a filter on the text, the orders ByDate and Mixed need only the index.
// Where the query is the cause of an error, that is a BadQuery, a NoMatch, an UnknownValue or an Unanswerable.
func FindConcordance(ctx context.Context, db *store.DB, q ConcordanceQuery) (*Concordance, error) {
	c := &Concordance{Run: q.Run, Order: cmp.Or(q.Order, ByDate), db: db, asked: q, forms: map[string]int64{}}
	for _, step := range []func(context.Context) error{c.chooseTexts, c.checkYears, c.findDocuments, c.readFilters, c.readAffinities, c.count} {
		if err := step(ctx); err != nil {
			return nil, c.withOtherTypos(ctx, err)
		}
	}
	return c, nil
}

// withOtherTypos joins to an error for an unknown word or value those for the filters that are unknown too, so that all can be mended at once.
// The error for a filter's word is an Unanswerable that wraps no NoMatch, which stands only for the query itself.
func (c *Concordance) withOtherTypos(ctx context.Context, first error) error {
	q := c.asked
	isUnknownWord := errors.As(first, new(NoMatch)) || errors.As(first, new(store.UnknownWord))
	if !isUnknownWord && !errors.As(first, new(UnknownValue)) {
		return first
	}
	problems := []error{first}
	if isUnknownWord && q.Value != "" {
		problems = append(problems, c.checkValue(ctx))
	}
	for _, typed := range []string{q.Collocate, q.With} {
		if _, err := c.findFilter(ctx, typed); errors.As(err, new(NoMatch)) {
			problems = append(problems, unanswerablef("%v", err))
		}
	}
	return errors.Join(problems...)
}

func (c *Concordance) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// chooseTexts settles on the corpus or the run.
func (c *Concordance) chooseTexts(ctx context.Context) (err error) {
	q := c.asked
	if q.Run == "" && q.NeedsRun() {
		return unanswerablef("periods, senses, reprints and typical uses belong to a run; name one")
	} else if q.Run == "" {
		if c.Corpus, err = c.db.FindCorpus(ctx, q.Corpus); err != nil {
			return Unanswerable{err}
		}
		return nil
	}
	if c.run, err = ReadRunTexts(ctx, c.db, q.Run); err != nil {
		return err
	}
	c.Corpus = c.run.corpus
	if c.Corpus == "" && q.Sense == "" {
		return unanswerablef("the run %s was imported without text; ingest its texts, and give them to it with lexshift analyse", q.Run)
	} else if q.Corpus != "" && q.Corpus != c.Corpus {
		return unanswerablef("the run %s is not of the corpus %s; name only one of the two", q.Run, q.Corpus)
	}
	periods, err := c.db.PeriodNames(ctx, q.Run)
	for _, period := range q.Periods {
		if err == nil && !slices.Contains(periods, period) {
			return unanswerablef("the run %s has no period %q; choose from %s", q.Run, period, say.Some(periods))
		}
	}
	return err
}

// Spread returns where the uses are, in words such as "37 sentences of 12 documents".
func (c *Concordance) Spread() string {
	switch {
	case c.asked.Sense != "": // whose uses may have no document
		return say.Count(c.Sentences, "sentence")
	case c.Sentences > 0:
		return say.Count(c.Sentences, "sentence") + " of " + say.Count(c.Documents, "document")
	}
	return say.Count(c.Documents, "document")
}

// count counts the uses that pass the filters, and ranks them if the order needs their words. It reads the text of a document
// only where the index cannot tell.
func (c *Concordance) count(ctx context.Context) error {
	isRanked := c.Order != ByDate && c.Order != Mixed
	readsAll := isRanked || c.asked.withTypicality || c.filters.any() || c.asked.NoReprints
	var read, indexed []*textOfUses
	for i, d := range c.documents {
		d.place = i
		if readsAll || !d.isIndexed {
			read = append(read, d)
		} else {
			indexed = append(indexed, d)
		}
	}
	if err := c.countInText(ctx, read, isRanked); err != nil {
		return err
	}
	if indexed != nil {
		c.Sentences = 0
		if err := c.countIndexedForms(ctx, indexed); err != nil {
			return err
		}
	}
	for _, d := range c.documents {
		c.starts = append(c.starts, c.Uses)
		c.Uses += d.uses
		c.Documents += min(d.uses, 1)
	}
	c.noteForms()
	return nil
}

// countInText is count for some documents, from their sentences.
func (c *Concordance) countInText(ctx context.Context, documents []*textOfUses, isRanked bool) error {
	counts := map[*textOfUses]int{}
	best := newRanking(c.Order, c.asked)
	err := c.eachSentenceWithUses(ctx, documents, c.filters.needsText(), func(s *sentenceOfUses) {
		c.Sentences++
		for _, span := range s.uses {
			if isRanked {
				best.add(s, span, usePlace{s.document.place, counts[s.document]})
			}
			counts[s.document]++
			c.forms[strings.Clone(s.form(span))]++ // a copy, so that the map keeps no sentence in memory
		}
	})
	for _, d := range documents {
		d.uses = counts[d]
	}
	c.ranked = best.sorted()
	return err
}

// countIndexedForms adds the forms of some documents from the index.
func (c *Concordance) countIndexedForms(ctx context.Context, documents []*textOfUses) error {
	var words []string
	var uses int64
	for _, d := range documents {
		uses += int64(d.uses)
	}
	for _, form := range c.found.Forms {
		words = append(words, form.Form)
	}
	if len(words) == 1 {
		c.forms[words[0]] += uses
		return nil
	} else if uses == c.found.Uses() { // no document was left out
		for _, form := range c.found.Forms {
			c.forms[form.Form] += form.Uses
		}
		return nil
	}
	var word string
	query := "SELECT word, sum(count)::BIGINT FROM word_counts WHERE " + store.WordAmong(words) +
		" AND " + store.DocumentAmong(idsOf(documents)) + " GROUP BY word"
	return c.db.Each(ctx, query, nil, []any{&word, &uses}, func() error {
		c.forms[word] += uses
		return nil
	})
}

// noteForms puts first among the notes how the query was read, and the forms of the uses that pass the filters.
func (c *Concordance) noteForms() {
	listed := Found{Name: c.Name, remarks: c.found.remarks}
	for form, uses := range c.forms {
		listed.Forms = append(listed.Forms, Form{Form: form, Uses: uses})
	}
	slices.SortFunc(listed.Forms, commonestFirst)
	where := "in the corpus"
	if c.run != nil || listed.Uses() != c.found.Uses() {
		where = "here"
	}
	c.Notes = slices.Concat(listed.notes(where), c.Notes)
}
