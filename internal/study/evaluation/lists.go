package evaluation

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"lexshift/internal/input/wordlist"
	"lexshift/store"
)

// FreeListName returns the name to store a list under. That is its own, unless a corpus came with other labels under the
// same name: those could not be read again, so the list then gets " (file)" after its name.
func FreeListName(ctx context.Context, db *store.DB, gold wordlist.Gold) (string, error) {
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
