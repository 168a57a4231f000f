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
	// IsUndo takes back the entry's last correction, and goes with nothing else.
	IsUndo bool
	// Seen, unless it is "", is the entry's State that the person had before them.
	Seen string
}

// IsEmpty reports whether there is nothing to do.
func (c Correction) IsEmpty() bool {
	return c.Corrections.IsEmpty() && len(c.Labels)+len(c.Withdrawn) == 0 && !c.IsUndo
}

// Correct changes a word's entry and then its labels, or undoes its last correction. It stores all of that or nothing.
// It returns entries.ErrNotAsSeen if the entry is no longer as the person saw it.
func Correct(ctx context.Context, db *store.DB, corpus, word string, c Correction, report progress.Reporter) error {
	opened, err := entries.Open(ctx, db, corpus)
	if err != nil {
		return err
	}
	if c.Seen != "" {
		if err := opened.CheckState(ctx, db, word, c.Seen, c.IsUndo); err != nil {
			return err
		}
	}
	said := &progress.Warnings{Reporter: progress.Silent{}} // and passed on only once it is stored
	if c.IsUndo {
		err = undo(ctx, db, opened, word, said)
	} else {
		err = c.apply(ctx, db, opened, word, said)
	}
	if err != nil {
		return err
	}
	for _, line := range said.Lines() {
		report.Note("%s", line)
	}
	return nil
}

func undo(ctx context.Context, db *store.DB, corpus *entries.Corpus, word string, report progress.Reporter) error {
	return db.Transaction(ctx, func() error {
		undone, err := corpus.Undo(ctx, db, word, report)
		if err != nil {
			return err
		}
		if undone.Labels == nil {
			return nil
		}
		return summary.UpdateCorpus(ctx, db, corpus.Name, report)
	})
}

// apply stores the correction as one edit of the entry's history.
func (c Correction) apply(ctx context.Context, db *store.DB, corpus *entries.Corpus, word string, report progress.Reporter) error {
	labels := judgments.Found{Entries: c.Labels}
	known, err := entryUses(ctx, db, corpus.Name, labels)
	if err != nil {
		return err
	}
	for _, l := range c.Labels {
		if known[strings.ToLower(l.Use)].Word != word {
			return fmt.Errorf("%s: the entry of %s has no use %.60q; its list of uses has their ids", l.Place, word, l.Use)
		}
	}
	edit := entries.Edit{Kind: entries.EditCorrection, Corrections: c.Corrections, Annotator: judgments.Name(c.Annotator)}
	return corpus.Record(ctx, db, word, edit, func() error {
		if !c.Corrections.IsEmpty() {
			if err := corpus.Correct(ctx, db, word, c.Corrections, report); err != nil {
				return err
			}
		}
		if err := withdraw(ctx, db, corpus, word, c, report); err != nil || c.Labels == nil {
			return err
		}
		_, err := Import(ctx, db, "", labels, report)
		return err
	})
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
