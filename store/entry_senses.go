package store

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/judgments"
	"lexshift/internal/say"
)

// Label returns the sense's number with its name, as in "2: railway". A sense that a label brought in has only its name.
func (s EntrySense) Label() string {
	if judgments.Name(s.Name) == s.Sense {
		return s.Name
	}
	return s.Sense + ": " + s.Name
}

// IsCorrected reports whether people have named, merged, split off or defined the sense.
// One that only has the name of its label does not count, since the label brings it back.
func (s EntrySense) IsCorrected() bool {
	return s.Aliases != nil || s.MergedInto != "" || s.Definition != ""
}

// CountsFor reports whether a use counts for a sense: it is not doubtful, and has the sense as its own or among its labels.
func (u EntryUse) CountsFor(sense string) bool {
	return !u.IsDoubtful && (u.Sense == sense || slices.Contains(u.Labels, sense))
}

// Listed returns the senses that have uses or a definition, and after them the phrases and names.
func (e WholeEntry) Listed() []EntrySense {
	hasUses := map[string]bool{}
	for _, u := range e.Uses {
		hasUses[u.Sense] = true
		for _, sense := range u.Labels {
			hasUses[sense] = true
		}
	}
	var listed []EntrySense
	for _, kind := range []string{senses.Sense, senses.Phrase, senses.Name} {
		for _, s := range e.Senses {
			if s.Kind == kind && s.MergedInto == "" && (hasUses[s.Sense] || s.Definition != "") {
				listed = append(listed, s)
			}
		}
	}
	return listed
}

// UnknownSense is the error for a sense that an entry lacks.
type UnknownSense struct {
	Word, Typed string
	Senses      []string // that it has, each with its name
}

func (u UnknownSense) Error() string {
	return fmt.Sprintf("%s has no sense %q; it has %s", u.Word, u.Typed, say.First(12, u.Senses))
}

// FindSense returns that of a word's listed senses which has a typed number, name or Label, or the one that such a sense was
// merged into. all has every sense that the entry ever had. The error is an UnknownSense.
func FindSense(word string, all, listed []EntrySense, typed string) (EntrySense, error) {
	at := PlaceOfSense(all, typed)
	name := judgments.Name(typed)
	unknown := UnknownSense{Word: word, Typed: typed}
	for _, s := range listed {
		if at == s.Position-1 || at < 0 && (name == judgments.Name(s.Name) || name == judgments.Name(s.Label())) {
			return s, nil
		}
		unknown.Senses = append(unknown.Senses, fmt.Sprintf("%s (%s)", s.Sense, s.Name))
	}
	return EntrySense{}, unknown
}

// PlaceOfSense returns where all of an entry's senses have the one that a use's label means, after any merges, or -1.
// The model's names are no labels, since they change with the uses.
func PlaceOfSense(all []EntrySense, label string) int {
	label = judgments.Name(label)
	at := slices.IndexFunc(all, func(s EntrySense) bool { return s.Sense == label || slices.Contains(s.Aliases, label) })
	if at >= 0 && all[at].MergedInto != "" {
		return PlaceOfSense(all, all[at].MergedInto)
	}
	return at
}

// HasEntries reports whether any word of a corpus has an entry.
func (db *DB) HasEntries(ctx context.Context, corpus string) (has bool, err error) {
	err = db.row(ctx, "SELECT EXISTS (FROM entries WHERE corpus = ?)", corpus).Scan(&has)
	return has, err
}
