package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// everyPeriod is the value of the parameter period that takes them all.
const everyPeriod = "all periods"

// keyLine is a line of a concordance: the word in the middle, and behind it the whole sentence and the text around that.
type keyLine struct {
	line
	Left, Key, Right string
	Before, After    string
}

type concordancePage struct {
	Periods, Orders, Fields, Senses []string
	Order, Problem                  string
	Lines                           []keyLine
	Pager                           pager
	CSV, SentencesCSV               string
}

// sentences is the concordance of a word.
func sentences(req *request) (any, error) {
	if err := req.chooseWord(); err != nil {
		return nil, err
	}
	req.Title = "Uses of " + req.Choice.Word
	p := new(concordancePage)
	q, err := p.query(req)
	if err != nil {
		return nil, err
	}
	if req.Query.Get("csv") == "sentences" {
		all, err := evidence.Sentences(req.ctx, req.db, q)
		req.offer("sentences", store.TableOf(all).Only("period", "year", "title", "text", "typicality", "source", "position", "meta", "uses"))
		return p, err
	}
	var found evidence.Concordance
	if p.Pager, err = req.window(func(skip, limit int) (_ int, err error) {
		q.Skip, q.Limit = skip, limit
		found, err = evidence.ReadConcordance(req.ctx, req.db, q)
		return found.Uses, err
	}); errors.As(err, new(evidence.Unavailable)) && !req.wantsCSV() {
		p.Problem = err.Error() // below the form, which keeps what was typed
		return p, nil
	} else if err != nil {
		return nil, err
	}
	p.Pager.Of = "uses, in " + say.Count(found.Sentences, "sentence")
	p.CSV = req.offer("uses", found.Table())
	if q.Sense == "" {
		p.SentencesCSV = req.offer("sentences", store.Table{})
	}
	if !req.wantsCSV() {
		for _, use := range found.Lines {
			p.Lines = append(p.Lines, newKeyLine(use))
		}
	}
	return p, nil
}

// query reads the address, and sets what the form offers.
func (p *concordancePage) query(req *request) (q evidence.ConcordanceQuery, err error) {
	c, asked := req.Choice, req.Query.Get
	q = evidence.ConcordanceQuery{Run: c.Run, Model: c.Model, Word: c.Word, With: asked("with"), Collocate: asked("collocate"), Field: asked("field"), Sense: asked("sense"), Context: 1}
	if q.Field != "" { // the form sends a value whose field is still to be chosen
		q.Value = asked("value")
	}
	for name, bound := range map[string]**int{"first": &q.FirstYear, "last": &q.LastYear} {
		if asked(name) != "" {
			*bound = new(int)
			if err := number(req.Query, name, *bound); err != nil {
				return q, err
			}
		}
	}
	if p.Periods, err = req.db.PeriodNames(req.ctx, c.Run); err != nil {
		return q, err
	}
	if p.Fields, err = evidence.Fields(req.ctx, req.db, c.Run); err != nil {
		return q, err
	}
	if p.Senses, err = evidence.SenseNames(req.ctx, req.db, c.Pair, c.Word); err != nil {
		return q, err
	}
	if req.Period = cmp.Or(asked("period"), c.A); slices.Contains(p.Periods, req.Period) {
		q.Period = req.Period
	}
	p.Periods, p.Orders, q.Order = append(p.Periods, everyPeriod), evidence.Orders(), cmp.Or(asked("order"), evidence.MostTypical)
	if !slices.Contains(p.Orders, q.Order) || !slices.Contains(p.Periods, req.Period) {
		return q, badRequest{fmt.Errorf("there is no period %q or no order %q here", req.Period, q.Order)}
	}
	typical, err := evidence.HasTypicalUses(req.ctx, req.db, c.Run, c.Word, q.Period)
	if !typical && q.Sense == "" {
		if p.Orders = p.Orders[1:]; q.Order == evidence.MostTypical {
			q.Order = evidence.Mixed
		}
	}
	p.Order = q.Order
	return q, err
}

func newKeyLine(use evidence.Line) keyLine {
	const reach = 90 // characters on each side, which is more than a wide screen shows
	l := keyLine{line: placedLine(use.Quotation), Before: use.Before, After: use.After}
	l.Left, l.Key, l.Right = use.InContext(reach)
	if l.Whole == nil {
		l.Whole = l.Parts
	}
	return l
}
