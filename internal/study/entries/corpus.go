package entries

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/analysis/units"
	"lexshift/internal/input/date"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// Corpus is what all the entries of a corpus share. It holds no database.
type Corpus struct {
	store.Corpus
	Name string

	texts     string // as store.TextsHash gave it
	unitField string // "" if no field names the authors
	size      int    // in documents

	// These are set by count.
	counts       senses.Counts
	capitalNames bool // whether a capital inside a sentence shows a name
}

// Open returns a corpus. The empty name means the only one.
func Open(ctx context.Context, db *store.DB, name string) (c *Corpus, err error) {
	c = &Corpus{}
	if c.Name, err = db.FindCorpus(ctx, name); err != nil {
		return nil, err
	}
	if c.Corpus, err = db.Corpus(ctx, c.Name); err != nil {
		return nil, err
	}
	if c.texts, err = db.TextsHash(ctx, c.Name); err != nil {
		return nil, err
	}
	if c.unitField, err = db.AuthorUnit(ctx, c.Name); err != nil {
		return nil, err
	}
	err = db.Each(ctx, "SELECT count(*) FROM documents WHERE corpus = ?", []any{c.Name}, []any{&c.size}, func() error { return nil })
	return c, err
}

// Of returns the entry of a query in a corpus, or nil if it has none. The empty name of a corpus means the only one.
func Of(ctx context.Context, db *store.DB, corpus string, q search.Query) (*Entry, error) {
	found, err := find(ctx, db, corpus, q)
	if found == nil {
		return nil, err
	}
	c, err := Open(ctx, db, found.Corpus)
	if err != nil {
		return nil, err
	}
	return c.withDocuments(ctx, db, found.WholeEntry)
}

// find is search.FindEntry without a run, but returns nil and no error for a query that has no entry.
func find(ctx context.Context, db *store.DB, corpus string, q search.Query) (*search.WordEntry, error) {
	corpus, err := db.FindCorpus(ctx, corpus)
	if err != nil {
		return nil, err
	}
	if has, err := db.HasEntries(ctx, corpus); err != nil || !has {
		return nil, err
	}
	found, err := search.FindEntry(ctx, db, corpus, "", q)
	if errors.As(err, new(search.NoMatch)) || errors.As(err, new(search.NoEntry)) {
		return nil, nil
	}
	return found, err
}

// count reads what naming senses and setting uses apart need to know of the whole corpus, unless it has done so.
func (c *Corpus) count(ctx context.Context, db *store.DB) error {
	if c.counts.Uses != nil {
		return nil
	}
	counts := map[string]int64{}
	var text string
	var uses int64
	err := db.Each(ctx, "SELECT word, sum(count)::BIGINT FROM word_counts WHERE corpus = ? GROUP BY word", []any{c.Name}, []any{&text, &uses},
		func() error {
			counts[text] = uses
			return nil
		})
	if err != nil {
		return err
	}
	var capitals, words int
	const sampled = `SELECT text FROM index_sample WHERE text IS NOT NULL AND doc_id IN (SELECT doc_id FROM documents WHERE corpus = ?)
		ORDER BY md5(text) LIMIT 2000`
	err = db.Each(ctx, sampled, []any{c.Name}, []any{&text}, func() error {
		withCapital, all := tokenise.CountCapitals(text)
		capitals += withCapital
		words += all
		return nil
	})
	c.counts = senses.NewCounts(counts)
	c.capitalNames = cause.UseOfCapitals(capitals, words, string(c.Rules.Language)) != cause.OfNouns
	return err
}

// Document is a text that has uses.
type Document struct {
	ID            int64
	Date          date.Date
	Source, Title string

	author, group, hash string
}

// byDate orders documents in time, with the undated ones last.
func byDate(a, b *Document) int { return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.ID, b.ID)) }

// documents returns some of the corpus's by their ids, with their values of a field unless that is "".
func (c *Corpus) documents(ctx context.Context, db *store.DB, ids []int64, field string) (map[int64]*Document, error) {
	selected, err := db.SelectionQuery(ctx, store.Selection{Corpus: c.Name, Unit: c.unitField, By: field})
	if err != nil {
		return nil, err
	}
	query := `SELECT doc_id, d.year, month(d.date), day(d.date), source, title, _unit, _group, text_hash
		FROM (FROM documents WHERE ` + store.DocumentAmong(slices.Compact(slices.Sorted(slices.Values(ids)))) + ") d JOIN (" + selected + ") USING (doc_id)"
	documents := map[int64]*Document{}
	var d Document
	var year, month, day sql.Null[int]
	return documents, db.Each(ctx, query, nil, []any{&d.ID, &year, &month, &day, &d.Source, &d.Title, &d.author, &d.group, &d.hash}, func() error {
		own := d
		own.Date = date.Date{Known: year.Valid, Year: year.V, Month: month.V, Day: day.V}
		documents[d.ID] = &own
		return nil
	})
}

// blockSentences is the length of a unit in a corpus of a few large files, each of which is taken for a collection.
const blockSentences = 50

// unitsOf returns a number for the unit of each use. The units are the authors if the uses have enough of them, and else the documents.
func (c *Corpus) unitsOf(uses []*Use) []int {
	authors := map[string]bool{}
	for _, u := range uses {
		authors[u.Document.author] = true
	}
	var numbers numbering
	for _, u := range uses {
		switch {
		case c.size < units.Enough:
			numbers.add(fmt.Sprint(u.DocumentID, " ", u.Position/blockSentences))
		case len(authors) >= units.Enough && u.Document.author != "":
			numbers.add("by " + u.Document.author)
		default:
			numbers.add(fmt.Sprint(u.DocumentID))
		}
	}
	return numbers.all
}

// numbering gives each different name a number, from 0 in the order in which they come.
type numbering struct {
	of  map[string]int
	all []int // for each name that was added
}

func (n *numbering) add(name string) int {
	if n.of == nil {
		n.of = map[string]int{}
	}
	number, isKnown := n.of[name]
	if !isKnown {
		number = len(n.of)
		n.of[name] = number
	}
	n.all = append(n.all, number)
	return number
}
