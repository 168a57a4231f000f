package entries

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/date"
	"lexshift/internal/period"
	"lexshift/internal/say"
	"lexshift/store"
)

// What a share rests on.
const (
	// OfModel is a count of the model's senses. Its interval does not allow for the model's errors.
	OfModel = "model"
	// Corrected is the model's share, corrected by a random sample that people labelled.
	Corrected = "corrected"
	// OfPeople is a count of uses that people have all labelled.
	OfPeople = "people"
)

// Estimate is a sense's share of some uses, with its 95% interval.
type Estimate struct {
	Share float64 `db:"share"`
	Low   float64 `db:"low"`
	High  float64 `db:"high"`
	Basis string  `db:"basis"`

	estimate senses.Share
}

// observe returns what is known of some uses. units has a number for each use's, or is nil for the entry's own.
func (e *Entry) observe(uses []*Use, units []int) []senses.Observation {
	observations := make([]senses.Observation, len(uses))
	for i, u := range uses {
		o := senses.Observation{Unit: u.Unit, Weight: u.Weight, Model: make([]float32, len(e.Senses)), Stratum: u.Stratum}
		if units != nil {
			o.Unit = units[i]
		}
		copy(o.Model, u.Probabilities)
		given := u.Labels
		if given == nil {
			given = []string{u.Sense}
		}
		if !u.IsDoubtful {
			o.Given = make([]float32, len(e.Senses))
			for _, sense := range given {
				o.Given[e.place(sense)] = 1 / float32(len(given))
			}
		}
		o.IsRandom = u.IsRandom && u.Labels != nil
		observations[i] = o
	}
	return observations
}

func (e *Entry) estimator() senses.Estimator {
	return senses.NewEstimator(e.observe(e.Uses, nil), len(e.Senses))
}

// shares returns the share of some uses that each of Senses has.
func (e *Entry) shares(estimator senses.Estimator, uses []*Use, units []int) []Estimate {
	basis := OfModel
	isModels := func(u *Use) bool { return u.Weight > 1 || !u.IsJudged }
	if len(uses) > 0 && !slices.ContainsFunc(uses, isModels) {
		basis = OfPeople
		estimator.Labels = 0
	}
	estimates, labels := estimator.Shares(e.observe(uses, units))
	if labels > 0 {
		basis = Corrected
	}
	shares := make([]Estimate, len(estimates))
	for at, s := range estimates {
		shares[at] = Estimate{Share: s.Share, Low: s.Low, High: s.High, Basis: basis, estimate: s}
	}
	return shares
}

// BasisNote returns a sentence on what some shares rest on, given their bases.
func BasisNote(bases []string) string {
	const remedy = "To correct them, have people label the uses of senses --show sample."
	hasModel, hasCorrected := slices.Contains(bases, OfModel), slices.Contains(bases, Corrected)
	switch {
	case hasModel && hasCorrected:
		return "Where the basis is model, the shares are the model's, since too few random labels fall there. The others are corrected by people's labels."
	case hasModel:
		return "The shares are the model's, and their intervals do not allow for its errors. " + remedy
	case hasCorrected:
		return "The shares are corrected by a random sample that people labelled, and their intervals allow for the model's errors."
	}
	return ""
}

// Steps says how to divide a curve. Without either, a curve has steps that can be read, or a DWUG's groupings.
type Steps struct {
	Every string // years, or months as in 6m
	By    string // a field of the documents
}

// Point is a sense's share in one step.
type Point struct {
	Word  string `db:"word"`
	Sense string `db:"sense"`
	Name  string `db:"name"`
	Group string `db:"group,null"`
	// FirstYear and LastYear are those of the step's earliest and latest use.
	FirstYear *int `db:"first_year"`
	LastYear  *int `db:"last_year"`
	// First and Last are the same with the month. They are set only under steps of months.
	First string `db:"first_month,null"`
	Last  string `db:"last_month,null"`
	Estimate
	Uses int `db:"uses"` // of all senses, that were read in the step
}

// Curve returns the share of each listed sense in each step that has uses, sense by sense, and notes on what it leaves out.
func (e *Entry) Curve(ctx context.Context, db *store.DB, by Steps) (points []Point, notes []string, err error) {
	if by == (Steps{}) && e.corpus.Marked {
		by.By = groupingField
	}
	length, ofMonths, err := period.Step(by.Every)
	if err != nil {
		return nil, nil, err
	}
	groups, err := e.groupsBy(ctx, db, by.By)
	if err != nil {
		return nil, nil, err
	}
	estimator := e.estimator()
	listed := e.Listed()
	bySense := make([][]Point, len(listed))
	leftOut := len(e.Uses)
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for _, step := range stepsOf(groups[group], length, ofMonths, by.By != "", estimator.Labels) {
			leftOut -= len(step)
			shares := e.shares(estimator, step, nil)
			for i, s := range listed {
				p := Point{Word: e.Word, Sense: s.Sense, Name: s.Name, Group: group, Estimate: shares[s.Position-1], Uses: len(step)}
				p.setTime(step, ofMonths)
				bySense[i] = append(bySense[i], p)
			}
		}
	}
	if leftOut > 0 {
		notes = append(notes, fmt.Sprintf("The curve of %s leaves out %s without a %s.", e.Word, say.Count(leftOut, "use"), lacking(by, ofMonths)))
	}
	return slices.Concat(bySense...), notes, nil
}

// lacking names what a use needs to be in a curve.
func lacking(by Steps, ofMonths bool) string {
	time := "date"
	if ofMonths {
		time = "month"
	}
	switch {
	case by.By == "":
		return time
	case by.Every == "":
		return "value of " + by.By
	}
	return time + " or a value of " + by.By
}

// groupingField is a DWUG's name for the period of a use.
const groupingField = "grouping"

// groupsBy returns the uses by their documents' values of a field, in order of time. For no field, all are under "".
func (e *Entry) groupsBy(ctx context.Context, db *store.DB, field string) (map[string][]*Use, error) {
	if field == "" {
		return map[string][]*Use{"": e.Uses}, nil
	}
	ids := make([]int64, len(e.Uses))
	for i, u := range e.Uses {
		ids[i] = u.DocumentID
	}
	documents, err := e.corpus.documents(ctx, db, ids, field)
	if err != nil {
		return nil, err
	}
	groups := map[string][]*Use{}
	for _, u := range e.Uses {
		if group := documents[u.DocumentID].group; group != "" {
			groups[group] = append(groups[group], u)
		}
	}
	return groups, nil
}

func (p *Point) setTime(step []*Use, withMonths bool) {
	dated := (&Entry{Uses: step}).dated()
	if len(dated) == 0 {
		return
	}
	first, last := dated[0].Document.Date, dated[len(dated)-1].Document.Date
	p.FirstYear, p.LastYear = &first.Year, &last.Year
	if withMonths {
		first.Day, last.Day = 0, 0
		p.First, p.Last = first.String(), last.String()
	}
}

// stepsOf cuts some uses, which are in order of time, into steps of a length. For the length 0 a group stays whole,
// and other uses get steps that can be read. labels is how many random ones the word has.
func stepsOf(uses []*Use, length int, ofMonths, isGroup bool, labels int) [][]*Use {
	if length == 0 && isGroup {
		return [][]*Use{uses}
	}
	dated := slices.DeleteFunc(slices.Clone(uses), func(u *Use) bool { return !u.Document.Date.Known || ofMonths && u.Document.Date.Month == 0 })
	if len(dated) == 0 {
		return nil
	} else if length > 0 {
		return cut(dated, length, ofMonths)
	}
	const mostSteps, fewestUses = 24, 12
	years := dated[len(dated)-1].Document.Date.Year - dated[0].Document.Date.Year + 1
	round := []int{1, 2, 5, 10, 20, 25, 50, 100, 200, 500}
	length = round[len(round)-1]
	if at := slices.IndexFunc(round, func(n int) bool { return n*mostSteps >= years }); at >= 0 {
		length = round[at]
	}
	return joinThin(cut(dated, length, false), func(step []*Use) bool {
		random := 0
		for _, u := range step {
			if u.IsRandom && u.Labels != nil {
				random++
			}
		}
		return len(step) < fewestUses || labels > 0 && random < senses.FewestRandom
	})
}

// cut returns the steps that have uses. A step begins at a multiple of its length.
func cut(dated []*Use, length int, ofMonths bool) (steps [][]*Use) {
	number := func(d date.Date) int {
		time := d.Year
		if ofMonths {
			time = 12*d.Year + d.Month - 1
		}
		return time - (time%length+length)%length
	}
	for i, u := range dated {
		if i == 0 || number(u.Document.Date) != number(dated[i-1].Document.Date) {
			steps = append(steps, nil)
		}
		steps[len(steps)-1] = append(steps[len(steps)-1], u)
	}
	return steps
}

// joinThin joins the step with the fewest uses of those that are thin to its smaller neighbour, until none is thin or one is left.
func joinThin(steps [][]*Use, isThin func([]*Use) bool) [][]*Use {
	for len(steps) > 1 {
		at := -1
		for i, step := range steps {
			if isThin(step) && (at < 0 || len(step) < len(steps[at])) {
				at = i
			}
		}
		if at < 0 {
			break
		}
		if at == len(steps)-1 || at > 0 && len(steps[at-1]) < len(steps[at+1]) {
			at--
		}
		steps = slices.Replace(steps, at, at+2, slices.Concat(steps[at], steps[at+1]))
	}
	return steps
}
