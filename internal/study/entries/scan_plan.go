package entries

import (
	"cmp"
	"context"
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/input/tokenise"
	"lexshift/store"
)

const (
	// scanQuota is about how many uses of each word a scan reads in each period.
	scanQuota = 40
	// passageTokens is the most tokens of a passage. A longer sentence is cut into equal parts, so that one pass serves all the words of each.
	passageTokens = 50
)

// passage is a sentence, or a part of a long one.
type passage struct {
	document   int64
	position   int32
	start, end int32  // in tokens
	slots      []slot // the uses in it that are read
}

// slot is a use in a passage.
type slot struct{ word, token int32 }

// scanPlan is the uses that a scan reads.
type scanPlan struct {
	words []string
	// passages has those that are read, in the order of the text.
	passages []passage
	uses     int
}

// vocabulary is the words that a scan reads, with their counts by period.
type vocabulary struct {
	words  []string
	ids    map[string]int32 // by token
	counts [][]int64        // by period and word
}

// readVocabulary returns the words of one token, with a letter, that some pair of a run ranks.
func readVocabulary(ctx context.Context, db *store.DB, run string) (v vocabulary, err error) {
	v.words, err = db.Strings(ctx, "SELECT DISTINCT word FROM changes WHERE run = ? AND rank IS NOT NULL AND NOT contains(word, ' ') ORDER BY word", run)
	if err != nil {
		return v, err
	}
	v.words = slices.DeleteFunc(v.words, func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
	forms, err := db.WordForms(ctx, run)
	if err != nil {
		return v, err
	}
	formsOf := forms.Inverse()
	v.ids = map[string]int32{}
	for id, word := range v.words {
		for _, form := range formsOf(word) {
			v.ids[form] = int32(id)
		}
	}
	periods, err := db.PeriodNames(ctx, run)
	if err != nil {
		return v, err
	}
	for range periods {
		v.counts = append(v.counts, make([]int64, len(v.words)))
	}
	var period, word string
	var count int64
	err = db.Each(ctx, "SELECT period, word, count FROM vocabulary WHERE run = ? AND count > 0", []any{run}, []any{&period, &word, &count}, func() error {
		if id, isRead := slices.BinarySearch(v.words, word); isRead {
			v.counts[slices.Index(periods, period)][id] = count
		}
		return nil
	})
	return v, err
}

// planScan chooses the passages that give every word of a run's vocabulary its uses in every period.
func planScan(ctx context.Context, db *store.DB, run string) (plan scanPlan, err error) {
	v, err := readVocabulary(ctx, db, run)
	if err != nil {
		return plan, err
	}
	documents := make([][]store.Extent, len(v.counts))
	err = eachRunDocument(ctx, db, run, "", func(d store.RunDocument) {
		documents[d.Period] = append(documents[d.Period], store.Extent{ID: d.ID, Tokens: d.Tokens})
	})
	if err != nil {
		return plan, err
	}
	plan.words = v.words
	for period, counts := range v.counts {
		slices.SortFunc(documents[period], func(a, b store.Extent) int { return cmp.Compare(a.ID, b.ID) })
		sampled, err := v.sample(ctx, db, documents[period], counts)
		if err != nil {
			return plan, err
		}
		plan.passages = append(plan.passages, sampled...)
	}
	slices.SortFunc(plan.passages, func(a, b passage) int {
		return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(a.position, b.position), cmp.Compare(a.start, b.start))
	})
	for _, p := range plan.passages {
		plan.uses += len(p.slots)
	}
	return plan, nil
}

// sample returns the passages of some documents that hold a random sample of each word's uses. A repeated passage counts once.
//
// Each passage draws one lot, and a word takes those whose lot is below its quota over its count. So the samples overlap as far
// as random ones can, and one pass over a passage serves all the words that take it. To let a word take whatever is read for
// rarer ones would save more, but would miss the short and plain sentences in which a new sense often stands.
func (v vocabulary) sample(ctx context.Context, db *store.DB, documents []store.Extent, counts []int64) (found []passage, err error) {
	var s store.Sentence
	query := store.PagedQuery[store.Sentence]{
		SQL: "SELECT doc_id, position, tokens FROM sentences WHERE ", Order: " ORDER BY doc_id, position",
		Row: &s, Targets: []any{&s.Document, &s.Position, &s.Tokens},
	}
	seen := map[uint64]bool{}
	err = query.Read(ctx, db, documents, func(page []store.Sentence) bool {
		for _, s := range page {
			tokens := strings.Split(s.Tokens, " ")
			parts := (len(tokens) + passageTokens - 1) / passageTokens
			for part := range parts {
				p := passage{document: s.Document, position: int32(s.Position)}
				p.start, p.end = int32(part*len(tokens)/parts), int32((part+1)*len(tokens)/parts)
				hash := hashOf(tokens[p.start:p.end])
				lot := float64(hash>>11) / (1 << 53)
				if v.fill(&p, tokens, counts, lot); p.slots != nil && !seen[hash] {
					seen[hash] = true
					found = append(found, p)
				}
			}
		}
		return true
	})
	return found, err
}

// hashOf returns a hash of some tokens whose high bits are as even as its low ones.
func hashOf(tokens []string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Join(tokens, " "))) // which never fails
	const goldenRatio = 0x9e3779b97f4a7c15
	return (hash.Sum64() ^ hash.Sum64()>>32) * goldenRatio
}

// fill gives a passage that drew a lot a slot for each word that takes it, from its sentence's tokens.
func (v vocabulary) fill(p *passage, tokens []string, counts []int64, lot float64) {
	for token := p.start; token < p.end; token++ {
		id, isRead := v.ids[tokens[token]]
		if isRead && lot*float64(counts[id]) < scanQuota && !slices.ContainsFunc(p.slots, func(s slot) bool { return s.word == id }) {
			p.slots = append(p.slots, slot{id, token})
		}
	}
}

// usesOf returns the quoted uses of some passages, in their order.
func (c *Corpus) usesOf(ctx context.Context, db *store.DB, passages []passage) (uses []*Use, err error) {
	keys := make([]int64, len(passages))
	for i, p := range passages {
		keys[i] = sentenceKey(p.document, int(p.position))
	}
	tokeniser := tokenise.New(c.Rules)
	next := 0
	err = eachSentenceAt(ctx, db, keys, func(key int64, stored store.Sentence) {
		s := splitSentence(stored)
		locator := tokeniser.Locator(stored.Text, s.tokens)
		for ; next < len(passages) && keys[next] == key; next++ {
			uses = append(uses, passages[next].uses(s, locator)...)
		}
	})
	if err == nil && next < len(passages) {
		err = store.ErrCorpusChanged
	}
	return uses, err
}

// uses returns a use for each slot. All have the same text, which is that of the passage.
func (p passage) uses(s sentence, locator tokenise.Locator) (uses []*Use) {
	from, to := 0, len(s.text)
	if p.start > 0 {
		from, _ = locator.Span(int(p.start))
	}
	if int(p.end) < len(s.tokens) {
		next, _ := locator.Span(int(p.end))
		to = max(next, from)
	}
	spans := make([][2]int, len(p.slots))
	for i, slot := range p.slots {
		spans[i][0], spans[i][1] = locator.Span(int(slot.token))
		if spans[i][1] > 0 { // under lemmas, the words may be found out of their order
			from, to = min(from, spans[i][0]), max(to, spans[i][1])
		}
	}
	part := sentence{tokens: s.tokens, text: s.text[from:to]}
	for i, slot := range p.slots {
		u := &Use{EntryUse: store.EntryUse{TokenStart: int(slot.token), TokenEnd: int(slot.token) + 1}}
		u.Start, u.End = max(spans[i][0]-from, 0), max(spans[i][1]-from, 0)
		u.quoteFrom(part)
		uses = append(uses, u)
	}
	return uses
}
