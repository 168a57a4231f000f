package evidence

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/input/date"
	"lexshift/internal/invocation"
	"lexshift/internal/say"
	"lexshift/store"
)

// OutsideRun is the error for a query that a run's corpus has, and the run's own texts lack.
type OutsideRun struct {
	Run, Name   string
	Sense       string // of the word's entry, if only its uses are meant
	IsRegex     bool
	Uses        int64
	First, Last date.Date // the years of its uses, unknown if no dated document has one
}

// Facts returns how often and when the corpus has it, to follow its name in a sentence.
func (o OutsideRun) Facts() string {
	years := ""
	if o.First.Known && o.First == o.Last {
		years = ", in " + o.First.Spoken()
	} else if o.First.Known {
		years = fmt.Sprintf(", from %s to %s", o.First.Spoken(), o.Last.Spoken())
	}
	return fmt.Sprintf("has %s in the corpus%s, but none in the texts of the run %s", say.Count(o.Uses, "use"), years, o.Run)
}

// Command returns the command line that shows its uses.
func (o OutsideRun) Command() string {
	command := "lexshift concordance DB " + invocation.ShellWords(o.Name)
	if o.IsRegex {
		command += " --regex"
	}
	if o.Sense != "" {
		command += " --sense " + invocation.ShellWords(o.Sense)
	}
	return command
}

func (o OutsideRun) Error() string {
	if o.Sense != "" {
		return fmt.Sprintf("the sense %s of %q %s; %s shows them", o.Sense, o.Name, o.Facts(), o.Command())
	}
	return fmt.Sprintf("%q %s; %s shows them", o.Name, o.Facts(), o.Command())
}

// Unwrap lets it count as an Unavailable.
func (o OutsideRun) Unwrap() error { return Unavailable(o.Error()) }

// placeItems finds how many of each item's uses are in the run's texts. It notes that where the corpus has others too.
func (a *asking) placeItems(ctx context.Context) error {
	type document struct {
		year  sql.Null[int]
		inRun bool
	}
	documents := map[int64]document{}
	for _, item := range a.Items {
		for id := range item.Uses {
			documents[id] = document{}
		}
	}
	among := store.DocumentAmong(slices.Sorted(maps.Keys(documents)))
	var id int64
	var d document
	err := a.db.Each(ctx, `SELECT doc_id, min(year), bool_or(in_run) FROM (
			SELECT doc_id, year, false AS in_run FROM documents WHERE `+among+`
			UNION ALL SELECT doc_id, year, true FROM period_documents WHERE run = ? AND `+among+`)
		GROUP BY doc_id`, []any{a.run}, []any{&id, &d.year, &d.inRun}, func() error {
		documents[id] = d
		return nil
	})
	for name, item := range a.Items {
		about := a.about[name]
		outside := OutsideRun{Run: a.run, Name: name, IsRegex: about.isRegex}
		for _, form := range about.forms {
			outside.Uses += form.Uses
		}
		var inRun int64
		var years []int
		for id, uses := range item.Uses {
			if documents[id].inRun {
				inRun += uses
			} else if documents[id].year.Valid {
				years = append(years, documents[id].year.V)
			}
		}
		if years != nil {
			outside.First = date.Date{Known: true, Year: slices.Min(years)}
			outside.Last = date.Date{Known: true, Year: slices.Max(years)}
		}
		if inRun == 0 {
			about.outside = &outside
			about.notes = append(about.notes, name+" "+outside.Facts()+".")
		} else if inRun != outside.Uses && about.isSense {
			about.notes = append(about.notes, fmt.Sprintf("The texts of the run %s have %s of those.", a.run, say.Number(inRun)))
		} else if inRun != outside.Uses {
			const format = "%s has %s in the texts of the run %s, and %s in the corpus."
			about.notes = append(about.notes, fmt.Sprintf(format, name, say.Count(inRun, "use"), a.run, say.Number(outside.Uses)))
		}
	}
	return err
}
