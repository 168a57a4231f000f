package entries

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/date"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// CanBeUndone reports whether Undo takes back an edit of this kind.
func (edit Edit) CanBeUndone() bool {
	return edit.Kind == EditCorrection || edit.Kind == EditDefinition
}

// NextToUndo returns the last edit of a history that can be undone, or nil. One from before the entry was made anew cannot.
func NextToUndo(history []Edit) *Edit {
	for _, edit := range slices.Backward(history) {
		if edit.IsAnew {
			break
		}
		if edit.CanBeUndone() {
			return &edit
		}
	}
	return nil
}

// Describe returns words such as `the merge of 2 and 4` for each of some edits that can be undone.
// A single labelled use is cited by a few words, and withYears also by its year.
func (e *Entry) Describe(ctx context.Context, db *store.DB, edits []Edit, withYears bool) ([]string, error) {
	ids := map[string]bool{}
	for _, edit := range edits {
		if len(edit.Labels) == 1 {
			ids[edit.Labels[0].ID] = true
		}
	}
	labelled := slices.DeleteFunc(slices.Clone(e.Uses), func(u *Use) bool { return !ids[u.ID] })
	if err := quote(ctx, db, labelled); err != nil {
		return nil, err
	}
	citations := map[string]string{}
	for _, u := range labelled {
		citations[u.ID] = "“" + u.fewWords() + "”"
		if withYears && u.Document.Date.Known {
			citations[u.ID] += " (" + date.InYear(u.Document.Date.Year).Spoken() + ")"
		}
	}
	described := make([]string, len(edits))
	for i, edit := range edits {
		described[i] = edit.summary(citations)
	}
	return described, nil
}

// summary describes an edit, given some uses' citations by their ids. A use without one, as of a text that is gone, has its id.
func (edit Edit) summary(citations map[string]string) string {
	cited := func(l LabelChange) string { return cmp.Or(citations[l.ID], l.ID) }
	var parts []string
	if edit.Defined != nil {
		parts = append(parts, "the definitions of "+say.Count(len(edit.Defined), "sense"))
	}
	for _, sense := range edit.Corrections.Split {
		parts = append(parts, "the split of "+sense)
	}
	for _, merged := range edit.Corrections.Merge {
		parts = append(parts, "the merge of "+strings.Join(merged, " and "))
	}
	for _, pair := range edit.Corrections.Names {
		parts = append(parts, fmt.Sprintf("the name %q for %s", pair[1], pair[0]))
	}
	switch {
	case len(edit.Labels) > 1:
		parts = append(parts, fmt.Sprintf("%s's changes to %s", edit.Annotator, say.Count(len(edit.Labels), "label")))
	case len(edit.Labels) == 1 && edit.Labels[0].Sense == "":
		parts = append(parts, fmt.Sprintf("the removal of %s's label of %s", edit.Annotator, cited(edit.Labels[0])))
	case len(edit.Labels) == 1:
		parts = append(parts, fmt.Sprintf("%s's label %q of %s", edit.Annotator, edit.Labels[0].Sense, cited(edit.Labels[0])))
	}
	return strings.Join(parts, ", and ")
}

// Undo takes back the last correction of a word's entry, and returns it. What was read or imported since then stays.
// If it had Labels, the caller must bring the summaries of the corpus's runs up to date in the same Transaction.
func (c *Corpus) Undo(ctx context.Context, db *store.DB, word string, report progress.Reporter) (*Edit, error) {
	history, err := storedEdits(ctx, db, c.Name, word)
	if err != nil {
		return nil, err
	}
	edit := NextToUndo(history)
	if edit == nil {
		return nil, fmt.Errorf("the entry of %s has no correction to undo", word)
	}
	return edit, db.Transaction(ctx, func() error {
		if err := c.restoreLabels(ctx, db, word, edit.Labels); err != nil {
			return err
		}
		if err := db.RemoveEntryEdit(ctx, c.Name, word, edit.Position); err != nil {
			return err
		}
		return c.revise(ctx, db, word, report, func(e *Entry, _ labelling) error {
			described, err := e.Describe(ctx, db, []Edit{*edit}, true)
			if err != nil {
				return err
			}
			report.Note("Undid %s.", described[0])
			e.restoreSenses(*edit)
			return nil
		})
	})
}

// restoreLabels gives some labels their earlier senses. One that an import has changed again stays as it is.
func (c *Corpus) restoreLabels(ctx context.Context, db *store.DB, word string, changes []LabelChange) error {
	current, err := currentLabels(ctx, db, c.Name, word)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if current[vote{change.ID, change.Annotator}].Sense != change.Sense {
			continue
		}
		if _, err := db.WithdrawJudgments(ctx, c.Name, word, change.Annotator, []string{change.ID}); err != nil {
			return err
		}
		earlier := change.Earlier
		switch earlier {
		case "":
			continue
		case CannotSay:
			earlier = ""
		}
		if err := db.RestoreJudgment(ctx, c.Name, word, change.Annotator, change.ID, earlier); err != nil {
			return err
		}
	}
	return nil
}

// restoreSenses removes the senses that an edit added, and puts back those that it changed.
// A restored sense does without the seeds that a later reading gave to a new sense, or whose texts are gone.
func (e *Entry) restoreSenses(edit Edit) {
	e.Senses = slices.DeleteFunc(e.Senses, func(s store.EntrySense) bool { return slices.Contains(edit.Added, s.Sense) })
	placeOf := func(key string) int {
		return slices.IndexFunc(e.Senses, func(s store.EntrySense) bool { return s.Sense == key })
	}
	for _, s := range edit.Earlier {
		e.Senses[placeOf(s.Sense)].Seeds = nil
	}
	seeded := e.seedPlaces()
	for _, s := range edit.Earlier {
		s.Seeds = slices.DeleteFunc(s.Seeds, func(id string) bool {
			_, isTaken := seeded[id]
			return isTaken || e.vectors[id] == nil
		})
		e.Senses[placeOf(s.Sense)] = s
	}
	for at := range e.Senses {
		e.Senses[at].Position = at + 1
	}
}

// ErrNotAsSeen says that a correction was meant for an earlier State of an entry.
var ErrNotAsSeen = errors.New("the entry has changed since you saw it, so nothing is stored; look at it again, and then repeat the correction")

// State returns a short text in two parts, by which CheckState tells whether a reader saw the entry as it is.
// The first part changes when a sense's number may have come to mean other uses, and the second with every edit.
func (e *Entry) State() string {
	hash := sha256.New()
	for _, s := range e.Senses {
		isOnlyLabelled := len(s.Seeds) == 0 && s.MergedInto+s.WordsBefore+s.WordsAfter+s.Definition == "" && !isNumber(s.Sense)
		if !isOnlyLabelled {
			_, _ = fmt.Fprintf(hash, "%q\n", append([]string{s.Sense, s.Kind, s.MergedInto, s.WordsBefore, s.WordsAfter}, s.Seeds...)) // which never fails
		}
	}
	return fmt.Sprintf("%.4x-%d", hash.Sum(nil), e.Version)
}

// CheckState returns ErrNotAsSeen unless the senses of a word's entry are divided as they were in some State.
// With isExact nothing else may have changed either.
func (c *Corpus) CheckState(ctx context.Context, db *store.DB, word, seen string, isExact bool) error {
	e, err := c.Read(ctx, db, word)
	if err != nil {
		return err
	} else if e == nil {
		return ErrNotAsSeen
	}
	now := e.State()
	if !isExact {
		now, _, _ = strings.Cut(now, "-")
		seen, _, _ = strings.Cut(seen, "-")
	}
	if now != seen {
		return ErrNotAsSeen
	}
	return nil
}
