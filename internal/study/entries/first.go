package entries

import (
	"cmp"
	"iter"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/store"
)

const (
	// mostDoubtful is how many doubtful uses are offered before a first use, and leastDoubtful the probability that they need.
	mostDoubtful, leastDoubtful = 5, 0.05
)

// dated returns the uses that have a date, in order of time.
func (e *Entry) dated() []*Use {
	end := slices.IndexFunc(e.Uses, func(u *Use) bool { return !u.Document.Date.Known })
	if end < 0 {
		return e.Uses
	}
	return e.Uses[:end]
}

func reversed(uses []*Use) []*Use {
	uses = slices.Clone(uses)
	slices.Reverse(uses)
	return uses
}

// ProbabilityOf returns the probability that the use has a sense. A person's label makes that 1, a part, or 0.
func (u *Use) ProbabilityOf(s store.EntrySense) float64 {
	switch {
	case slices.Contains(u.Labels, s.Sense):
		return 1 / float64(len(u.Labels))
	case u.Labels != nil || s.Position > len(u.Probabilities):
		return 0
	}
	return float64(u.Probabilities[s.Position-1])
}

// surest returns the first of some uses that surely has a sense: by a person's label, or by a high probability.
// If none is sure it returns the first that counts for the sense, and failing that nil.
func (e *Entry) surest(s store.EntrySense, uses []*Use) *Use {
	var counted *Use
	for _, u := range uses {
		if slices.Contains(u.Labels, s.Sense) || !u.IsJudged && u.ProbabilityOf(s) >= senses.Sure {
			return u
		}
		if counted == nil && u.Sense == s.Sense && !u.IsDoubtful {
			counted = u
		}
	}
	return counted
}

// Attestation is the first or the last use of a sense.
type Attestation struct {
	// Use is nil if the sense has no dated use.
	Use *Use
	// Doubtful has the likeliest few of the unjudged uses beyond it, in order of time. A lexicographer should look at them.
	Doubtful []*Use
	// IsCertain says that every use beyond it has been read. If not, it is only the first or the last of a sample.
	IsCertain bool
}

// First returns the first sure use of a sense.
func (e *Entry) First(s store.EntrySense) Attestation {
	a := e.attestation(s, e.dated())
	a.IsCertain = a.Use != nil && !e.IsStale && (e.ReadUntil == nil || a.Use.Document.Date.Year < *e.ReadUntil)
	return a
}

// Last returns the last sure use of a sense.
func (e *Entry) Last(s store.EntrySense) Attestation {
	a := e.attestation(s, reversed(e.dated()))
	a.IsCertain = a.Use != nil && !e.IsStale && (e.ReadFrom == nil || a.Use.Document.Date.Year > *e.ReadFrom)
	slices.Reverse(a.Doubtful)
	return a
}

// attestation returns the first sure one of some uses, and the doubtful ones before it in their order.
func (e *Entry) attestation(s store.EntrySense, uses []*Use) Attestation {
	a := Attestation{Use: e.surest(s, uses)}
	if a.Use == nil {
		return a
	}
	before := slices.DeleteFunc(slices.Clone(uses[:slices.Index(uses, a.Use)]), func(u *Use) bool {
		return u.IsJudged || u.ProbabilityOf(s) < leastDoubtful
	})
	likeliest := slices.SortedStableFunc(slices.Values(before), func(x, y *Use) int { return cmp.Compare(y.ProbabilityOf(s), x.ProbabilityOf(s)) })
	likeliest = likeliest[:min(len(likeliest), mostDoubtful)]
	a.Doubtful = slices.DeleteFunc(before, func(u *Use) bool { return !slices.Contains(likeliest, u) })
	return a
}

// beyondAttested returns the chance 1 for the documents up to some sense's first use, and from some sense's last. It takes them
// from both ends of time, until they have about so many unread uses, and also returns how many all have. Documents that the sample
// happened to read whole are among them, since their uses would else go on standing for others that are now read too.
func (a *attested) beyondAttested(e *Entry, most int) (next chances, unread int) {
	var until, from *int
	for _, s := range e.Listed() {
		if first := yearOf(e.surest(s, e.dated())); first != nil && (until == nil || *first > *until) {
			until = first
		}
		if last := yearOf(e.surest(s, reversed(e.dated()))); last != nil && (from == nil || *last < *from) {
			from = last
		}
	}
	left := a.unreadByDocument(e)
	next = chances{}
	isCounted := map[int64]bool{}
	take := func(documents iter.Seq2[int, *Document], isBeyond func(year int) bool) {
		taken := 0
		for _, d := range documents {
			if !d.Date.Known || !isBeyond(d.Date.Year) {
				continue
			}
			if taken < most/2 {
				next[d.ID] = 1
				taken += left[d.ID]
			}
			if !isCounted[d.ID] {
				unread += left[d.ID]
			}
			isCounted[d.ID] = true
		}
	}
	take(slices.All(a.documents), func(year int) bool { return until != nil && year <= *until })
	take(slices.Backward(a.documents), func(year int) bool { return from != nil && year >= *from })
	return next, unread
}

func (a *attested) unreadByDocument(e *Entry) map[int64]int {
	left := map[int64]int{}
	for id, uses := range a.uses {
		left[id] = uses
	}
	for _, u := range e.Uses {
		left[u.DocumentID]--
	}
	return left
}

// recordReach sets how far from each end of time the entry has read every use.
func (a *attested) recordReach(e *Entry) {
	left := a.unreadByDocument(e)
	e.ReadUntil, e.ReadFrom = nil, nil
	for _, d := range a.documents {
		if d.Date.Known && left[d.ID] > 0 {
			e.ReadUntil = cmp.Or(e.ReadUntil, &d.Date.Year)
			e.ReadFrom = &d.Date.Year
		}
	}
}
