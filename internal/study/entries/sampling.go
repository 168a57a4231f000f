package entries

import (
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// attested is where a corpus has the uses of an entry's word.
type attested struct {
	word      string // as entries has it
	found     search.Found
	documents []*Document // in order of time
	uses      map[int64]int
	// marks is set for a target of a corpus of marked uses. Each of its documents then has one use.
	marks map[int64]store.Mark
}

// attest finds a query. marks are those of the corpus, if it has any.
func (c *Corpus) attest(ctx context.Context, db *store.DB, q search.Query, marks map[int64]store.Mark) (*attested, error) {
	found, err := search.Find(ctx, db, c.Name, q)
	if err != nil {
		return nil, err
	}
	a := &attested{word: store.JudgedName(found.Name, q.Regex), found: found, uses: map[int64]int{}}
	isMarked := func(d search.InDocument) bool { return marks[d.ID].Word == found.Forms[0].Form }
	if len(found.Forms) == 1 && slices.ContainsFunc(found.Documents, isMarked) {
		a.marks = marks
	}
	var ids []int64
	for _, d := range found.Documents {
		switch {
		case a.marks == nil:
			a.uses[d.ID] = int(d.Uses)
		case isMarked(d):
			a.uses[d.ID] = 1
		default:
			continue
		}
		ids = append(ids, d.ID)
	}
	documents, err := c.documents(ctx, db, ids, "")
	for _, d := range documents {
		a.documents = append(a.documents, d)
	}
	slices.SortFunc(a.documents, byDate)
	return a, err
}

func (a *attested) total() (uses int64) {
	for _, n := range a.uses {
		uses += int64(n)
	}
	return uses
}

// lots returns a number from 0 to 1 for each use in a document, in their order. They depend only on the word, the text
// and the number of uses, which a new spelling may change.
func (a *attested) lots(d *Document) []float64 {
	seed := fnv.New64a()
	_, _ = fmt.Fprint(seed, a.word, " ", d.hash, " ", a.uses[d.ID]) // which never fails
	random := rand.New(rand.NewPCG(seed.Sum64(), 1))
	lots := make([]float64, a.uses[d.ID])
	for i := range lots {
		lots[i] = random.Float64()
	}
	return lots
}

// chances has the chance that each use of a document is read, by the document's id. A use is read if its lot is below that.
type chances map[int64]float64

// spread returns the chances that take about so many uses, as evenly from some strata as their sizes allow.
func (a *attested) spread(most int, stratumOf func(*Document) int) chances {
	sizes := map[int]float64{}
	for _, d := range a.documents {
		sizes[stratumOf(d)] += float64(a.uses[d.ID])
	}
	var ascending []float64
	for _, size := range sizes {
		ascending = append(ascending, size)
	}
	slices.Sort(ascending)
	left, quota := float64(most), math.Inf(1)
	for i, size := range ascending {
		if even := left / float64(len(ascending)-i); size > even {
			quota = even
			break
		}
		left -= size
	}
	all := chances{}
	for _, d := range a.documents {
		all[d.ID] = min(quota/sizes[stratumOf(d)], 1)
	}
	return all
}

// overTime returns the stratum of a document: one of ten equal spans of the word's years, or that of the undated ones.
func (a *attested) overTime() func(*Document) int {
	const spans = 10
	first, last := a.documents[0].Date.Year, a.documents[0].Date.Year
	for _, d := range a.documents {
		if d.Date.Known {
			last = d.Date.Year
		}
	}
	return func(d *Document) int {
		if !d.Date.Known {
			return -1
		}
		return (d.Date.Year - first) * spans / (last - first + 1)
	}
}

// lotIn tells the uses of a word apart before they are read.
type lotIn struct {
	document int64
	lot      float64
}

// weigh gives each use that is within the chances the weight that follows, unless it had a better chance before.
// It reports whether any weight changed.
func weigh(uses []*Use, c chances) (changed bool) {
	for _, u := range uses {
		chance := c[u.DocumentID]
		if u.Lot < chance && (u.Weight == 0 || 1/chance < u.Weight) {
			u.Weight = 1 / chance
			changed = true
		}
	}
	return changed
}

// unread returns the uses within the chances that an entry has not read.
func (a *attested) unread(e *Entry, c chances) map[lotIn]bool {
	wanted := map[lotIn]bool{}
	for _, d := range a.documents {
		if c[d.ID] == 0 {
			continue
		}
		for _, lot := range a.lots(d) {
			if lot < c[d.ID] {
				wanted[lotIn{d.ID, lot}] = true
			}
		}
	}
	for _, u := range e.Uses {
		delete(wanted, lotIn{u.DocumentID, u.Lot})
	}
	return wanted
}

// collect returns, quoted and without a weight, the uses that an entry lacks and that are within the chances or have a label.
func (a *attested) collect(ctx context.Context, db *store.DB, e *Entry, c chances, labels []label) (found []*Use, err error) {
	wanted := a.unread(e, c)
	isRead := map[lotIn]bool{}
	for _, u := range e.Uses {
		isRead[lotIn{u.DocumentID, u.Lot}] = true
	}
	isNeeded := map[int64]bool{}
	for place := range wanted {
		isNeeded[place.document] = true
	}
	var ids []int64
	documents := map[int64]*Document{}
	labelsIn := map[int64][]label{}
	for _, d := range a.documents {
		for _, l := range labels {
			if l.isIn(d) {
				labelsIn[d.ID] = append(labelsIn[d.ID], l)
			}
		}
		if isNeeded[d.ID] || labelsIn[d.ID] != nil {
			ids = append(ids, d.ID)
			documents[d.ID] = d
		}
	}
	tokeniser := tokenise.New(e.corpus.Rules)
	var current *Document
	var lots []float64 // of the uses still to come in that document
	err = a.found.EachCandidate(ctx, db, ids, true, func(stored store.Sentence) error {
		if current != documents[stored.Document] {
			current = documents[stored.Document]
			lots = a.lots(current)
		}
		s := splitSentence(stored)
		var locator *tokenise.Locator
		for _, span := range a.spansIn(s, stored, tokeniser) {
			if len(lots) == 0 {
				break
			}
			place := lotIn{current.ID, lots[0]}
			lots = lots[1:]
			if isRead[place] || !wanted[place] && labelsIn[current.ID] == nil {
				continue
			}
			if locator == nil {
				locator = new(tokeniser.Locator(stored.Text, s.tokens))
			}
			u := a.newUse(current, stored.Position, span, s, locator)
			u.Lot = place.lot
			if wanted[place] || slices.ContainsFunc(labelsIn[current.ID], func(l label) bool { return l.fits(u) }) {
				found = append(found, u)
			}
		}
		return nil
	})
	return found, err
}

// spansIn returns the uses among a sentence's tokens. Of a marked word that is the one nearest the mark.
func (a *attested) spansIn(s sentence, stored store.Sentence, tokeniser *tokenise.Tokeniser) []query.Span {
	spans := a.found.Spans(s.tokens)
	if a.marks == nil || len(spans) < 2 {
		return spans
	}
	locator := tokeniser.Locator(stored.Text, s.tokens)
	distance := func(span query.Span) int {
		start, _ := locator.Span(span.Start)
		return max(start-a.marks[stored.Document].Start, a.marks[stored.Document].Start-start)
	}
	return []query.Span{slices.MinFunc(spans, func(x, y query.Span) int { return distance(x) - distance(y) })}
}

func (a *attested) newUse(d *Document, position int, span query.Span, s sentence, locator *tokenise.Locator) *Use {
	u := &Use{Document: d, EntryUse: store.EntryUse{DocumentID: d.ID, Position: position, TokenStart: span.Start, TokenEnd: span.End}}
	if a.marks != nil {
		u.Start, u.End = a.marks[d.ID].Start, a.marks[d.ID].End
	} else {
		u.Start, u.End = locator.Span(span.Start)
		_, last := locator.Span(span.End - 1)
		u.End = max(u.End, last)
	}
	u.quoteFrom(s)
	u.ID = judged.DrawnID(a.word, d.ID, position, span.Start, u.Passage.Text)
	return u
}
