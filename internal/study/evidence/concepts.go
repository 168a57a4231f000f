package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/store"
)

// Concept returns the words, as a run spells them, of one typed word or of several with commas or + between them.
// The error for a set names each word that the run lacks, since a set without it would stand for something else.
func Concept(ctx context.Context, db *store.DB, run, typed string) ([]string, error) {
	words, unknown, err := db.SortOutWords(ctx, run, []string{strings.TrimSpace(typed)})
	parts := strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r == '+' })
	if err == nil && len(parts) > 0 && strings.ContainsAny(typed, ",+") && (words == nil || !strings.ContainsAny(words[0], ",+")) {
		for i := range parts {
			parts[i] = strings.TrimSpace(parts[i])
		}
		words, unknown, err = db.SortOutWords(ctx, run, slices.DeleteFunc(parts, func(part string) bool { return part == "" }))
	}
	return words, cmp.Or(err, errors.Join(unknown...))
}

// Poles returns the words at the two ends of an axis, each of which is typed as a Concept. The second may be empty.
func Poles(ctx context.Context, db *store.DB, run, typedTo, typedAgainst string) (to, against []string, err error) {
	if to, err = Concept(ctx, db, run, typedTo); err != nil {
		return nil, nil, fmt.Errorf("--to: %w", err)
	}
	if strings.TrimSpace(typedAgainst) != "" {
		if against, err = Concept(ctx, db, run, typedAgainst); err != nil {
			return nil, nil, fmt.Errorf("--against: %w", err)
		}
	}
	return to, against, nil
}
