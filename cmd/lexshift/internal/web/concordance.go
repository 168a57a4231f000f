package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// everyPeriod is the value of the parameter period that takes them all.
const everyPeriod = "all periods"

// bothPeriods is the value of the parameter period that takes the two of the chosen pair.
const bothPeriods = "both periods"

// keyLine is a line of a concordance: the word in the middle, and behind it the whole sentence and the text around that.
type keyLine struct {
	line
	Left, Key, Right string
	Before, After    string
}

// link is a text that leads to an address.
type link struct{ Text, To string }

// searchProblem is something wrong with what was typed.
type searchProblem struct {
	Text    string
	Instead []link // to searches that have no such problem
}

type concordancePage struct {
	Corpora, Periods, Orders, Fields, Values, Senses []string
	Corpus, Order, Sense                             string
	Name                                             string // of the query, in the spelling of the texts
	Runs                                             []link // to the same search in a run's texts
	Notes                                            []string
	Problems                                         []searchProblem
	Lines                                            []keyLine
	Pager                                            pager
	CSV, SentencesCSV, Frequency                     string
	isEntrySense                                     bool   // whether Sense is of the word's entry, and so holds without a run
	refusal                                          error  // why Sense or a year cannot be taken
	inCorpus                                         string // the query for the same forms without the run
}

// sentences is the concordance of a query, in a corpus or in the texts of a run.
func sentences(req *request) (any, error) {
	req.Title = "Search"
	p := new(concordancePage)
	q, err := p.query(req)
	if err != nil || strings.TrimSpace(q.Text) == "" && !req.wantsCSV() {
		return p, err
	}
	req.Title = "Uses of " + q.Text
	req.Choice.Word, req.Choice.Sense = q.Text, p.Sense
	if p.Sense != "" {
		req.Title += " (" + p.Sense + ")"
	}
	if p.refusal != nil {
		err = p.refusal
	} else if req.Query.Get("csv") == "sentences" {
		var table store.Table
		table, err = search.SentencesTable(req.ctx, req.db, q)
		req.offer("sentences", table)
	} else {
		err = p.showLines(req, q)
	}
	if isRefused := p.showProblem(req, err); isRefused && req.wantsCSV() {
		return nil, evidence.Unavailable(err.Error())
	} else if isRefused {
		return p, nil
	}
	return p, err
}

// query reads the address, and sets what the form offers.
func (p *concordancePage) query(req *request) (q search.ConcordanceQuery, err error) {
	asked := req.Query.Get
	q = search.ConcordanceQuery{
		Query: search.Query{Text: asked("word"), Regex: asked("regex") != ""}, With: asked("with"), Collocate: asked("collocate"),
		Side: asked("side"), Field: asked("field"), Sense: asked("sense"), NoReprints: asked("no-reprints") != "",
		Order: asked("order"), Context: 1,
	}
	if q.Field != "" { // the form sends a value whose field is still to be chosen
		q.Value = asked("value")
		p.Fields = []string{q.Field}
	}
	if err := number(req.Query, "one-in", &q.OneIn); err != nil {
		return q, err
	}
	for name, bound := range map[string]**int{"first": &q.FirstYear, "last": &q.LastYear} {
		if asked(name) != "" {
			*bound = new(int)
			if err := req.year(name, *bound); err != nil {
				p.refusal = badField{err}
			}
		}
	}
	if period := asked("period"); period != "" && period != everyPeriod {
		q.Periods = []string{period}
	}
	p.Orders = search.Orders()
	if err := p.chooseSense(req, &q); err != nil {
		return q, err
	}
	if asked("run") != "" || q.NeedsRun() {
		err = p.chooseRun(req, &q)
	} else {
		err = p.chooseCorpus(req, &q)
	}
	if err == nil {
		err = p.offerSenses(req, q)
	}
	if err == nil && (!slices.Contains(p.Orders, q.Order) || !slices.Contains([]string{"", search.Left, search.Right}, q.Side)) {
		return q, badRequest{fmt.Errorf("there is no order %q or no side %q here", q.Order, q.Side)}
	}
	p.Order = q.Order
	return q, err
}

// chooseSense settles which sense the address means. One that cannot be had is kept as the page's refusal, and leads to no run.
func (p *concordancePage) chooseSense(req *request, q *search.ConcordanceQuery) error {
	if p.Sense = q.Sense; q.Sense == "" {
		return nil
	}
	if err := req.checkAddress(); err != nil {
		return err
	}
	if q.Run, q.Model = req.Query.Get("run"), req.Query.Get("model"); q.Run == "" {
		q.Corpus = req.Query.Get("corpus")
	} else if _, err := req.db.FindRun(req.ctx, q.Run); err != nil {
		return err
	}
	err := q.ChooseSense(req.ctx, req.db)
	if errors.As(err, new(search.Unanswerable)) {
		p.refusal, q.Sense = err, ""
		return nil
	}
	if sense := q.EntrySense(); sense != nil {
		p.Sense, p.isEntrySense = sense.Label(), true
	}
	return err
}

// offerSenses puts the senses of the word's entry first in the menu, before any of the run.
func (p *concordancePage) offerSenses(req *request, q search.ConcordanceQuery) error {
	labels, err := search.SenseLabels(req.ctx, req.db, p.Corpus, q.Run, q.Query)
	p.Senses = withChosen(append(labels, p.Senses...), p.Sense)
	return err
}

// chooseCorpus is query for the whole corpus.
func (p *concordancePage) chooseCorpus(req *request, q *search.ConcordanceQuery) (err error) {
	if p.Corpora, err = req.chooseCounts(); err != nil {
		return err
	}
	p.Corpus = cmp.Or(q.Corpus, req.Choice.Counting.Corpus)
	p.Orders = slices.DeleteFunc(p.Orders, func(order string) bool { return order == search.MostTypical })
	q.Corpus, q.Order = p.Corpus, cmp.Or(q.Order, search.ByDate)
	runs, err := search.RunsOf(req.ctx, req.db, p.Corpus)
	for _, run := range runs {
		p.Runs = append(p.Runs, link{run, req.With("run", run, "period", everyPeriod, "order", q.Order, "corpus", "", "page", "")})
	}
	return err
}

// chooseRun is query for the texts of a run. Unless the address says otherwise, it takes the most typical uses of the pair's first period.
func (p *concordancePage) chooseRun(req *request, q *search.ConcordanceQuery) (err error) {
	if err := req.choose(); err != nil {
		return err
	}
	c := req.Choice
	q.Run, q.Model, q.Order = c.Run, c.Model, cmp.Or(q.Order, search.MostTypical)
	p.Corpus = req.Run.Corpus
	if p.Periods, err = req.db.PeriodNames(req.ctx, c.Run); err != nil {
		return err
	}
	req.Period = cmp.Or(req.Query.Get("period"), c.A)
	if len(p.Periods) > 2 || req.Period == bothPeriods {
		p.Periods = append(p.Periods, bothPeriods)
	}
	p.Periods = append(p.Periods, everyPeriod)
	switch {
	case !slices.Contains(p.Periods, req.Period):
		return badRequest{fmt.Errorf("there is no period %q here", req.Period)}
	case req.Period == bothPeriods:
		q.Periods = []string{c.A, c.B}
	case req.Period != everyPeriod:
		q.Periods = []string{req.Period}
	}
	if p.inCorpus, err = search.QueryInCorpus(req.ctx, req.db, c.Run, q.Query); err != nil {
		return err
	}
	p.Senses, err = search.SenseNames(req.ctx, req.db, c.Run, c.Model, q.Text)
	return err
}

// showLines sets the page's lines, and what follows from them.
func (p *concordancePage) showLines(req *request, q search.ConcordanceQuery) (err error) {
	var found *search.Concordance
	if p.Pager, err = req.window(func(skip, limit int) (_ int, err error) {
		q.Skip, q.Limit = skip, limit
		if found, err = search.FindConcordance(req.ctx, req.db, q); err != nil {
			return 0, err
		}
		return found.Uses, nil
	}); err != nil {
		return err
	}
	lines, err := found.Lines(req.ctx)
	if err != nil {
		return err
	}
	p.CSV = req.offer("uses", search.LinesTable(lines))
	if req.wantsCSV() {
		return nil
	}
	p.Name, p.Order, p.Notes = found.Name, found.Order, found.Notes
	p.Pager.Of = "uses, in " + found.Spread()
	if found.Uses == 1 {
		p.Pager.Of = "use"
	}
	if found.Order != q.Order {
		p.Orders = slices.DeleteFunc(p.Orders, func(order string) bool { return order == q.Order })
	}
	if q.Sense == "" {
		p.SentencesCSV = req.offer("sentences", store.Table{})
	}
	if q.Run == "" {
		p.Frequency = "/frequency" + queryWith(url.Values{}, []any{"corpus", p.Corpus, "query", q.Text, "regex", req.Query.Get("regex"), "sense", p.Sense})
	}
	for _, use := range lines {
		p.Lines = append(p.Lines, newKeyLine(use))
		meta, _ := use.Meta.(map[string]any)
		p.Fields = slices.AppendSeq(p.Fields, maps.Keys(meta))
	}
	// The fields are those of the lines, since reading every document's would take longer than the search.
	p.Fields = slices.Compact(slices.Sorted(slices.Values(append(p.Fields, "title"))))
	if q.Field != "" && q.Value == "" {
		const mostSuggested = 1000
		p.Values, err = found.Values(req.ctx, q.Field, mostSuggested)
	}
	return err
}

// showProblem reports whether an error is due to what was typed. If so, each of the errors that it joins stands below the form.
func (p *concordancePage) showProblem(req *request, err error) bool {
	each := []error{err}
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		each = joined.Unwrap()
	}
	for _, err := range each {
		problem, isTyped := describeSearchProblem(req, err)
		if !isTyped {
			return false
		}
		p.Problems = append(p.Problems, problem)
	}
	return req.ctx.Err() == nil
}

// describeSearchProblem returns what a reader is told of an error, and whether that is due to what was typed.
func describeSearchProblem(req *request, err error) (problem searchProblem, isTyped bool) {
	const mostOffered = 60
	offer := func(parameter string, values []string) {
		for _, value := range values[:min(mostOffered, len(values))] {
			problem.Instead = append(problem.Instead, link{value, req.With(parameter, value, "page", "")})
		}
	}
	if unknown, isUnknown := errors.AsType[search.UnknownValue](err); isUnknown {
		problem.Text = unknown.Problem()
		offer("value", unknown.Values)
	} else if failure, isNoMatch := errors.AsType[search.NoMatch](err); isNoMatch {
		offer("word", failure.Alike)
		failure.Alike = nil
		problem.Text = failure.Error()
	} else if errors.As(err, new(search.BadQuery)) || errors.As(err, new(search.Unanswerable)) || errors.As(err, new(store.UnknownWord)) ||
		errors.As(err, new(badField)) {
		problem.Text = err.Error()
	}
	return problem, problem.Text != ""
}

// InCorpus links to the same search in the whole corpus, without what belongs to a run.
func (p *concordancePage) InCorpus(req *request) string {
	changes := []any{"corpus", p.Corpus, "word", p.inCorpus}
	for _, name := range []string{"run", "model", "pair", "metric", "period", "no-reprints", "one-in", "page"} {
		changes = append(changes, name, "")
	}
	if !p.isEntrySense {
		changes = append(changes, "sense", "")
	}
	if req.Query.Get("order") == search.MostTypical {
		changes = append(changes, "order", "")
	}
	return req.With(changes...)
}

// ToCorpus links from the page of a query in a run to its uses in the whole corpus.
func (req *request) ToCorpus() string {
	return "/sentences" + queryWith(url.Values{}, []any{"corpus", req.Run.Corpus, "word", req.Choice.Word, "regex", req.Query.Get("regex")})
}

func newKeyLine(use search.Line) keyLine {
	const reach = 90 // characters on each side, which is more than a wide screen shows
	quotation := evidence.Quotation{Period: use.Period, Year: use.Year, Source: use.Source, Title: use.Title, Passage: use.Passage, Meta: use.Meta}
	l := keyLine{line: placedLine(quotation), Before: use.Before, After: use.After}
	l.Left, l.Key, l.Right = use.InContext(reach)
	if l.Whole == nil {
		l.Whole = l.Parts
	}
	return l
}
