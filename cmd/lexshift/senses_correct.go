package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/input/judgments"
	"lexshift/internal/study/annotate"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// correctionFlags are those by which a person corrects one entry.
type correctionFlags struct {
	names, merges, labels []string
	annotate.Correction   // which parse completes
}

func (c *correctionFlags) define(flags *pflag.FlagSet) {
	flags.StringArrayVar(&c.names, "name", nil, "name a sense, as `SENSE=NAME`; a sense is given by its number or its name")
	flags.StringArrayVar(&c.merges, "merge", nil, "make one sense of these `SENSES`, as in 2,4; it keeps the first's number")
	flags.StringArrayVar(&c.Split, "split", nil, "have the model divide this `SENSE` in two")
	flags.StringArrayVar(&c.labels, "label", nil, "give a use its sense, as `ID=SENSE`; a new name makes a new sense")
	flags.StringArrayVar(&c.Withdrawn, "unlabel", nil, "take back the label of the use with this `ID`")
	flags.StringVar(&c.Annotator, "annotator", "command-line", "`NAME` of who gives or takes back the labels")
	flags.BoolVar(&c.IsUndo, "undo", false, "take back the entry's last correction; give it again for the one before")
	flags.StringVar(&c.Seen, "seen", "", "correct only if the entry is still in this `STATE`, which its page gives")
}

// parse reads the flags of a command that has so many queries.
func (c *correctionFlags) parse(queries int) error {
	for _, typed := range c.names {
		sense, name, _ := entries.CutSense(typed, "=")
		if strings.TrimSpace(name) == "" {
			return fmt.Errorf("--name %q: write the sense, an equals sign and the name, as in --name 2=railway", typed)
		}
		c.Names = append(c.Names, [2]string{sense, name})
	}
	for _, typed := range c.merges {
		c.Merge = append(c.Merge, entries.SplitMerged(typed))
	}
	for _, typed := range c.labels {
		id, sense, isPair := strings.Cut(typed, "=")
		if !isPair || strings.TrimSpace(c.Annotator) == "" {
			return fmt.Errorf("--label %q: write the use's id, an equals sign and the sense, and give --annotator a name", typed)
		}
		entry, err := judgments.Typed(id, sense, c.Annotator, "--label "+typed)
		if err != nil {
			return err
		}
		c.Labels = append(c.Labels, entry)
	}
	switch {
	case c.IsUndo && len(c.names)+len(c.merges)+len(c.Split)+len(c.labels)+len(c.Withdrawn) > 0:
		return errors.New("--undo goes with no other correction; give it in a command of its own")
	case c.IsEmpty() && c.Seen != "":
		return errors.New("--seen guards a correction; give one, or drop it")
	case !c.IsEmpty() && queries != 1:
		return errors.New("--name, --merge, --split, --label, --unlabel and --undo correct one entry; give one QUERY")
	}
	return nil
}

// apply stores all the corrections or none.
func (c *correctionFlags) apply(ctx context.Context, cl *call, path string, made entries.Made) error {
	if c.IsEmpty() {
		return nil
	}
	return cl.database(path).Use(ctx, store.Write, func(db *store.DB) error {
		return annotate.Correct(ctx, db, made.Corpus, made.Words[0], c.Correction, cl.report)
	})
}
