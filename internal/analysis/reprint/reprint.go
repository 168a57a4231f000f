// Package reprint finds the sentences that repeat an earlier one of their period, exactly or with small slips.
//
// It reads the text once. A table of fixed size remembers, for each run of four words, the sentence that had it first.
// A sentence is a reprint if the runs that it shares with one earlier passage cover most of its words.
package reprint

import (
	"context"
	"math/bits"
	"slices"
	"unsafe"

	"lexshift/internal/analysis"
	"lexshift/internal/encoded"
	"lexshift/internal/parallel"
)

const (
	// gram is the length of the runs of words that are compared.
	gram = 4
	// shortest is the fewest words that two sentences must share. Fewer can agree by chance.
	shortest = 8
	// leastCover is the share of a sentence's words that must lie in shared runs. A slip in every tenth word leaves about .8.
	leastCover = 0.65
	// A sentence that is too short to judge by itself is a reprint if it was seen before and stands beside a reprint, or has been seen so often.
	shortRepeats = 5
	// The table has twice as many slots as the period has tokens, within these powers of two. At 8 bytes a slot, that is 128 MB at most.
	// In a longer period new runs take the slots of old ones, so that a passage is known as long as it returns every 8 million tokens or so.
	leastBits, mostBits = 16, 24
)

// Find returns the reprints of a run, in the order of its text.
func Find(ctx context.Context, run *analysis.Run, threads int) (analysis.Reprints, error) {
	byPeriod := make([]analysis.Reprints, len(run.Periods))
	err := parallel.Each(ctx, len(run.Periods), threads, func() func(context.Context, int) error {
		var f finder
		return func(ctx context.Context, period int) (err error) {
			byPeriod[period], err = f.search(ctx, run.Text, run.Periods[period].Documents)
			return err
		}
	})
	return analysis.JoinReprints(byPeriod), err
}

// TableBytes returns the memory that the search of a period of so many tokens holds.
func TableBytes(tokens int64) int64 { return int64(slotsFor(tokens)) * int64(unsafe.Sizeof(slot{})) }

func slotsFor(tokens int64) int {
	return 1 << min(max(bits.Len64(uint64(tokens))+1, leastBits), mostBits)
}

// slot remembers one run of words. Sentences are numbered through the period from 1, so the owner 0 is none.
type slot struct {
	check uint16 // further bits of the hash, which tell this run from others that fall on the slot
	seen  uint16 // for a short sentence, how often it has been repeated
	owner int32
}

// finder searches one period at a time, and keeps its memory between periods.
type finder struct {
	table  []slot
	reader encoded.Reader
	hashes []uint64
	owners []int32 // of each run in the sentence at hand
	sorted []int32
}

// verdict is what is known of a sentence. One with an original that is not sure depends on its neighbours.
type verdict struct {
	original int32
	sure     bool
	tokens   int
}

// search returns the reprints among some documents.
func (f *finder) search(ctx context.Context, text encoded.Text, documents []int) (reprints analysis.Reprints, err error) {
	size := slotsFor(text.Of(documents).Tokens())
	f.table = slices.Grow(f.table[:0], size)[:size]
	clear(f.table)
	firsts := make([]int32, 0, len(documents)) // the number of each document's first sentence
	placeOf := func(number int32) analysis.Place {
		after, _ := slices.BinarySearch(firsts, number+1)
		return analysis.Place{Document: documents[after-1], Sentence: int(number - firsts[after-1])}
	}
	next := int32(1)
	var verdicts []verdict
	var found []analysis.Reprint // in the document at hand
	for _, document := range documents {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		firsts, verdicts, found = append(firsts, next), verdicts[:0], found[:0]
		if err := f.reader.Each(text.Documents[document], func(sentence []int32) {
			verdicts = append(verdicts, f.judge(sentence, next))
			next++
		}); err != nil {
			return nil, err
		}
		spread(verdicts)
		for i, v := range verdicts {
			if v.sure {
				found = append(found, analysis.Reprint{Place: analysis.Place{Document: document, Sentence: i}, Original: placeOf(v.original), Tokens: v.tokens})
			}
		}
		reprints = reprints.WithDocument(found)
	}
	return reprints, nil
}

// spread makes sure of each doubtful reprint that stands beside a sure one, and so on along the document.
func spread(verdicts []verdict) {
	for i := 1; i < len(verdicts); i++ {
		verdicts[i].sure = verdicts[i].sure || verdicts[i].original != 0 && verdicts[i-1].sure
	}
	for i := len(verdicts) - 2; i >= 0; i-- {
		verdicts[i].sure = verdicts[i].sure || verdicts[i].original != 0 && verdicts[i+1].sure
	}
}

// judge compares a sentence with those before it, and enters its runs into the table.
func (f *finder) judge(sentence []int32, number int32) verdict {
	if len(sentence) == 0 { // the run has left it out
		return verdict{}
	}
	if len(sentence) < shortest {
		s, known := f.slotOf(hash(sentence))
		if !known {
			s.owner = number
			return verdict{}
		}
		s.seen = min(s.seen+1, shortRepeats)
		return verdict{s.owner, s.seen == shortRepeats, len(sentence)}
	}
	f.hashes, f.owners = f.hashes[:0], f.owners[:0]
	for at := range len(sentence) - gram + 1 {
		f.hashes = append(f.hashes, hash(sentence[at:at+gram]))
	}
	for _, h := range f.hashes { // apart from the hashing, so that the processor can wait for many slots at once
		s := f.table[h&uint64(len(f.table)-1)]
		if s.check != checkOf(h) {
			s.owner = 0
		}
		f.owners = append(f.owners, s.owner)
	}
	original := f.original(len(sentence))
	for _, h := range f.hashes {
		// A reprint hands its runs to the original, so that a reprint of a reprint is traced to it too.
		if s, known := f.slotOf(h); original != 0 {
			s.owner = original
		} else if !known {
			s.owner = number
		}
	}
	return verdict{original, original != 0, len(sentence)}
}

// slotOf returns the slot of a hash and whether it had that hash already. If not, it is emptied for it.
func (f *finder) slotOf(h uint64) (s *slot, known bool) {
	s = &f.table[h&uint64(len(f.table)-1)]
	if known = s.owner != 0 && s.check == checkOf(h); !known {
		*s = slot{check: checkOf(h)}
	}
	return s, known
}

// original returns the earlier sentence that the one at hand repeats, or 0. That is the owner of most of its runs, if those
// cover enough words. The runs of that sentence's neighbours count too, since a slip can move a full stop.
func (f *finder) original(words int) int32 {
	f.sorted = slices.DeleteFunc(append(f.sorted[:0], f.owners...), func(owner int32) bool { return owner == 0 })
	if float64(len(f.sorted)*gram) < leastCover*float64(words) {
		return 0
	}
	slices.Sort(f.sorted)
	best, most := int32(0), 0
	for from, to := 0, 0; from < len(f.sorted); from = to {
		for to < len(f.sorted) && f.sorted[to] == f.sorted[from] {
			to++
		}
		if to-from > most {
			best, most = f.sorted[from], to-from
		}
	}
	covered, end := 0, 0
	for at, owner := range f.owners {
		if owner != 0 && max(owner-best, best-owner) <= 1 {
			covered, end = covered+min(gram, at+gram-end), at+gram
		}
	}
	if covered < shortest || float64(covered) < leastCover*float64(words) {
		return 0
	}
	return best
}

func hash(words []int32) uint64 {
	h := uint64(len(words))
	for _, id := range words {
		h = (h ^ uint64(id)) * 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	return h
}

func checkOf(h uint64) uint16 { return uint16(h >> 48) }
