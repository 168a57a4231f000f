package metadata

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/date"
)

// Kind says what happened on a date.
type Kind string

// The kinds. The first four are the text's own dates. Born and Died are the author's, and serve only to doubt the others.
const (
	Stated      Kind = "stated" // the date of the text, with no more said
	Written     Kind = "written"
	Performed   Kind = "performed"
	Printed     Kind = "printed" // for the first time
	Edition     Kind = "edition" // from which the file was made
	Downloaded  Kind = "downloaded"
	AccountMade Kind = "account"
	Born        Kind = "born"
	Died        Kind = "died"
)

// IsOwn reports whether a date of this kind can be the text's own.
func (k Kind) IsOwn() bool { return k == Stated || k == Written || k == Performed || k == Printed }

// Kinds are those that a user asks for, the most wanted first.
type Kinds []Kind

// Choosable are the kinds that can date a text.
var Choosable = Kinds{Stated, Written, Performed, Printed, Edition, Downloaded, AccountMade}

func (k *Kinds) String() string {
	var names []string
	for _, kind := range *k {
		names = append(names, string(kind))
	}
	return strings.Join(names, ",")
}

// Set adds the kinds in a list with commas. It takes the usual names of their columns too, such as premiere.
func (k *Kinds) Set(text string) error {
	for name := range strings.SplitSeq(strings.ToLower(text), ",") {
		kind := cmp.Or(KindOf(name), Kind(strings.TrimSpace(name)))
		if !slices.Contains(Choosable, kind) {
			return fmt.Errorf("choose from %s", Choosable.String())
		}
		*k = append(*k, kind)
	}
	return nil
}

// Candidate is one of the dates that a file gives.
type Candidate struct {
	Kind Kind
	Date date.Date
	From string // the part of the file that gives it, as in "the header's first edition"
	// Until is the last year of a span that begins with Date, and else 0.
	Until int
	// Doubted says that something in the file, other than the author's life, shows the text to be older.
	Doubted bool
}

func (c Candidate) lastYear() int { return cmp.Or(c.Until, c.Date.Year) }

// These are in years.
const (
	// soonAfter is how long after its writing, or its author's death, a text may come out and still be dated by that.
	soonAfter = 10
	// farApart is the distance between two dates of a text from which it matters which is taken.
	farApart = 30
	// longestLife stands in for an author's death where only the birth is known.
	longestLife = 90
)

// Choose dates a document by one of its candidates, and returns the index of that one, or -1. It is the rule for every format:
//
//   - The kinds that the user asked for decide, in their order.
//   - Else the date is the stated one, else the first performance or printing, else the writing.
//     Another of these wins if it lies over ten years earlier.
//   - Else it is the edition's, unless the author's life or the file speaks against that.
//
// The day of a download or of an account dates nothing unless it is asked for. Of equal candidates the first wins.
func (o *DateOptions) Choose(facts *Facts, candidates ...Candidate) int {
	facts.Date, facts.Kind, facts.Doubt, facts.From, facts.Rival = date.Date{}, "", "", "", 0
	var at int
	if len(o.Kinds) > 0 {
		at = chooseKind(candidates, o.Kinds)
		o.kindMet = o.kindMet || at >= 0
	} else {
		at = chooseByRule(candidates)
	}
	if at < 0 {
		if refused := chooseKind(candidates, Choosable); refused >= 0 {
			facts.Doubt, facts.Kind, facts.Rival = NotItsOwn, candidates[refused].Kind, candidates[refused].Date.Year
		}
		return at
	}
	chosen := candidates[at]
	facts.Date, facts.From = chosen.Date, chosen.From
	if chosen.Until != 0 {
		facts.Doubt = SpanOfYears
	}
	if len(o.Kinds) == 0 {
		facts.Rival = rivalOf(chosen, candidates)
		if chosen.Kind == Edition {
			facts.Kind = Edition
		}
	}
	return at
}

// chooseKind returns the index of the first candidate of the first of some kinds that has one, or -1.
func chooseKind(candidates []Candidate, kinds Kinds) int {
	for _, kind := range kinds {
		if at := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Kind == kind && c.Date.Known }); at >= 0 {
			return at
		}
	}
	return -1
}

func chooseByRule(candidates []Candidate) int {
	rank := func(c Candidate) int { return slices.Index(Choosable, c.Kind) }
	isPublic := func(c Candidate) bool { return c.Kind == Performed || c.Kind == Printed }
	best, earliest := -1, -1
	for at, c := range candidates {
		if !c.Date.Known || !c.Kind.IsOwn() && c.Kind != Edition || isRefuted(c, candidates) {
			continue
		}
		if c.Kind.IsOwn() && (earliest < 0 || c.lastYear() < candidates[earliest].lastYear()) {
			earliest = at
		}
		if best < 0 {
			best = at
			continue
		}
		switch other := candidates[best]; {
		case isPublic(c) && isPublic(other):
			if c.Date.Year < other.Date.Year {
				best = at
			}
		case isPublic(c) && other.Kind == Written:
			best = at
		case c.Kind == Written && isPublic(other):
		case rank(c) < rank(other):
			best = at
		}
	}
	if earliest >= 0 && candidates[earliest].lastYear() < candidates[best].Date.Year-soonAfter {
		return earliest
	}
	return best
}

// isRefuted reports whether a date cannot be the text's: it lies too long after the author's death, or is that of a
// writing after the text was printed, as the making of its electronic copy is.
func isRefuted(c Candidate, all []Candidate) bool {
	if c.Doubted || c.Kind == Stated {
		return c.Doubted
	}
	slack := soonAfter
	if c.Kind == Performed || c.Kind == Printed {
		slack = farApart
	}
	if death, known := latestDeath(all); known && c.Date.Year > death+slack {
		return true
	}
	return c.Kind == Written && slices.ContainsFunc(all, func(other Candidate) bool {
		return (other.Kind == Printed || other.Kind == Edition) && other.Date.Known && other.lastYear() < c.Date.Year
	})
}

// latestDeath returns the year by which all authors whose life is known were dead.
func latestDeath(candidates []Candidate) (year int, known bool) {
	years := map[Kind][]int{}
	for _, c := range candidates {
		if c.Date.Known && (c.Kind == Born || c.Kind == Died) {
			years[c.Kind] = append(years[c.Kind], c.lastYear())
		}
	}
	deaths := years[Died]
	if len(years[Born]) > len(deaths) {
		deaths = append(deaths, slices.Max(years[Born])+longestLife)
	}
	if deaths == nil {
		return 0, false
	}
	return slices.Max(deaths), true
}

// rivalOf returns the year of another of the text's own dates that is far from the chosen one, or that was stated and lost. Else it returns 0.
// That a text came out again, after it was performed or printed or in a later edition, is no reason for doubt.
func rivalOf(chosen Candidate, candidates []Candidate) int {
	wasPublic := slices.ContainsFunc(candidates, func(c Candidate) bool {
		return (c.Kind == Performed || c.Kind == Printed) && c.Date.Known && c.Date.Year <= chosen.Date.Year+farApart
	})
	for _, c := range candidates {
		if !c.Date.Known || !c.Kind.IsOwn() && c.Kind != Edition {
			continue
		}
		isOverruled := c.Kind == Stated && chosen.Kind != Stated
		isEarlier := c.lastYear() < chosen.Date.Year-farApart
		isLater := c.Date.Year > chosen.Date.Year+farApart && !wasPublic && (c.Kind != Edition || chosen.Kind == Edition)
		if isOverruled || isEarlier || isLater {
			return c.Date.Year
		}
	}
	return 0
}
