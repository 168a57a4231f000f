package evaluation

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"lexshift/internal/input/wordlist"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// ErrNoLabels is the error for a run that is given no list, and has none of its own.
const ErrNoLabels = evidence.Unavailable("GOLD is missing, and no labels came with the corpus; write lexshift eval DB GOLD...")

// listsFor returns the lists to evaluate a run against, under the names to store them by.
// Those are the given ones, or else the labels that came with the run's corpus and those that follow from people's judgments.
func listsFor(ctx context.Context, db *store.DB, run string, given []wordlist.Gold) ([]wordlist.Gold, error) {
	lists := slices.Clone(given)
	if len(lists) == 0 {
		ofCorpus, err := db.CorpusLists(ctx, run)
		if err != nil {
			return nil, err
		}
		ofJudgments, err := db.JudgedLists(ctx, run)
		if err != nil {
			return nil, err
		}
		lists = slices.Concat(ofCorpus, ofJudgments)
	}
	if len(lists) == 0 {
		return nil, ErrNoLabels
	}
	for i, list := range lists {
		name, err := freeListName(ctx, db, list)
		if err != nil {
			return nil, err
		}
		lists[i].Name = name
	}
	return lists, nil
}

// freeListName returns the name to store a list under. That is its own, unless a corpus came with other labels under the
// same name: those could not be read again, so the list then gets " (file)" after its name.
func freeListName(ctx context.Context, db *store.DB, gold wordlist.Gold) (string, error) {
	stored, err := db.CorpusLabels(ctx, gold.Name)
	if err != nil {
		return "", err
	}
	given := slices.SortedFunc(slices.Values(gold.Labels), func(a, b wordlist.Label) int { return strings.Compare(a.Word, b.Word) })
	if len(stored) == 0 || reflect.DeepEqual(stored, given) {
		return gold.Name, nil
	}
	return gold.Name + " (file)", nil
}
