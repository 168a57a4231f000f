package entries

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/study/findings"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// Drop removes the entries of some typed words, all of them or none, and returns their words and the runs that had compared them.
// People's labels stay. In those runs the words get their first verdicts back, and lose their rows of sense_changes.
// Without force it returns a store.WouldLoseCorrections if people have corrected the senses of any.
func (c *Corpus) Drop(ctx context.Context, db *store.DB, typed []string, force bool) (words, runs []string, err error) {
	for _, one := range typed {
		word, err := c.storedWord(ctx, db, one)
		if err != nil {
			return nil, nil, err
		}
		words = append(words, word)
	}
	words = slices.Compact(slices.Sorted(slices.Values(words)))
	corrected, err := db.CorrectedEntries(ctx, c.Name)
	if err != nil {
		return nil, nil, err
	}
	corrected = slices.DeleteFunc(corrected, func(word string) bool { return !slices.Contains(words, word) })
	if len(corrected) > 0 && !force {
		return nil, nil, store.WouldLoseCorrections{Words: corrected}
	}
	compared := map[string][]string{} // the runs' own words
	var run, word string
	const query = "SELECT DISTINCT run, word FROM sense_changes JOIN runs USING (run) WHERE corpus = ? AND list_contains(?::VARCHAR[], entry)"
	err = db.Each(ctx, query, []any{c.Name, words}, []any{&run, &word}, func() error {
		compared[run] = append(compared[run], word)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	runs = slices.Sorted(maps.Keys(compared))
	return words, runs, db.Transaction(ctx, func() error {
		for _, word := range words {
			if err := db.DropEntry(ctx, c.Name, word); err != nil {
				return err
			}
		}
		for _, run := range runs {
			if err := c.takeBack(ctx, db, run, compared[run]); err != nil {
				return err
			}
		}
		return nil
	})
}

// storedWord returns the word of the entry that was typed, either as entries has it or as a query.
func (c *Corpus) storedWord(ctx context.Context, db *store.DB, typed string) (string, error) {
	stored, err := db.Entries(ctx, c.Name)
	if err != nil || slices.ContainsFunc(stored, func(e store.Entry) bool { return e.Word == typed }) {
		return typed, err
	}
	text, isRegex := store.JudgedQuery(typed)
	found, err := search.FindEntry(ctx, db, c.Name, "", search.Query{Text: text, Regex: isRegex})
	if errors.As(err, new(search.Unanswerable)) {
		return "", fmt.Errorf("the corpus %s has no entry of %q; lexshift info lists its entries", c.Name, typed)
	} else if err != nil {
		return "", err
	}
	return found.Word, nil
}

// takeBack gives some words of a run their first verdicts again, and adjusts the q of the changes that are left.
func (c *Corpus) takeBack(ctx context.Context, db *store.DB, run string, words []string) error {
	v, err := c.compare(ctx, db, run, nil, nil)
	if err != nil {
		return err
	}
	if v.causes, err = findings.FirstVerdicts(ctx, db, run, words); err != nil {
		return err
	}
	return v.save(ctx, db)
}
