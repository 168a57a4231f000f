package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/uploads"
	"lexshift/internal/analysis"
	"lexshift/internal/disk"
	"lexshift/internal/period"
	"lexshift/internal/study/search"
	"lexshift/store"
	"lexshift/training"
)

// periodsPage is what the template periods shows.
type periodsPage struct {
	Corpus     string
	Corpora    []string
	Fields     []field
	Years      yearChart
	Periods    []shownPeriod
	Thin       int
	Problem    string
	Notes      []string
	Undated    []string // the first few such documents
	AllUndated int
	Name, Line string // of the run, and the command that trains it
}

type shownPeriod struct {
	training.PeriodOutline
	Colour string
}

const onlyDated = "year IS NOT NULL"

// trainingFields returns the fields that say what a run is, with some values. The first three divide time, and only one of them may be filled in.
func trainingFields(values url.Values, groupFields []string) []field {
	fields := []field{
		{Name: "split", Label: "Divide at the years", Kind: textField, Hint: "1900, or 1850,1900"},
		{Name: "every", Label: "Or in steps of years", Kind: textField, Hint: "20, or 6m for months"},
		{Name: "periods", Label: "Or into ranges", Kind: textField, Hint: "1790..1860,1946..2021"},
		{Name: "by", Label: "Groups by", Kind: menuField, Options: options(groupFields...)},
		{Name: "unit", Label: unitLabel, Kind: menuField, Empty: "author, if known", Options: options(append([]string{"document"}, groupFields...)...)},
		{Name: "method", Label: "Method", Kind: menuField, Empty: "the usual one", Options: options(training.WordMethods()...)},
		{Name: "dated", Label: "Leave out undated texts", Kind: tickField, Flag: "--where=" + onlyDated},
		{Name: "name", Label: "Name of the run", Kind: textField},
	}
	for i, f := range fields {
		fields[i].Value = strings.TrimSpace(values.Get(f.Name))
	}
	return fields
}

// periods is the page that shows a corpus's texts by year, and the periods that a run would make of them.
func periods(req *request) (any, error) {
	req.Title = "Periods"
	p := new(periodsPage)
	var err error
	if p.Corpora, err = search.Corpora(req.ctx, req.db); err != nil || p.Corpora == nil {
		return p, err
	}
	p.Corpus = cmp.Or(req.Query.Get("corpus"), p.Corpora[0])
	if !slices.Contains(p.Corpora, p.Corpus) {
		return nil, badRequest{fmt.Errorf("the study has no corpus %q", p.Corpus)}
	}
	groupFields, err := search.GroupFields(req.ctx, req.db, p.Corpus)
	if err != nil {
		return nil, err
	}
	p.Fields = trainingFields(req.Query, groupFields)
	if err := p.outline(req, groupFields); err != nil {
		return nil, err
	}
	runs, err := req.takenNames(req.db)
	if err != nil {
		return nil, err
	}
	var train command
	train, p.Name = trainCommand(req.Query, p.Corpus, runs)
	p.Line = req.Shown(train)
	return p, nil
}

func (p *periodsPage) outline(req *request, groupFields []string) error {
	typed := func(name string) string { return strings.TrimSpace(req.Query.Get(name)) }
	settings := training.Defaults()
	settings.Corpus = p.Corpus
	settings.Spec = period.Spec{Split: typed("split"), Every: typed("every"), Periods: typed("periods"), By: typed("by")}
	if typed("dated") != "" {
		settings.Where = onlyDated
	}
	if settings.By != "" && !slices.Contains(groupFields, settings.By) {
		p.Problem = fmt.Sprintf("the corpus has no field %q to make groups of; choose another under “Groups by”", settings.By)
		return nil
	}
	outline, err := training.OutlineOf(req.ctx, req.db, settings, &req.Notes)
	if errors.As(err, new(store.NoDocumentsError)) {
		p.Problem = "no document is left to divide"
		return nil
	} else if err != nil {
		return err
	}
	if ranges := settings.Periods; ranges != "" && !strings.Contains(ranges, ",") {
		p.Problem = "a comparison needs a second range. Drag over other years, or type one after a comma"
	} else if outline.Problem != nil {
		p.Problem = req.Worded(outline.Problem.Error())
	}
	p.Notes = req.wordedFor("periods", req.Notes.Lines()...)
	if settings.Spec == (period.Spec{}) && outline.Paths > 1 && outline.Periods != nil {
		p.Notes = append(p.Notes, fmt.Sprintf("Each folder or archive is a period, and %s is taken for the earliest. To compare years, divide those. "+
			"For another order of the folders, remove the corpus on the page Runs, reorder them on the page Texts, and store them again.", outline.Periods[0].Name))
	}
	colours := periodColours(outline.Periods)
	for i, outlined := range outline.Periods {
		p.Periods = append(p.Periods, shownPeriod{outlined, colours[i]})
		if outlined.Warnings != nil {
			p.Thin++
		}
	}
	p.Years = chartYears(outline, colours)
	p.findUndated(outline.Documents)
	return nil
}

func (p *periodsPage) findUndated(documents []analysis.Document) {
	for _, document := range documents {
		if document.Date.Known {
			continue
		}
		p.AllUndated++
		if len(p.Undated) < pageRows {
			p.Undated = append(p.Undated, withinSources(document.Source))
		}
	}
}

// withinSources returns a document's path without the folders above the study's texts. Of a file that lies elsewhere, it returns the last folder and the name.
func withinSources(source string) string {
	source = filepath.ToSlash(source)
	if _, own, found := strings.Cut(source, path.Join(disk.FilesFolder(""), uploads.Texts)+"/"); found {
		return own
	}
	return path.Join(path.Base(path.Dir(source)), path.Base(source))
}
