package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// sensesListing says what to print of some entries.
type sensesListing struct {
	show, sense string
	steps       entries.Steps
	top         int
	format      *output.Format
}

// usualTop has the default of --top for each part that it limits. It counts rows under uses, unfit and change,
// and else the uses of each word or sense.
var usualTop = map[string]int{"uses": 50, "unfit": 50, "change": 30, "examples": 3, "next": 20, "sample": 40}

func (l *sensesListing) define(flags *pflag.FlagSet) {
	flags.StringVar(&l.show, "show", "senses", "the `PART` to print")
	flags.StringVar(&l.sense, "sense", "", "print only this `SENSE`, by its number or its name")
	flags.StringVar(&l.steps.Every, "every", "", "give the curve steps of `N` years (or months: 6m) (default: steps that each have enough uses)")
	flags.StringVar(&l.steps.By, "by", "", "give the curve a row for each value of this `FIELD`, and with --every for its steps")
	flags.IntVar(&l.top, "top", 0, "print so many; 0 is all (default: 50 uses, 30 changes, 3 examples a sense, 20 next and 40 in a sample a word)")
	l.format = formatFlag(flags)
}

func (l *sensesListing) validate(flags *pflag.FlagSet) error {
	parts := []string{"senses", "examples", "curve", "first", "last", "change", "uses", "next", "sample", "unfit"}
	if l.steps != (entries.Steps{}) && !flags.Changed("show") && l.show == "senses" {
		l.show = "curve"
	}
	if err := oneOf("--show", &l.show, parts); err != nil {
		return err
	}
	if !flags.Changed("top") {
		l.top = usualTop[l.show]
	}
	switch {
	case l.top < 0:
		return fmt.Errorf("--top %d: give a number of rows, or 0 for all", l.top)
	case l.steps != (entries.Steps{}) && l.show != "curve":
		return fmt.Errorf("--every and --by go with --show curve, and not with %s", l.show)
	case l.sense != "" && slices.Contains([]string{"change", "sample"}, l.show):
		return fmt.Errorf("--show %s is of all senses together; drop --sense", l.show)
	}
	return nil
}

// listed is the rows of some entries, of which one kind is filled.
type listed struct {
	summaries []entries.Summary
	points    []entries.Point
	rows      []entries.Row
	leftOut   int // rows beyond --top
	notes     []string
	sampled   []string // the words whose entries have not read every use
}

func (l *sensesListing) print(ctx context.Context, cl *call, path string, made entries.Made) error {
	var table store.Table
	var all listed
	err := cl.database(path).Use(ctx, store.Read, func(db *store.DB) error {
		if l.show == "change" {
			changes, err := made.Changes(ctx, db)
			table = l.changesTable(changes, &all)
			return err
		}
		corpus, err := entries.Open(ctx, db, made.Corpus)
		if err != nil {
			return err
		}
		for _, word := range made.Words {
			e, err := corpus.Read(ctx, db, word)
			if err != nil {
				return err
			} else if e == nil {
				return fmt.Errorf("the entry of %s was dropped meanwhile", word)
			}
			if err := l.list(ctx, db, e, &all); err != nil {
				return err
			}
			if cautions := e.Cautions(); len(made.Words) == 1 || e.IsStale {
				all.notes = append(all.notes, cautions...)
			} else if cautions != nil {
				all.sampled = append(all.sampled, word)
			}
		}
		table = l.table(&all)
		return nil
	})
	if err != nil {
		return err
	}
	if made.Run != "" && l.show == "change" {
		cl.report.Note("Between the periods of the run %s.", made.Run)
	}
	say.IfAny(cl.report, "The counts of %s are estimates from a sample: %s.", "word", all.sampled)
	for _, note := range all.notes {
		cl.report.Note("%s", note)
	}
	if all.leftOut > 0 {
		cl.report.Note("Showing %s of %s; --top 0 gives all.", say.Number(len(table.Rows)), say.Count(len(table.Rows)+all.leftOut, "row"))
	}
	return l.format.Write(cl.stdout, l.format.Tidy(table))
}

// list adds the rows of an entry.
func (l *sensesListing) list(ctx context.Context, db *store.DB, e *entries.Entry, all *listed) error {
	chosen := e.Listed()
	if l.sense != "" {
		s, err := e.Find(l.sense)
		if err != nil {
			return err
		}
		chosen = []store.EntrySense{s}
	}
	isOther := func(sense string) bool { return l.sense != "" && sense != chosen[0].Sense }
	var uses []*entries.Use
	switch l.show {
	case "senses":
		summaries, err := e.Summaries(ctx, db)
		all.summaries = append(all.summaries, slices.DeleteFunc(summaries, func(s entries.Summary) bool { return isOther(s.Sense) })...)
		return err
	case "curve":
		points, notes, err := e.Curve(ctx, db, l.steps)
		all.points = append(all.points, slices.DeleteFunc(points, func(p entries.Point) bool { return isOther(p.Sense) })...)
		all.notes = append(all.notes, notes...)
		return err
	case "first", "last":
		rows, err := e.FirstRows(ctx, db, chosen, l.show == "last")
		if all.rows = append(all.rows, rows...); rows == nil {
			all.notes = append(all.notes, fmt.Sprintf("%s has no %s use here, since no dated use counts for any sense that was asked for.", e.Word, l.show))
		}
		return err
	case "examples":
		for _, s := range chosen {
			uses = append(uses, e.Examples(s, l.top)...)
		}
	case "sample":
		uses = e.Sample(l.top)
	case "next":
		uses = e.Next(l.top, isOther)
	default:
		if uses = slices.Clone(e.Uses); l.show == "unfit" {
			uses = e.Unfit()
		}
		uses = slices.DeleteFunc(uses, func(u *entries.Use) bool { return isOther(u.Sense) && !slices.Contains(u.Labels, chosen[0].Sense) })
		if room := max(l.top-len(all.rows), 0); l.top > 0 && len(uses) > room {
			all.leftOut += len(uses) - room
			uses = uses[:room]
		}
	}
	rows, err := e.Rows(ctx, db, uses)
	all.rows = append(all.rows, rows...)
	return err
}

// table returns the rows for printing. For a terminal it keeps the columns that fit a line.
func (l *sensesListing) table(all *listed) store.Table {
	isTerminal := *l.format == output.Table
	var bases []string
	switch l.show {
	case "senses":
		for _, s := range all.summaries {
			bases = append(bases, s.Basis)
		}
		all.noteBases(bases)
		if isTerminal {
			return summariesTable(all.summaries)
		}
		return store.TableOf(all.summaries)
	case "curve":
		for _, p := range all.points {
			bases = append(bases, p.Basis)
		}
		all.noteBases(bases)
		return store.TableOf(all.points)
	}
	table := store.TableOf(all.rows)
	if isTerminal {
		table = output.Marked(all.rows).Without("model_sense", "judged_sense", "source", "char_start", "char_end", "doubtful")
	}
	if l.show == "sample" { // which shows neither the model's sense nor the date
		for row := range table.Rows {
			table.Set(row, "sense", nil)
		}
		return table.Without("name", "role", "probability", "judged", "doubtful", "model_sense", "judged_sense", "year", "source", "title")
	} else if l.show != "first" && l.show != "last" {
		return table.Without("role")
	}
	return table
}

func (all *listed) noteBases(bases []string) {
	if note := entries.BasisNote(bases); note != "" {
		all.notes = append(all.notes, note)
	}
}

// summariesTable returns senses for a terminal, where a name or a phrase is marked in its name.
func summariesTable(summaries []entries.Summary) store.Table {
	table := output.Marked(summaries)
	hasJudged := false
	for row, s := range summaries {
		if s.Kind != "sense" {
			table.Set(row, "name", fmt.Sprintf("%s (%s)", s.Name, s.Kind))
		}
		table.Set(row, "collocates", strings.Join(s.Collocates[:min(3, len(s.Collocates))], ", "))
		if s.OnsetKind != "" {
			table.Set(row, "onset", s.Brief())
		}
		hasJudged = hasJudged || s.Judged > 0
	}
	table = table.Only("word", "sense", "name", "uses", "doubtful", "judged", "share", "low", "high", "first_year", "last_year", "onset", "collocates", "note", "text")
	if !hasJudged {
		return table.Without("judged")
	}
	return table
}

func (l *sensesListing) changesTable(changes []store.SenseChange, all *listed) store.Table {
	slices.SortStableFunc(changes, func(a, b store.SenseChange) int { return cmp.Compare(b.Shift, a.Shift) })
	if l.top > 0 && len(changes) > l.top {
		all.leftOut = len(changes) - l.top
		changes = changes[:l.top]
	}
	table := store.TableOf(changes)
	if *l.format == output.Table {
		return table.Without("model", "entry", "moved")
	}
	return table
}
