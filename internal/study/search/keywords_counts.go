package search

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"iter"
	"math"
	"math/bits"
	"strings"

	"lexshift/internal/analysis/keyness"
	"lexshift/internal/progress"
	"lexshift/store"
)

// wordUses is a word's or a phrase's uses in the units of the sides, and its years in the whole corpus.
type wordUses struct {
	counts              []keyness.Count
	total               int
	firstYear, lastYear *int
}

// counter finds the words or phrases that have minCount uses on the sides. To stay within its memory, it divides them into
// parts by their hashes, and counts one part at a time.
type counter struct {
	*sides
	db              *store.DB
	ngram, minCount int
	memory          int64
}

// each calls visit with every such word or phrase, in no order. The uses are valid only during the call.
func (c counter) each(ctx context.Context, report progress.Reporter, visit func(string, *wordUses)) error {
	// At worst each token has a count of its own, and every minCount tokens have an entry in a map.
	const bytesPerCount, bytesPerEntry, defaultMemory = 20, 60, 2e9
	needed := (c.tokens[0] + c.tokens[1]) * int64(bytesPerCount+bytesPerEntry/c.minCount)
	parts := int(1 + needed/(cmp.Or(c.memory, defaultMemory)/2))
	if c.ngram > 1 || c.isCut {
		return c.eachInText(ctx, parts, report, visit)
	}
	ids, units := make([]int64, len(c.documents)), make([]int64, len(c.documents))
	for i, d := range c.documents {
		ids[i], units[i] = d.ID, int64(c.unitOf(i, 0, 0))
	}
	query := fmt.Sprintf(`
		SELECT word, min(year), max(year), list(unit << 32 | count) FILTER (unit IS NOT NULL)
		FROM index_counts
		JOIN (FROM documents LEFT JOIN (SELECT %s AS doc_id, %s AS unit) USING (doc_id) WHERE corpus = $1) USING (doc_id)
		JOIN (FROM index_words WHERE hash(word) %% $2::UBIGINT = $3::UBIGINT) USING (word_id)
		GROUP BY word HAVING sum(count) FILTER (unit IS NOT NULL) >= $4`, store.Unnested(ids), store.Unnested(units))
	var word string
	var uses wordUses
	var packed []any
	for part := range parts {
		args := []any{c.corpus, parts, part, c.minCount}
		err := c.db.Each(ctx, query, args, []any{&word, &uses.firstYear, &uses.lastYear, &packed}, func() error {
			uses.counts = uses.counts[:0]
			for _, value := range packed {
				both := value.(int64)
				uses.counts = append(uses.counts, keyness.Count{Unit: int32(both >> 32), Uses: int32(both)})
			}
			visit(word, &uses)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// eachInText is each for what the index lacks: phrases, and the words of blocks. It reads the text twice for each part.
// The first reading only sifts out most of the rare phrases, which are the great majority.
func (c counter) eachInText(ctx context.Context, parts int, report progress.Reporter, visit func(string, *wordUses)) error {
	var corpus []store.Extent
	var document store.Extent
	var year *int
	years := map[int64]*int{}
	const query = "SELECT doc_id, tokens, year FROM documents WHERE corpus = ?"
	err := c.db.Each(ctx, query, []any{c.corpus}, []any{&document.ID, &document.Tokens, &year}, func() error {
		corpus = append(corpus, document)
		years[document.ID] = year
		return nil
	})
	if err != nil {
		return err
	}
	stage := report.Start("Counting", int64(3*parts))
	defer stage.End()
	seed := maphash.MakeSeed()
	for part := range parts {
		sieve := newSieve(seed, (c.tokens[0]+c.tokens[1])/int64(parts), part, parts)
		err := eachTokenized(ctx, c.db, c.documents, func(sentence tokenized) {
			for _, phrase := range eachNgram(sentence.tokens, c.ngram) {
				sieve.add(phrase)
			}
		})
		if err != nil {
			return err
		}
		stage.Advance(1)
		found := map[string]*wordUses{}
		err = eachTokenized(ctx, c.db, corpus, func(sentence tokenized) { c.collect(found, sentence, years[sentence.document], sieve) })
		if err != nil {
			return err
		}
		stage.Advance(1)
		for phrase, uses := range found {
			if uses.total >= c.minCount {
				visit(phrase, uses)
			}
		}
		stage.Advance(1)
	}
	return nil
}

// collect adds the phrases of a sentence that pass the sieve. Outside the sides it takes only their year.
func (c counter) collect(found map[string]*wordUses, sentence tokenized, year *int, sieve sieve) {
	document, isOnASide := c.places[sentence.document]
	unit := c.unitOf(document, sentence.position-1, 0)
	for token, phrase := range eachNgram(sentence.tokens, c.ngram) {
		if !sieve.mayHave(phrase, c.minCount) {
			continue
		}
		uses := found[phrase]
		if uses == nil {
			uses = new(wordUses)
			found[strings.Clone(phrase)] = uses
		}
		uses.addYear(year)
		if !isOnASide {
			continue
		}
		if c.isCut {
			unit = c.unitOf(document, sentence.position-1, token)
		}
		uses.addUse(unit)
	}
}

func (u *wordUses) addYear(year *int) {
	if year == nil {
		return
	}
	if u.firstYear == nil || *year < *u.firstYear {
		u.firstYear = year
	}
	if u.lastYear == nil || *year > *u.lastYear {
		u.lastYear = year
	}
}

func (u *wordUses) addUse(unit int32) {
	u.total++
	if last := len(u.counts) - 1; last >= 0 && u.counts[last].Unit == unit {
		u.counts[last].Uses++
	} else {
		u.counts = append(u.counts, keyness.Count{Unit: unit, Uses: 1})
	}
}

// sieve is a count-min sketch of one part of the phrases. It may count a phrase too often, but never too seldom.
type sieve struct {
	seed        maphash.Seed
	part, parts uint64
	// Each phrase has two counters in one block, which is one line of the processor's cache.
	blocks [][64]uint8
}

// newSieve makes room for so many tokens. All parts need the same seed, so that each phrase belongs to exactly one.
func newSieve(seed maphash.Seed, tokens int64, part, parts int) sieve {
	const tokensPerBlock = 32
	return sieve{seed, uint64(part), uint64(parts), make([][64]uint8, 1+tokens/tokensPerBlock)}
}

// counters returns a phrase's counters, which are nil if it belongs to another part.
func (s sieve) counters(phrase string) (first, second *uint8) {
	hash := maphash.String(s.seed, phrase)
	part, rest := bits.Mul64(hash, s.parts)
	if part != s.part {
		return nil, nil
	}
	block, _ := bits.Mul64(rest, uint64(len(s.blocks)))
	return &s.blocks[block][hash%32], &s.blocks[block][32+hash/32%32]
}

func (s sieve) add(phrase string) {
	first, second := s.counters(phrase)
	if first == nil || min(*first, *second) == math.MaxUint8 {
		return
	}
	count := min(*first, *second) + 1
	*first, *second = max(*first, count), max(*second, count)
}

// mayHave reports whether a phrase is of this part, and may have been added so many times.
func (s sieve) mayHave(phrase string, times int) bool {
	first, second := s.counters(phrase)
	return first != nil && int(min(*first, *second)) >= min(times, math.MaxUint8)
}

// tokenized is a sentence's tokens, with a space between each two.
type tokenized struct {
	document int64
	position int
	tokens   string
}

// eachTokenized calls visit with every sentence of some documents.
func eachTokenized(ctx context.Context, db *store.DB, documents []store.Extent, visit func(tokenized)) error {
	var row tokenized
	query := store.PagedQuery[tokenized]{
		SQL: "SELECT doc_id, position, tokens FROM sentences WHERE ", Row: &row, Targets: []any{&row.document, &row.position, &row.tokens},
	}
	return query.Read(ctx, db, append([]store.Extent{}, documents...), func(sentences []tokenized) bool {
		for _, sentence := range sentences {
			visit(sentence)
		}
		return true
	})
}

// eachNgram yields every run of n tokens, with the place of its first, from 0.
func eachNgram(tokens string, n int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		starts := make([]int, n) // of the last n tokens, as a ring
		seen, at := 0, 0
		for token := range strings.SplitSeq(tokens, " ") {
			starts[seen%n] = at
			seen++
			at += len(token) + 1
			if seen >= n && token != "" && !yield(seen-n, tokens[starts[seen%n]:at-1]) {
				return
			}
		}
	}
}
