package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// correctionViews are the tabs of an entry's page. Each has as its key the list of uses that it shows.
var correctionViews = []struct{ key, title string }{
	{"", "Senses"},
	{evidence.FirstUses, "First uses"},
	{evidence.NextUses, "Most worth labelling"},
	{evidence.AllUses, "All uses"},
	{evidence.BlindSample, "Blind sample"},
}

// correctionPage is what the template correction shows. Without a Sheet, the word has no entry yet.
type correctionPage struct {
	entryPart
	Sheet           *evidence.Worksheet
	Word, WordPage  string
	View, Annotator string
	Tabs, Filters   []tab
	// Action is the address to which the forms go, or "" if they are not offered.
	Action  string
	Choices []senseChoice
	Uses    []useToLabel
	Later   string // the address of the next page of uses
	// Undo is nil if no correction can be taken back. Corrections has them all, the latest first.
	Undo        *shownEdit
	Corrections []shownEdit
	// Refusal is why the form that was just sent changed nothing.
	Refusal string
}

type tab struct {
	link
	IsCurrent bool
}

// senseChoice is a sense that a use can be given, with the digit that does so, if it has one.
type senseChoice struct{ Sense, Name, Key string }

type useToLabel struct {
	evidence.UseToLabel
	Line    line
	Roles   []string // what it has to do with a first use
	Verdict string   // its sense, and whose that is
	Next    string   // the id of the use after it
}

type shownEdit struct {
	Summary, Command string
	// Use is the id of the only use that the edit labelled, if the page's annotator made it.
	Use string
}

// correction is the page on which people correct an entry.
func correction(req *request) (any, error) {
	asked, err := req.chooseEntry()
	if err != nil {
		return nil, err
	}
	typed := func(name string) string { return strings.TrimSpace(req.Query.Get(name)) }
	q := evidence.WorksheetQuery{
		EntryQuery: asked, List: typed("view"), Annotator: typed("annotator"), Sense: typed("sense"), From: typed("from"), Kept: req.Query["keep"],
	}
	if q.List == "" {
		q.Examples = 2 // beside each sense's first use
	}
	req.Query.Del("keep") // which only the page's script sends, and no link is to carry on
	p := &correctionPage{Word: q.Text, View: q.List, Annotator: q.Annotator, WordPage: "/word" + queryWith(entryAddress(asked), nil)}
	for _, view := range correctionViews {
		to := req.With("view", view.key, "sense", "", "from", "")
		p.Tabs = append(p.Tabs, tab{link{view.title, to}, view.key == q.List})
	}
	if !slices.ContainsFunc(p.Tabs, func(t tab) bool { return t.IsCurrent }) {
		return nil, badRequest{fmt.Errorf("an entry has no view %q", q.List)}
	}
	req.Title = "The entry of " + q.Text
	if p.Sheet, err = q.Read(req.ctx, req.db); err != nil {
		return nil, err
	}
	if p.Sheet == nil {
		if _, err := req.findInCorpus(asked); err != nil {
			return nil, err
		}
		return p, p.show(req, asked, nil)
	}
	p.Word = p.Sheet.Word
	if req.CanWrite && p.Annotator != "" {
		p.Action = "/entry/correct" + queryWith(req.Query, []any{"corpus", asked.NamedCorpus()})
	}
	p.showUses(req, q)
	p.showHistory(req, asked)
	if q.List == evidence.BlindSample {
		return p, nil
	}
	if err := p.show(req, asked, p.Sheet.Entry); err != nil {
		return nil, err
	}
	p.Entry.Picture.CSV = "/word" + queryWith(entryAddress(asked), []any{"corpus", asked.Corpus, "csv", "entry_curve", forExcel, 1})
	return p, nil
}

func (p *correctionPage) showUses(req *request, q evidence.WorksheetQuery) {
	p.Choices = senseChoices(p.Sheet.Senses, p.Sheet.Numbered)
	for i, u := range p.Sheet.Uses {
		shown := useToLabel{UseToLabel: u, Line: citedLine(u.Row)}
		shown.Line.Meta, shown.Line.IsJudged = nil, false // the verdict says that
		if q.List != evidence.BlindSample {
			shown.Verdict = verdictOf(u.Row)
		}
		for _, s := range u.FirstOf {
			shown.Roles = append(shown.Roles, "The first use of "+s.Label())
		}
		for _, s := range u.Before {
			shown.Roles = append(shown.Roles, "Perhaps an earlier use of "+s.Label())
		}
		if i+1 < len(p.Sheet.Uses) {
			shown.Next = p.Sheet.Uses[i+1].ID
		}
		p.Uses = append(p.Uses, shown)
	}
	if q.List != evidence.AllUses {
		return
	}
	p.Filters = []tab{{link{"any", req.With("sense", "", "from", "")}, q.Sense == ""}}
	for _, s := range p.Sheet.Senses {
		p.Filters = append(p.Filters, tab{link{s.Label(), req.With("sense", s.Sense, "from", "")}, q.Sense == s.Sense})
	}
	if p.Sheet.Later != "" {
		p.Later = req.With("from", p.Sheet.Later)
	}
}

// senseChoices returns the listed senses with their keys. A sense from 1 to 9 has its number, and others take the digits that are left.
// Senses without uses hold on to theirs, so that a key keeps its meaning while someone is labelling.
func senseChoices(listed, numbered []store.EntrySense) (choices []senseChoice) {
	keys := map[string]string{}
	var free []string
	for digit := 1; digit <= 9; digit++ {
		key := strconv.Itoa(digit)
		if slices.ContainsFunc(numbered, func(s store.EntrySense) bool { return s.Sense == key }) {
			keys[key] = key
		} else {
			free = append(free, key)
		}
	}
	for _, s := range numbered {
		if keys[s.Sense] == "" && len(free) > 0 {
			keys[s.Sense], free = free[0], free[1:]
		}
	}
	for _, s := range listed {
		choice := senseChoice{Sense: s.Sense, Name: s.Name, Key: keys[s.Sense]}
		if s.Kind != senses.Sense {
			choice.Name += " (" + s.Kind + ")"
		}
		choices = append(choices, choice)
	}
	return choices
}

// verdictOf says which sense a use counts for, and who gave it that.
func verdictOf(row entries.Row) string {
	switch {
	case row.Sense == entries.CannotSay:
		return "People could not tell its sense, or are evenly divided."
	case row.IsJudged && strings.Contains(row.Sense, "+"):
		return "Labelled with the senses " + row.Sense + "."
	case row.IsJudged:
		return "Labelled " + row.Name + "."
	case row.IsDoubtful:
		return fmt.Sprintf("In doubt. The model leans to %s (%.2f).", row.Name, row.Probability)
	}
	return fmt.Sprintf("The model says %s (%.2f).", row.Name, row.Probability)
}

func (p *correctionPage) showHistory(req *request, asked evidence.EntryQuery) {
	for _, edit := range p.Sheet.Corrections {
		shown := shownEdit{Summary: edit.Summary}
		if edit.Kind == entries.EditCorrection {
			shown.Command = req.Shown(sensesCommand(entryAddress(asked), edit.Flags()...))
		}
		if len(edit.Labels) == 1 && edit.Corrections.IsEmpty() && edit.IsBy(p.Annotator) {
			shown.Use = edit.Labels[0].ID
		}
		p.Corrections = append(p.Corrections, shown)
	}
	if p.Corrections != nil {
		p.Undo = &p.Corrections[0]
	}
}

// MoveOf says which correction moved a sense's first use to the year that it has now. It returns "" if none of the latest did.
func (p *correctionPage) MoveOf(s shownSense) string {
	for _, edit := range p.Sheet.Corrections {
		for _, move := range edit.Moves {
			if move.Sense != s.Sense || s.FirstYear == nil || move.To != *s.FirstYear {
				continue
			}
			said := fmt.Sprintf("Its first use moved %s with %s.", move.Years(), edit.Summary)
			if move.To > move.From {
				said += " No earlier use is sure to have this sense now; label any that does."
			}
			return said
		}
	}
	return ""
}

// KeyOf returns the digit that gives a sense, unless that is the sense's own number.
func (p *correctionPage) KeyOf(sense string) string {
	for _, choice := range p.Choices {
		if choice.Sense == sense && choice.Key != sense {
			return choice.Key
		}
	}
	return ""
}
