package web

import (
	"errors"
	"slices"

	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/analysis/relation"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// answer is what the page of a question shows below its form.
type answer struct {
	Problem string // why the question as typed has no answer
	Subject string // the word with its sense, if the question keeps to one
	Picture *picture
	Tables  []titledGrid
	Pager   *pager
	Lines   []titledLines
	Options map[string][]string // for the form's menus
}

// answering shows a question's page. What is wrong with the question stands below the form, which keeps what was typed.
func answering(title string, fill func(*request, *answer) error) page {
	return func(req *request) (any, error) {
		if err := req.choose(); err != nil {
			return nil, err
		}
		req.Title = title + " in " + req.Choice.Run
		a := &answer{Options: map[string][]string{}}
		err := fill(req, a)
		_, isUnavailable := errors.AsType[evidence.Unavailable](err)
		if _, isUnknown := errors.AsType[store.UnknownWord](err); (isUnavailable || isUnknown) && !req.wantsCSV() {
			a.Problem, err = err.Error(), nil
		}
		return a, err
	}
}

// offerSenses fills the menu of senses, if the question is about one word that has an entry in a corpus, and has the title name the chosen one.
// A sense that the word lacks stays in the menu, so that the reader can take it back.
func (a *answer) offerSenses(req *request, corpus string) (err error) {
	c := &req.Choice
	if len(c.Words) == 1 {
		if a.Options["sense"], err = search.SenseLabels(req.ctx, req.db, corpus, c.Run, search.Query{Text: c.Words[0], Regex: c.IsRegex}); err != nil {
			return err
		}
	}
	if c.Sense == "" {
		return nil
	}
	if len(c.Words) == 1 && a.Options["sense"] != nil {
		sense, err := search.FindSense(req.ctx, req.db, corpus, c.Run, search.Query{Text: c.Words[0], Regex: c.IsRegex}, c.Sense)
		if err == nil { // the question itself reports any error
			c.Sense, a.Subject = sense.Label(), sense.Title()
			req.Title += ": " + a.Subject
		}
	}
	a.Options["sense"] = withChosen(a.Options["sense"], c.Sense)
	return nil
}

// withChosen returns the options of a menu, with the chosen one among them unless that is empty.
func withChosen(options []string, chosen string) []string {
	if chosen == "" || slices.Contains(options, chosen) {
		return options
	}
	return append(options, chosen)
}

// addPaged adds a table that may be long, a page at a time.
func (a *answer) addPaged(req *request, title, name string, table store.Table, hidden ...string) error {
	table, pager, err := req.paged(table)
	a.Tables = append(a.Tables, titledGrid{title, req.grid(name, table, hidden...)})
	if pager.Total > pageRows {
		a.Pager = &pager
	}
	return err
}

// when shows the curves of the typed words, or else the time line of all changed words.
var when = answering("Onsets", func(req *request, a *answer) (err error) {
	if a.Options["cause"], err = evidence.StoredCauses(req.ctx, req.db, req.Choice.Pair); err != nil {
		return err
	}
	if req.Choice.Words != nil {
		dating, err := req.Choice.Dating(req.ctx, req.db)
		if err != nil {
			return err
		}
		req.Choice.Pair = dating.Pair
		return a.showDating(req, dating)
	}
	timeline, err := req.Choice.Timeline(req.ctx, req.db)
	if err != nil {
		return err
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "timeline", "When the changed words began to change")(timeline.Figure()); err != nil {
		return err
	}
	return a.addPaged(req, "The earliest first", "onsets", timeline.Table(), "kind", "p", "turn", "period_a", "period_b")
})

// showDating sets the curves and the onsets of some words.
func (a *answer) showDating(req *request, dating plots.Dating) error {
	hidden := []string{"p", "turn"}
	if !dating.SeveralPairs {
		hidden = append(hidden, "period_a", "period_b")
	}
	a.Tables = []titledGrid{{"", req.grid("onsets", evidence.TurnsTable(dating.Onsets), hidden...)}}
	a.Picture = new(picture)
	err := req.picture(a.Picture, "when", "The share by year with its 95% band, and the onset with its interval")(dating.Curve())
	a.Picture.CSV = req.offer("curve", store.TableOf(dating.Curves))
	return err
}

// asksVocabulary reports whether the reader pressed the button that ranks all words, which takes a while.
func (req *request) asksVocabulary() bool { return req.Query.Has("all") && req.Choice.Words == nil }

var relate = answering("Related words", func(req *request, a *answer) error {
	a.Options["measure"] = relation.Measures()
	if req.Choice.Words == nil && !req.asksVocabulary() {
		return nil
	}
	if err := a.offerSenses(req, req.Run.Corpus); err != nil {
		return err
	}
	found, err := req.Choice.Relations(req.ctx, req.db)
	if err != nil {
		return err
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "relate", "With 95% intervals")(found.Lines()); err != nil {
		return err
	}
	if req.asksVocabulary() {
		return a.addPaged(req, "The surest moves toward them first", "change", found.ChangesTable(), "period_a", "period_b", "measure")
	}
	a.Tables = []titledGrid{{"Differences", req.grid("change", found.ChangesTable())}, {"Values", req.grid("values", found.ValuesTable())}}
	return nil
})

var contrast = answering("Groups compared", func(req *request, a *answer) error {
	const details = 5
	fields, err := evidence.Fields(req.ctx, req.db, req.Choice.Run)
	a.Options["by"], a.Options["within"] = fields, slices.Concat([]string{"period", "decade"}, fields)
	if err != nil || req.Choice.Words == nil && !req.asksVocabulary() {
		return err
	}
	if err := a.offerSenses(req, req.Run.Corpus); err != nil {
		return err
	}
	found, err := req.Choice.Contrasts(req.ctx, req.db, details)
	if err != nil {
		return err
	}
	a.Picture = new(picture)
	if err := req.picture(a.Picture, "contrast", "With 95% intervals")(found.Whiskers()); err != nil {
		return err
	}
	if err := a.addPaged(req, "Differences", "differences", store.TableOf(found.Differences)); err != nil || len(found.Collocates) == 0 {
		return err
	}
	collocates := req.grid("collocates", store.TableOf(found.Collocates))
	req.linkGroupCollocates(collocates, found.Collocates, fields)
	a.Tables = append(a.Tables, titledGrid{"Collocates of each group", collocates})
	req.Notes.Note("A collocate leads to all its lines in its group, outside reprints. Its share is that in the uses which were compared: " +
		"a sample where the word is frequent, or where something is held fixed.")
	title := func(u evidence.GroupUse) string { return u.Word + " in " + u.Group + ", unlike " + u.Against }
	a.Lines = titled(found.Uses, title, title, func(u evidence.GroupUse) line { return placedLine(u.Quotation) })
	return nil
})
