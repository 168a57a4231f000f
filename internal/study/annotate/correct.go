package annotate

import (
	"context"
	"fmt"
	"strings"

	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/internal/study/annotate/summary"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// Correction is what one person does to an entry at a time.
type Correction struct {
	entries.Corrections
	Annotator string
	Labels    []judgments.Entry
	// Withdrawn has the identifiers of the uses whose label that person takes back.
	Withdrawn []string
}

// IsEmpty reports whether there is nothing to do.
func (c Correction) IsEmpty() bool {
	return c.Corrections.IsEmpty() && len(c.Labels)+len(c.Withdrawn) == 0
}

// Correct changes a word's entry, and then its labels, all of it or nothing.
func Correct(ctx context.Context, db *store.DB, corpus, word string, c Correction, report progress.Reporter) error {
	opened, err := entries.Open(ctx, db, corpus)
	if err != nil {
		return err
	}
	labels := judgments.Found{Entries: c.Labels}
	known, err := entryUses(ctx, db, corpus, labels)
	if err != nil {
		return err
	}
	for _, l := range c.Labels {
		if known[strings.ToLower(l.Use)].Word != word {
			return fmt.Errorf("%s: the entry of %s has no use %.60q; its list of uses has their ids", l.Place, word, l.Use)
		}
	}
	said := &progress.Warnings{Reporter: progress.Silent{}} // and passed on only once it is stored
	err = db.Transaction(ctx, func() error {
		if !c.Corrections.IsEmpty() {
			if err := opened.Correct(ctx, db, word, c.Corrections, said); err != nil {
				return err
			}
		}
		if err := withdraw(ctx, db, opened, word, c, said); err != nil || c.Labels == nil {
			return err
		}
		_, err := Import(ctx, db, "", labels, said)
		return err
	})
	if err != nil {
		return err
	}
	for _, line := range said.Lines() {
		report.Note("%s", line)
	}
	return nil
}

// withdraw takes back some labels, with all that followed from them.
func withdraw(ctx context.Context, db *store.DB, corpus *entries.Corpus, word string, c Correction, report progress.Reporter) error {
	if c.Withdrawn == nil {
		return nil
	}
	person := judgments.Name(c.Annotator)
	for _, id := range c.Withdrawn {
		identifiers, err := corpus.LabelsOf(ctx, db, word, strings.ToLower(strings.TrimSpace(id)))
		if err != nil {
			return err
		}
		withdrawn, err := db.WithdrawJudgments(ctx, corpus.Name, word, person, identifiers)
		if err != nil {
			return err
		} else if withdrawn == 0 {
			return fmt.Errorf("%s has labelled no use %.60q of %s; check the id, and name who labelled it as the annotator", person, id, word)
		}
	}
	if _, err := entries.Relearn(ctx, db, corpus.Name, []string{word}, report); err != nil {
		return err
	}
	return summary.UpdateCorpus(ctx, db, corpus.Name, report)
}
