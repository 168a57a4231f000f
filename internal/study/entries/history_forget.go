package entries

import (
	"context"
	"encoding/json"
	"slices"

	"lexshift/store"
)

// ForgetRemoved takes the names and labels of people who have no judgment left in a corpus out of its entries' histories.
// The caller's Transaction holds it together with the removal of their judgments.
func ForgetRemoved(ctx context.Context, db *store.DB, corpus string) error {
	remaining, err := db.AllAnnotators(ctx, corpus)
	if err != nil {
		return err
	}
	words, err := db.WordsWithEdits(ctx, corpus)
	if err != nil {
		return err
	}
	for _, word := range words {
		if err := keepLabelsBy(ctx, db, corpus, word, remaining); err != nil {
			return err
		}
	}
	return nil
}

// keepLabelsBy leaves only some people's labels in a word's history. An edit that did nothing else goes with its labels.
func keepLabelsBy(ctx context.Context, db *store.DB, corpus, word string, annotators []string) error {
	history, err := storedEdits(ctx, db, corpus, word)
	if err != nil {
		return err
	}
	isRemoved := func(l LabelChange) bool { return !slices.Contains(annotators, l.Annotator) }
	first := slices.IndexFunc(history, func(edit Edit) bool { return slices.ContainsFunc(edit.Labels, isRemoved) })
	if first < 0 {
		return nil
	}
	for i, edit := range history[first:] {
		edit.FollowsForgotten = edit.FollowsForgotten || i > 0
		edit.Labels = slices.DeleteFunc(edit.Labels, isRemoved)
		if len(edit.Labels) == 0 {
			edit.Annotator = ""
		}
		if err := rewriteEdit(ctx, db, corpus, word, edit); err != nil {
			return err
		}
	}
	return nil
}

// rewriteEdit stores an edit in its old place, or removes it if nothing is left of it.
func rewriteEdit(ctx context.Context, db *store.DB, corpus, word string, edit Edit) error {
	onlyLabelled := edit.Kind == EditImport || edit.Kind == EditCorrection && edit.Corrections.IsEmpty()
	if onlyLabelled && len(edit.Labels) == 0 {
		return db.RemoveEntryEdit(ctx, corpus, word, edit.Position)
	}
	details, err := json.Marshal(edit)
	if err != nil {
		return err
	}
	return db.SetEntryEditDetails(ctx, corpus, word, edit.Position, string(details))
}
