package web

import (
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/sample"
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
	Ticked  []string            // those of the options of groups that are chosen
}

// answering shows a question's page. Of the two functions, offer fills the form's menus, and fill gives the answer.
// What is wrong with the question stands below the form, which keeps what was typed.
func answering(title string, offer, fill func(*request, *answer) error) page {
	return func(req *request) (any, error) {
		refusal := req.choose()
		if refusal != nil && !errors.As(refusal, new(badField)) {
			return nil, refusal
		}
		req.Title = title + " in " + req.Choice.Run
		a := &answer{Options: map[string][]string{}}
		if err := offer(req, a); err != nil {
			return nil, err
		}
		err := refusal
		if err == nil {
			err = fill(req, a)
		}
		isRefused := refusal != nil || errors.As(err, new(evidence.Unavailable)) || errors.As(err, new(store.UnknownWord))
		if isRefused && !req.wantsCSV() {
			a.Problem, err = req.Worded(err.Error()), nil
		}
		return a, err
	}
}

// badField is the error for what a reader may have typed into the form of a question. The run and the pair are known by then.
type badField struct{ error }

// Unwrap lets it count as a badRequest where there is no form to show.
func (b badField) Unwrap() error { return badRequest(b) }

// chooseQuestion ends choose. It checks the fields of the questions' forms, and says what time a question is about.
func (req *request) chooseQuestion() error {
	c := &req.Choice
	problems := []error{c.Validate()}
	if c.Unit != "" {
		problems = append(problems, req.db.CheckField(req.ctx, c.Run, "--unit", sample.UnitField(c.Unit, "")))
	}
	if c.Words == nil && slices.Contains([]string{"when", "timeline"}, req.pageName()) {
		problems = append(problems, req.year("first-year", &c.Years.First), req.year("last-year", &c.Years.Last))
	}
	req.Period = req.timeOfQuestion()
	if err := errors.Join(problems...); err != nil {
		return badField{err}
	}
	return nil
}

// timeOfQuestion names the time that a page or a figure is about, or returns "" if that is the chosen pair of periods.
func (req *request) timeOfQuestion() string {
	c := req.Choice
	switch req.pageName() {
	case "contrast":
		return everyPeriod
	case "when":
		if c.Words != nil && c.EachItsPair && len(req.Pairs) > 1 {
			return "each word in its own periods"
		}
	case "relate":
		length, ofMonths, _ := period.Step(c.Every) // which Validate checks
		if length > 0 && ofMonths {
			return "steps of " + say.Count(length, "month")
		} else if length > 0 {
			return "steps of " + say.Count(length, "year")
		}
	}
	return ""
}

// year reads a parameter that holds a year, and may be absent or empty.
func (req *request) year(name string, into *int) error {
	if err := number(req.Query, name, into); err != nil {
		return fmt.Errorf("%q is no year; give one such as 1914, or -44 for 44 BC", req.Query.Get(name))
	}
	return nil
}

// typedGroups returns the values that are ticked, each of which is a parameter group, and then those in the list groups.
func (req *request) typedGroups() []string {
	return append(filledIn(req.Query["group"]), listEntry.FindAllString(req.Query.Get("groups"), -1)...)
}

// TakesPair reports whether what the page shows depends on the chosen pair of periods.
func (req *request) TakesPair() bool { return req.Period == "" || req.Page == "when" }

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

// offerUnits fills the menu of units with the document and the fields of the run's documents, and returns those fields.
func (a *answer) offerUnits(req *request) (fields []string, err error) {
	fields, err = evidence.Fields(req.ctx, req.db, req.Choice.Run)
	a.Options["unit"] = withChosen(slices.Concat([]string{"document"}, fields), req.Choice.Unit)
	return fields, err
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

// asksVocabulary reports whether the reader pressed the button that ranks all words, which takes a while.
func (req *request) asksVocabulary() bool { return req.Query.Has("all") && req.Choice.Words == nil }
