package entries

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// Corrections are what a person changes in an entry. A sense is given by its number or its name.
// Splits come first, then merges, and then names.
type Corrections struct {
	Split []string `json:"split,omitempty"`
	// Merge has lists of senses, each of which becomes one under the number of its first.
	Merge [][]string `json:"merge,omitempty"`
	// Names has pairs of a sense and its new name.
	Names [][2]string `json:"names,omitempty"`
}

// IsEmpty reports whether there is nothing to change.
func (c Corrections) IsEmpty() bool { return len(c.Split)+len(c.Merge)+len(c.Names) == 0 }

// Correct changes an entry and classifies its uses again, all of it or nothing. It needs no model.
func (c *Corpus) Correct(ctx context.Context, db *store.DB, word string, changes Corrections, report progress.Reporter) error {
	return c.revise(ctx, db, word, report, func(e *Entry, l labelling) error {
		if changes.Split != nil || changes.Merge != nil {
			e.forgetReplaced()
		}
		for _, typed := range changes.Split {
			if err := e.split(typed, l, report); err != nil {
				return err
			}
		}
		for _, typed := range changes.Merge {
			if err := e.merge(typed); err != nil {
				return err
			}
		}
		for _, pair := range changes.Names {
			if err := e.name(pair[0], pair[1]); err != nil {
				return err
			}
		}
		return nil
	})
}

// Relearn classifies the uses of some words' entries again, after people's labels have changed, and returns the words that have one.
// For nil it takes all the entries that labels have had a part in. The caller's Transaction holds it together with that change.
func Relearn(ctx context.Context, db *store.DB, corpus string, words []string, report progress.Reporter) (relearnt []string, err error) {
	condition, args := "word IN (SELECT word FROM entry_uses WHERE corpus = $1 AND judged)", []any{corpus}
	if words != nil {
		condition = store.WordAmong(words)
	}
	if relearnt, err = db.Strings(ctx, "SELECT word FROM entries WHERE corpus = $1 AND "+condition+" ORDER BY word", args...); relearnt == nil {
		return nil, err
	}
	c, err := Open(ctx, db, corpus)
	if err != nil {
		return nil, err
	}
	for _, word := range relearnt {
		if err := c.revise(ctx, db, word, report, changeNothing); err != nil {
			return nil, err
		}
	}
	return relearnt, nil
}

// changeNothing has revise only classify the uses again.
func changeNothing(*Entry, labelling) error { return nil }

// revise lets change alter a stored entry, and stores that with all that follows.
func (c *Corpus) revise(ctx context.Context, db *store.DB, word string, report progress.Reporter, change func(*Entry, labelling) error) error {
	e, err := c.readWhole(ctx, db, word)
	if err != nil {
		return err
	} else if e == nil {
		return fmt.Errorf("%s has no entry yet; make one with lexshift senses", word)
	}
	l, err := c.readLabelling(ctx, db, word)
	if err != nil {
		return err
	}
	words, err := c.readLexicon(ctx, db, lexiconOf(e.Model, e.Revision))
	if err != nil {
		return err
	}
	if err := quote(ctx, db, e.Uses); err != nil {
		return err
	}
	before := e.Listed()
	if err := change(e, l); err != nil {
		return err
	}
	unmatched, err := e.classify(l)
	if err != nil {
		return err
	}
	e.describe(words)
	if unmatched > 0 {
		report.Note("The entry of %s has not read %s with a label; lexshift senses reads any that the corpus still has.", word, say.Count(unmatched, "use"))
	}
	reportSenses(word, before, e.Listed(), report)
	for _, move := range movesBetween(before, e.Listed()) {
		report.Note("The first use of the sense %s of %s has moved %s.", move.Sense, word, move.Years())
	}
	return e.saveWithRuns(ctx, db)
}

// reportSenses says which senses an entry has gained or lost, so that a mistyped label shows.
func reportSenses(word string, before, after []store.EntrySense, report progress.Reporter) {
	lacking := func(some, others []store.EntrySense) (keys []string) {
		for _, s := range some {
			if !slices.ContainsFunc(others, func(other store.EntrySense) bool { return other.Sense == s.Sense }) {
				keys = append(keys, s.Sense)
			}
		}
		return keys
	}
	var parts []string
	if added := lacking(after, before); added != nil {
		parts = append(parts, "now has "+say.Some(added))
	}
	if gone := lacking(before, after); gone != nil {
		parts = append(parts, "no longer has "+say.Some(gone))
	}
	if parts != nil {
		report.Note("The entry of %s %s among its senses.", word, strings.Join(parts, ", and "))
	}
}

// forgetReplaced takes the seeds from the senses that have given way to people's, so that a split or a merge does not bring those back.
func (e *Entry) forgetReplaced() {
	listed := e.Listed()
	for at, s := range e.Senses {
		if !slices.ContainsFunc(listed, func(other store.EntrySense) bool { return other.Sense == s.Sense }) {
			e.Senses[at].Seeds = nil
		}
	}
}

// split divides a sense in the two that lie furthest apart. The larger keeps the number.
func (e *Entry) split(typed string, l labelling, report progress.Reporter) error {
	s, err := e.Find(typed)
	if err != nil {
		return err
	}
	members := e.toInduce(e.ordinary(e.members(s.Sense)))
	var halves [2][]*Use
	if len(members) >= 2*senses.FewestUnits {
		for row, half := range e.measured(members).Halve() {
			halves[half] = append(halves[half], members[row])
		}
	}
	if halves[1] == nil {
		return fmt.Errorf("%s of %s has too few different uses to be split by the model; label some with a new name instead", describe(s), e.Word)
	}
	e.Senses[s.Position-1].Seeds = nil
	e.seed(s.Position-1, halves[0])
	at := e.add(store.EntrySense{Aliases: []string{}}, l.labels)
	e.seed(at, halves[1])
	e.splits = append(e.splits, Split{Sense: s.Sense, Off: e.Senses[at].Sense})
	if _, err := e.classify(l); err != nil {
		return err
	}
	if len(e.members(e.Senses[at].Sense)) == 0 {
		return fmt.Errorf("no part of %s of %s stands apart, given the model and any labels; label some of its uses with a new name instead", describe(s), e.Word)
	}
	report.Note("Split the sense %s off %s. If that is not the split you meant, merge them again and label some uses.", e.Senses[at].Sense, s.Sense)
	return nil
}

func (e *Entry) merge(typed []string) error {
	var places []int
	for _, one := range typed {
		s, err := e.Find(one)
		if err != nil {
			return err
		}
		if !slices.Contains(places, s.Position-1) {
			places = append(places, s.Position-1)
		}
	}
	if len(places) < 2 {
		return fmt.Errorf("a merge needs two different senses of %s, and %s names one", e.Word, strings.Join(typed, ","))
	}
	// A name or a phrase has no uses but those of its pattern, so the others go into the first true sense.
	first := max(slices.IndexFunc(places, func(at int) bool { return e.Senses[at].Kind == senses.Sense }), 0)
	into := &e.Senses[places[first]]
	for _, at := range slices.Delete(places, first, first+1) {
		from := &e.Senses[at]
		into.Seeds = append(into.Seeds, from.Seeds...)
		if into.NamedBy == ByModel && from.NamedBy != ByModel {
			into.Name, into.NamedBy, into.Definition = from.Name, from.NamedBy, from.Definition
		}
		from.Seeds, from.MergedInto = nil, into.Sense
	}
	return nil
}

func (e *Entry) name(typed, name string) error {
	s, err := e.Find(typed)
	if err != nil {
		return err
	}
	return e.rename(s.Position-1, name, ByPerson)
}

// rename gives the sense at a place a name, which labels can then use.
func (e *Entry) rename(at int, name, by string) error {
	name = strings.Join(strings.Fields(name), " ")
	alias := judgments.Name(name)
	if other := e.place(alias); other >= 0 && other != at {
		const format = "%q already stands for the sense %s of %s; choose another name, or merge the two"
		return fmt.Errorf(format, name, e.Senses[other].Sense, e.Word)
	}
	if isNumber(name) || len(judged.Parts(name)) > 1 {
		return fmt.Errorf("%q cannot name a sense, since a label would read it as a number or as two senses; give some words", name)
	}
	s := &e.Senses[at]
	s.Name, s.NamedBy = name, by
	if !slices.Contains(s.Aliases, alias) {
		s.Aliases = append(s.Aliases, alias)
	}
	return nil
}
