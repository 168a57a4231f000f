package evidence

import (
	"context"
	"slices"

	"lexshift/internal/input/judgments"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// The lists of uses that a Worksheet can have. They are those of senses --show.
const (
	FirstUses   = "first"
	NextUses    = "next"
	AllUses     = "uses"
	BlindSample = "sample"
)

// usesOnWorksheet is how many uses without a label a list offers at a time.
const usesOnWorksheet = 30

// WorksheetQuery asks for what a person needs to correct an entry.
type WorksheetQuery struct {
	EntryQuery
	List      string // "" for no uses
	Annotator string
	// Sense and From narrow AllUses to one sense, and to the uses from the one with that id on.
	Sense, From string
	// Kept has the ids of the uses that the person has before them already. Those stay in the list, whatever has become of them.
	Kept []string
}

// Worksheet is an entry with some uses to label. That of a BlindSample has nothing that could sway a judgment:
// it lacks the Entry, and its uses have only their ids, their sentences and whether they are judged.
type Worksheet struct {
	Word, State string
	Entry       *Entry
	// Senses are the listed ones, and Numbered has every sense that is not merged, with or without uses.
	Senses, Numbered []store.EntrySense
	Uses             []UseToLabel
	// Later is the id at which the next page of AllUses begins, or "".
	Later string
	// SampleJudged is how many uses of the random sample have been judged from its top, and Judged how many in all.
	SampleJudged, Judged int
	// Corrections has the last few since the entry was made, the latest first. That one is the next to be undone.
	Corrections []Correction
}

// Correction is an edit that can be undone, with some words on it.
type Correction struct {
	entries.Edit
	Summary string
}

// UseToLabel is a use of a Worksheet.
type UseToLabel struct {
	entries.Row
	// Own is the sense that the annotator gave it, by its key where the entry has it, or "".
	Own string
	// FirstOf and Before have the senses whose first use it is, and those whose first use it might be instead.
	FirstOf, Before []store.EntrySense
}

// Read returns the worksheet, or nil if the word has no entry.
func (q WorksheetQuery) Read(ctx context.Context, db *store.DB) (*Worksheet, error) {
	stored, err := entries.Of(ctx, db, q.Corpus, q.Query)
	if err != nil || stored == nil {
		return nil, err
	}
	w := &Worksheet{Word: stored.Word, State: stored.State(), Senses: stored.Listed(), SampleJudged: stored.SampleJudged(), Judged: stored.Judged()}
	w.Numbered = slices.DeleteFunc(slices.Clone(stored.Senses), func(s store.EntrySense) bool { return s.MergedInto != "" })
	history, err := entries.History(ctx, db, stored.Corpus, stored.Word)
	if err != nil {
		return nil, err
	}
	if w.Corrections, err = q.latestCorrections(ctx, db, stored, history); err != nil {
		return nil, err
	}
	uses, err := q.choose(stored, w)
	if err != nil {
		return nil, err
	}
	rows, err := stored.Rows(ctx, db, uses)
	if err != nil {
		return nil, err
	}
	own := ownLabels(stored, history, q.Annotator)
	for _, row := range rows {
		if q.List == BlindSample {
			row = entries.Row{ID: row.ID, IsJudged: row.IsJudged, Passage: row.Passage}
		}
		w.Uses = append(w.Uses, UseToLabel{Row: row, Own: own[row.ID]})
	}
	if q.List == BlindSample {
		return w, nil
	}
	w.markFirstUses(stored, uses)
	w.Entry, err = q.show(ctx, db, stored)
	return w, err
}

func (q WorksheetQuery) latestCorrections(ctx context.Context, db *store.DB, e *entries.Entry, history []entries.Edit) ([]Correction, error) {
	const most = 50
	var edits []entries.Edit
	for _, edit := range slices.Backward(history) {
		if edit.IsAnew || len(edits) == most {
			break
		}
		if edit.CanBeUndone() {
			edits = append(edits, edit)
		}
	}
	summaries, err := e.Describe(ctx, db, edits, q.List != BlindSample)
	if err != nil {
		return nil, err
	}
	corrections := make([]Correction, len(edits))
	for i, edit := range edits {
		corrections[i] = Correction{edit, summaries[i]}
	}
	return corrections, nil
}

// choose returns the kept uses, and after them those that the list adds.
func (q WorksheetQuery) choose(e *entries.Entry, w *Worksheet) (uses []*entries.Use, err error) {
	uses = slices.DeleteFunc(slices.Clone(e.Uses), func(u *entries.Use) bool { return !slices.Contains(q.Kept, u.ID) })
	room := usesOnWorksheet
	for _, u := range uses {
		if !u.IsJudged {
			room--
		}
	}
	var listed []*entries.Use
	switch q.List {
	case FirstUses:
		for _, s := range w.Senses {
			if first := e.First(s); first.Use != nil {
				listed = append(append(listed, first.Doubtful...), first.Use)
			}
		}
		room = len(listed)
	case NextUses:
		listed = e.Next(usesOnWorksheet, nil)
	case BlindSample:
		listed = e.Sample(usesOnWorksheet)
	case AllUses:
		if q.Kept == nil {
			listed, w.Later, err = q.pageOfUses(e)
		}
	}
	for _, u := range listed {
		if room > 0 && !slices.Contains(uses, u) {
			uses = append(uses, u)
			room--
		}
	}
	return uses, err
}

// pageOfUses returns some uses in order of time, and the id of the one after them. A page begins at a use and not at a number,
// so that none is passed over when those before it have been moved to another sense.
func (q WorksheetQuery) pageOfUses(e *entries.Entry) (page []*entries.Use, later string, err error) {
	from := max(slices.IndexFunc(e.Uses, func(u *entries.Use) bool { return u.ID == q.From }), 0)
	page = slices.Clone(e.Uses[from:])
	if q.Sense != "" {
		s, err := e.Find(q.Sense)
		if err != nil {
			return nil, "", Unavailable(err.Error())
		}
		page = slices.DeleteFunc(page, func(u *entries.Use) bool { return u.Sense != s.Sense && !slices.Contains(u.Labels, s.Sense) })
	}
	if len(page) > usesOnWorksheet {
		return page[:usesOnWorksheet], page[usesOnWorksheet].ID, nil
	}
	return page, "", nil
}

// ownLabels returns the senses that a person has given an entry's uses, by the ids of those.
func ownLabels(e *entries.Entry, history []entries.Edit, annotator string) map[string]string {
	own := map[string]string{}
	for _, edit := range history {
		for _, l := range edit.Labels {
			if l.Annotator != judgments.Name(annotator) {
				continue
			}
			own[l.ID] = l.Sense
			if at := store.PlaceOfSense(e.Senses, l.Sense); at >= 0 {
				own[l.ID] = e.Senses[at].Sense
			}
		}
	}
	return own
}

// markFirstUses sets FirstOf and Before, given the entry's use for each of the worksheet's.
func (w *Worksheet) markFirstUses(e *entries.Entry, uses []*entries.Use) {
	for _, s := range w.Senses {
		first := e.First(s)
		for i, u := range uses {
			if u == first.Use {
				w.Uses[i].FirstOf = append(w.Uses[i].FirstOf, s)
			} else if slices.Contains(first.Doubtful, u) {
				w.Uses[i].Before = append(w.Uses[i].Before, s)
			}
		}
	}
}
