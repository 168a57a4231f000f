package evidence

import (
	"context"
	"math"
	"slices"
	"strings"

	"lexshift/internal/analysis/cause"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/period"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// The kinds of uses that can be asked for.
const (
	NewUses     = "new"
	OldUses     = "old"
	TypicalUses = "typical"
	RandomUses  = "random"
)

// UseKinds returns them all.
func UseKinds() []string { return []string{NewUses, OldUses, TypicalUses, RandomUses} }

// Quotation is a word in its sentence, with the document that has it.
type Quotation struct {
	Period string `db:"period,null"` // "" for a document outside the run's periods
	Year   int    `db:"year,null"`
	Source string `db:"source,null"`
	Title  string `db:"title,null"`
	store.Passage
	Meta any `db:"meta"` // the document's other fields
}

// Use is a use of a word that was chosen to show something.
type Use struct {
	Word string `db:"word"`
	Quotation
	Kind string `db:"kind"`
	// Telling is the words near it that set it apart from the other period's uses, and Novelty how far it lies from those.
	Telling    string  `db:"telling,null"`
	Novelty    float64 `db:"novelty"`
	DocumentID int64   `db:"doc_id"`
	Position   int     `db:"position"` // of its sentence in the document, from 1
}

// UsesTable returns uses for printing.
func UsesTable(chosen []Use) store.Table { return store.TableOf(chosen).Last("meta") }

// UsesQuery says which uses or collocates to show.
type UsesQuery struct {
	store.Pair
	Words []string // as the run spells them, or the names of Items
	Items sample.Items
	Top   int    // for each word
	Seed  uint64 // of the random sample
	Unit  string // "" is the run's

	source sample.Source
	read   *uses.Sample // unless nil, the sample for new and old uses, which their cause has read already
}

func (q UsesQuery) withTop(top int) UsesQuery {
	q.Top = top
	return q
}

// Uses returns uses of one of UseKinds, word by word.
func (q UsesQuery) Uses(ctx context.Context, db *store.DB, kind string) ([]Use, error) {
	if err := NeedsText(ctx, db, q.Run); err != nil {
		return nil, err
	}
	switch kind {
	case TypicalUses:
		return q.typicalUses(ctx, db)
	case RandomUses:
		return q.randomUses(ctx, db)
	}
	if err := NeedsAnalysis(ctx, db, q.Run, "new and old uses"); err != nil {
		return nil, err
	}
	return q.novelUses(ctx, db, kind)
}

// tellingUses returns each word's old uses and then its new ones, or none if the run needs analysis.
func (q UsesQuery) tellingUses(ctx context.Context, db *store.DB) ([]Use, error) {
	if has, err := db.Contents(ctx, q.Run); err != nil || !has.Pooled {
		return nil, err
	}
	return q.novelUses(ctx, db, OldUses, NewUses)
}

// sample reads up to so many uses of each word in each of the pair's periods, and returns the places of those periods too.
func (q UsesQuery) sample(ctx context.Context, db *store.DB, limit int) (*uses.Sample, period.Pair, error) {
	of := sample.Of{Run: q.Run, Words: q.Words, Items: q.Items, Limit: limit, Seed: q.Seed, Unit: q.Unit, Source: q.source}
	of.Periods = []string{q.A, q.B}
	read := q.read
	if read == nil {
		var err error
		if read, err = sample.Read(ctx, db, of); err != nil {
			return nil, period.Pair{}, err
		}
	}
	pair := period.Pair{A: read.Place(q.A), B: read.Place(q.B)}
	return read.Comparing(pair), pair, nil
}

// novelUses returns each word's new uses, its old ones, or both. Where the other period has no use, all are as new as each
// other, and the earliest are taken.
func (q UsesQuery) novelUses(ctx context.Context, db *store.DB, kinds ...string) ([]Use, error) {
	const soughtAmong = cause.MaxUses // in each period
	q.Seed = 0
	read, pair, err := q.sample(ctx, db, soughtAmong)
	if err != nil || read.Pooled.Words == nil {
		return nil, err
	}
	space := uses.NewSpace(read)
	ordinary := space.Ordinary(uses.Whole)
	chosen := choice{sample: read}
	for _, word := range q.Words {
		for _, kind := range kinds {
			some, others := read.In(word, pair.B), read.In(word, pair.A)
			if kind == OldUses {
				some, others = others, some
			}
			read.SortByDate(some)
			for _, novel := range space.MostNovel(some, others, ordinary, q.Top) {
				if len(others) == 0 {
					novel.Novelty = math.NaN()
				}
				chosen.add(novel.Use, Use{Word: word, Kind: kind, Telling: strings.Join(novel.Telling, ", "), Novelty: novel.Novelty})
			}
		}
	}
	return chosen.quoted(ctx, db, q.Run, q.source)
}

// randomUses returns a sample of each word's uses, half from each period as far as it has so many, in order of date.
func (q UsesQuery) randomUses(ctx context.Context, db *store.DB) ([]Use, error) {
	read, pair, err := q.sample(ctx, db, q.Top)
	if err != nil {
		return nil, err
	}
	chosen := choice{sample: read}
	for _, word := range q.Words {
		early, late := read.In(word, pair.A), read.In(word, pair.B)
		slices.SortFunc(early, uses.ByLot)
		slices.SortFunc(late, uses.ByLot)
		early, late = halves(q.Top, early, late)
		read.SortByDate(early)
		read.SortByDate(late)
		for _, u := range slices.Concat(early, late) {
			chosen.add(u, Use{Word: word, Kind: RandomUses, Novelty: math.NaN()})
		}
	}
	return chosen.quoted(ctx, db, q.Run, q.source)
}

// typicalUses returns the sentences that explain shows of each word, half for each period.
func (q UsesQuery) typicalUses(ctx context.Context, db *store.DB) (typical []Use, err error) {
	for _, word := range q.Words {
		sentences, err := WordQuery{Pair: q.Pair, Word: word, Asked: Asked{Items: q.Items}, Sentences: uint(q.Top)}.typicalSentences(ctx, db)
		if err != nil {
			return nil, err
		}
		for _, s := range evenly(q.Top, sentences, func(s Sentence) string { return s.Period }) {
			typical = append(typical, Use{
				Word: word, Quotation: s.Quotation, Kind: TypicalUses, Novelty: math.NaN(), DocumentID: s.DocumentID, Position: s.Position,
			})
		}
	}
	return typical, nil
}

// halves returns the beginnings of two lists, so many items in all and half from each. One that has too few leaves the rest to the other.
func halves[T any](items int, first, second []T) (fromFirst, fromSecond []T) {
	taken := min(len(first), max(items/2, items-len(second)))
	return first[:taken], second[:min(len(second), items-taken)]
}

// evenly is halves for one list, in which the records of one side come before those of the other.
func evenly[T any](items int, records []T, side func(T) string) []T {
	second := slices.IndexFunc(records, func(record T) bool { return side(record) != side(records[0]) })
	if second < 0 {
		second = len(records)
	}
	fromFirst, fromSecond := halves(items, records[:second], records[second:])
	return slices.Concat(fromFirst, fromSecond)
}

// choice is uses that were chosen from a sample, and are still to get their sentences.
type choice struct {
	sample *uses.Sample
	places []uses.Use
	shown  []Use
}

// add takes a use of the sample, and what is to be shown of it beside its quotation.
func (c *choice) add(use uses.Use, shown Use) {
	document := c.sample.Documents[use.Document]
	shown.DocumentID = document.ID
	shown.Position = int(use.Position)
	shown.Title = document.Title
	shown.Year = document.Date.Year
	if document.Period != uses.None {
		shown.Period = c.sample.Periods[document.Period].Name
	}
	c.places = append(c.places, use)
	c.shown = append(c.shown, shown)
}

// quoted returns the chosen uses with their sentences.
func (c *choice) quoted(ctx context.Context, db *store.DB, run string, from sample.Source) ([]Use, error) {
	quotations, err := sample.Quote(ctx, db, run, from, sample.Places(c.sample, c.places))
	for i, quotation := range quotations {
		c.shown[i].Passage = quotation.Passage
		c.shown[i].Source = quotation.Source
		c.shown[i].Meta = quotation.Meta
	}
	return c.shown, err
}

// UsesByGroup returns uses whose kind, old or new, is replaced by the name of the pair's first or second group.
func UsesByGroup(chosen []Use, pair store.Pair) []Use {
	renamed := slices.Clone(chosen)
	for i, use := range renamed {
		switch use.Kind {
		case OldUses:
			renamed[i].Kind = pair.A
		case NewUses:
			renamed[i].Kind = pair.B
		}
	}
	return renamed
}
