package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"lexshift/internal/analysis/rate"
	"lexshift/internal/analysis/units"
	"lexshift/internal/input/date"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// FrequencyQuery asks how often some queries match in each step of time, in each group, or in both.
type FrequencyQuery struct {
	Selection
	Queries []string
	Regex   bool
	// Sense, unless empty, keeps the one query to that sense of its entry, which is given by its number or its name.
	Sense string
	// Every is a number of years, or of months as in 6m, and By a field. Without either, the steps are single years.
	Every, By string
	// MostSteps, where Every and By are empty, asks for the shortest round steps of which the corpus has about so many or fewer.
	// A corpus of few documents gets fewer still.
	MostSteps int
}

// Frequency is a query's uses in the documents of one step and group.
type Frequency struct {
	Query  string `db:"query"`
	Value  string `db:"value,null"`  // of the field By
	Months string `db:"months,null"` // as 2020-01..2020-06, where the steps are of months
	// FirstYear and LastYear are those of the earliest and latest document, with or without a use. They are nil if none is dated.
	FirstYear    *int    `db:"first_year"`
	LastYear     *int    `db:"last_year"`
	Count        int     `db:"count"`
	PerMillion   float64 `db:"per_million"`
	Low          float64 `db:"low"`
	High         float64 `db:"high"`
	Documents    int     `db:"documents"` // that have a use
	AllDocuments int     `db:"all_documents"`
	Tokens       int     `db:"tokens"`
	Note         string  `db:"note,null"`
	// First and Last are the dates of those documents, as exact as the steps.
	First, Last date.Date
	// IsUnread says that the word has uses here, of which its entry has read none. The count of a sense is then unknown.
	IsUnread bool
}

// Frequencies answers a FrequencyQuery.
type Frequencies struct {
	Corpus, By string
	Sense      *Sense // nil unless the query keeps to one
	// Step is the length of the steps in years, or in months where OfMonths. It is 0 for groups that are not divided in time.
	Step     int
	OfMonths bool
	// Rows are in the order of the queries, the values and time. Documents without a value or a date have rows too, which come last.
	Rows []Frequency
}

// Table returns the rows, with the columns value and months only where they were asked for, as are sense and name.
func (f Frequencies) Table() store.Table {
	table := store.TableOf(f.Rows)
	if f.Sense != nil {
		others := table.Columns[1:]
		table = table.With("sense", f.Sense.Sense).With("name", f.Sense.Name).Only(slices.Concat([]string{"query", "sense", "name"}, others)...)
	}
	for i, row := range f.Rows {
		if row.IsUnread {
			table.Set(i, "count", nil)
			table.Set(i, "documents", nil)
		}
	}
	if f.By == "" {
		table = table.Without("value")
	}
	if !f.OfMonths {
		table = table.Without("months")
	}
	return table
}

// ReadFrequencies counts each query. It tells report which forms matched, and which queries it leaves out since they match nothing.
// If that is all of them, the error holds each one's NoMatch.
func ReadFrequencies(ctx context.Context, db *store.DB, q FrequencyQuery, report progress.Reporter) (Frequencies, error) {
	selection, err := q.resolve(ctx, db, q.By)
	if err != nil {
		return Frequencies{}, err
	}
	f := Frequencies{Corpus: selection.Corpus, By: q.By}
	if err := f.chooseStep(ctx, db, q); err != nil {
		return f, err
	}
	documents, err := db.SelectionQuery(ctx, selection)
	if err != nil {
		return f, Unanswerable{err}
	}
	matched, err := q.find(ctx, db, f.Corpus, report)
	if err != nil {
		return f, err
	}
	if q.Sense != "" {
		if f.Sense, err = q.findSense(ctx, db, f.Corpus, report); err != nil {
			return f, err
		}
	}
	documents = f.withSteps(documents)
	byValue := selection.Unit != ""
	if byValue {
		if byValue, err = keepsValues(ctx, db, documents); err != nil {
			return f, err
		}
	}
	var cells []cell
	read := func(uses map[int64]float64) ([]cell, error) { return readCells(ctx, db, documents, uses, byValue) }
	for _, found := range matched {
		if f.Sense != nil {
			cells, err = f.Sense.readCells(read)
		} else {
			cells, err = read(found.usesByDocument())
		}
		if err != nil {
			return f, err
		}
		f.addRows(found.Name, cells)
	}
	if len(cells) == 0 {
		return f, unanswerablef("--where %q keeps no document; lexshift info --by FIELD lists a field's values", q.Where)
	}
	if byValue {
		report.Note("The intervals count all documents with one %s as one unit.", selection.Unit)
	}
	f.noteDocuments(cells, q.Where != "", report)
	return f, nil
}

// find returns what each query matches, once each.
func (q FrequencyQuery) find(ctx context.Context, db *store.DB, corpus string, report progress.Reporter) (matched []Found, err error) {
	var unmatched []error
	for _, text := range q.Queries {
		found, err := Find(ctx, db, corpus, Query{Text: text, Regex: q.Regex})
		if errors.As(err, new(NoMatch)) {
			unmatched = append(unmatched, err)
		} else if errors.As(err, new(BadQuery)) && len(q.Queries) > 1 {
			unmatched = append(unmatched, fmt.Errorf("%.60q cannot be searched for: %w", text, err))
		} else if err != nil {
			return nil, Unanswerable{err}
		} else if !slices.ContainsFunc(matched, func(f Found) bool { return f.Name == found.Name }) {
			matched = append(matched, found)
		}
	}
	if matched == nil {
		return nil, Unanswerable{cmp.Or(errors.Join(unmatched...), errors.New("name a word to count"))}
	}
	for _, found := range matched {
		for _, note := range found.Notes() {
			report.Note("%s", note)
		}
	}
	for _, problem := range unmatched {
		report.Note("Left out: %v", problem)
	}
	return matched, nil
}

func (f *Frequencies) chooseStep(ctx context.Context, db *store.DB, q FrequencyQuery) (err error) {
	if q.Every != "" || q.By != "" {
		if f.Step, f.OfMonths, err = period.Step(q.Every); err != nil {
			return Unanswerable{err}
		}
		return nil
	}
	f.Step = 1
	if q.MostSteps == 0 {
		return nil
	}
	var years, documents int
	const query = "SELECT coalesce(max(year) - min(year) + 1, 0), count(year) FROM documents WHERE corpus = ?"
	err = db.Each(ctx, query, []any{f.Corpus}, []any{&years, &documents}, func() error { return nil })
	const fewestSteps, documentsPerStep = 8, 8
	steps := min(q.MostSteps, max(fewestSteps, documents/documentsPerStep))
	for _, f.Step = range []int{1, 2, 5, 10, 20, 50, 100, 200} {
		if years <= f.Step*steps {
			break
		}
	}
	return err
}

// cell is a query's uses in the documents of one group and step.
type cell struct {
	rate.Sums
	value                   string
	first, last             *int // years, or where the steps are of months, months since the year 0
	documents, allDocuments int
	// thinning is by how many times the sums are smaller than the text's, since only a sample of a word's uses was read. It is 1 if all were.
	thinning float64
	isUnread bool
}

// withSteps takes SQL from store's SelectionQuery, and adds each document's moment, as a cell has it, and the number of its step.
func (f Frequencies) withSteps(documents string) string {
	moment := "year"
	if f.OfMonths {
		moment = "12 * year + month(date) - 1"
	}
	step := "0"
	if f.Step > 0 {
		step = fmt.Sprintf("floor((%s) / %d)", moment, f.Step)
	}
	return fmt.Sprintf("SELECT *, %s AS moment, %s AS step FROM (%s) WHERE tokens > 0", moment, step, documents)
}

// keepsValues reports whether the units of some documents from withSteps are their values of _unit. They are not where no row
// has two values, as in one writer's works, or where package units would part them in comparing each row with the next.
func keepsValues(ctx context.Context, db *store.DB, documents string) (bool, error) {
	var all []units.Document
	var d units.Document
	err := db.Each(ctx, `
		SELECT dense_rank() OVER (ORDER BY _group, step) - 1 AS place, _unit, sum(tokens)::BIGINT
		FROM (`+documents+`) GROUP BY _group, step, _unit, if(_unit = '', doc_id, NULL) ORDER BY place`,
		nil, []any{&d.Period, &d.Value, &d.Tokens}, func() error {
			all = append(all, d)
			return nil
		})
	rows := d.Period + 1
	if err != nil || len(all) <= rows {
		return false, err
	}
	divider := units.NewDivider(all, false)
	for next := 1; next < rows; next++ {
		if divider.KeepsValues(period.Pair{A: next - 1, B: next}) {
			return true, nil
		}
	}
	return rows == 1, nil
}

// readCells takes SQL from withSteps, and the uses by the id of each document that has any, which may be estimates.
// The units are the values of _unit if byValue, and else the documents.
func readCells(ctx context.Context, db *store.DB, documents string, byDocument map[int64]float64, byValue bool) (cells []cell, err error) {
	ids := slices.Sorted(maps.Keys(byDocument))
	uses := make([]int64, len(ids)) // in parts of a use
	const parts = 1 << 20
	for i, id := range ids {
		uses[i] = int64(math.Round(byDocument[id] * parts))
	}
	ofUnits := fmt.Sprintf(`
		SELECT doc_id, _unit, _group, step, moment AS earliest, moment AS latest,
			coalesce(uses, 0)::DOUBLE / %d AS c, tokens::DOUBLE AS t, (uses IS NOT NULL)::INTEGER AS with_uses, 1 AS documents
		FROM (%s) LEFT JOIN (SELECT %s AS doc_id, %s AS uses) USING (doc_id)`,
		parts, documents, store.Unnested(ids), store.Unnested(uses))
	if byValue {
		ofUnits = `
			SELECT _group, step, min(earliest) AS earliest, max(latest) AS latest,
				sum(c) AS c, sum(t) AS t, sum(with_uses) AS with_uses, sum(documents) AS documents
			FROM (` + ofUnits + `) GROUP BY _group, step, _unit, if(_unit = '', doc_id, NULL)`
	}
	c := cell{thinning: 1}
	targets := []any{
		&c.value, &c.first, &c.last, &c.documents, &c.allDocuments,
		&c.Units, &c.Having, &c.Uses, &c.Tokens, &c.UsesSquared, &c.UsesByTokens, &c.TokensSquared,
	}
	err = db.Each(ctx, `
		SELECT _group, min(earliest), max(latest), sum(with_uses)::BIGINT, sum(documents)::BIGINT,
			count(*)::DOUBLE, sum(least(c, 1)), sum(c), sum(t), sum(c * c), sum(c * t), sum(t * t)
		FROM (`+ofUnits+`) GROUP BY _group, step ORDER BY _group = '', try_cast(_group AS DOUBLE), _group, step`,
		nil, targets, func() error {
			cells = append(cells, c)
			return nil
		})
	return cells, err
}

// addRows adds a query's rows. One with few units borrows the dispersion of the steps around it, or else of all rows.
func (f *Frequencies) addRows(query string, cells []cell) {
	var all rate.Sums
	highest := 0.0                     // of the rates
	series := map[string][]rate.Sums{} // the dated steps of each group
	for _, c := range cells {
		if c.isUnread {
			continue
		}
		all, highest = all.Plus(c.Sums), max(highest, c.Uses/c.Tokens)
		if c.first != nil {
			series[c.value] = append(series[c.value], c.Sums)
		}
	}
	places := map[string]int{}
	for _, c := range cells {
		wider := all
		if f.Step > 0 && c.first != nil && !c.isUnread && len(series[c.value]) > 1 {
			wider = rate.Around(series[c.value], places[c.value])
			places[c.value]++
		}
		f.Rows = append(f.Rows, f.row(query, c, wider, all, highest))
	}
}

// row gives no interval to a cell without uses whose upper bound would lie far above the highest rate of any.
func (f Frequencies) row(query string, c cell, wider, all rate.Sums, highest float64) Frequency {
	const million, far = 1e6, 10
	low, high := c.IntervalAmong(wider, all)
	saysNothing := c.isUnread || c.Uses == 0 && (high >= 1 || highest > 0 && high > far*highest)
	if saysNothing {
		low, high = math.NaN(), math.NaN()
	}
	row := Frequency{
		Query: query, Value: c.value, Documents: c.documents, AllDocuments: c.allDocuments, IsUnread: c.isUnread,
		Count: int(math.Round(c.Uses * c.thinning)), Tokens: int(math.Round(c.Tokens * c.thinning)),
		PerMillion: million * c.Uses / c.Tokens, Low: million * low, High: min(million*high, million),
	}
	if c.first != nil {
		first, last := f.dateOf(*c.first), f.dateOf(*c.last)
		row.First, row.Last, row.FirstYear, row.LastYear = first, last, &first.Year, &last.Year
	}
	if f.OfMonths {
		row.Months = row.First.String()
		if row.Last != row.First {
			row.Months += ".." + row.Last.String()
		}
	}
	switch {
	case f.By != "" && c.value == "":
		row.Note = "no " + f.By
	case c.first == nil:
		row.Note = "no " + f.dateUnit()
	}
	if c.isUnread {
		row.PerMillion = math.NaN()
		row.Note = say.Also(row.Note, "the entry has read none of the word's uses here")
	} else if saysNothing {
		row.Note = say.Also(row.Note, "too little text for an interval")
	} else if math.IsNaN(low) {
		row.Note = say.Also(row.Note, "a single document gives no interval")
	}
	return row
}

func (f Frequencies) dateOf(moment int) date.Date {
	if !f.OfMonths {
		return date.InYear(moment)
	}
	year := int(math.Floor(float64(moment) / 12))
	return date.Date{Known: true, Year: year, Month: moment - 12*year + 1}
}

func (f Frequencies) dateUnit() string {
	if f.OfMonths {
		return "month"
	}
	return "year"
}

// noteDocuments says how many documents a condition keeps, and how many have no place among the steps or groups.
func (f Frequencies) noteDocuments(cells []cell, filtered bool, report progress.Reporter) {
	var all, undated, ungrouped int
	for _, c := range cells {
		all += c.allDocuments
		if f.Step > 0 && c.first == nil {
			undated += c.allDocuments
		}
		if f.By != "" && c.value == "" {
			ungrouped += c.allDocuments
		}
	}
	if filtered {
		report.Note("--where keeps %s.", say.Count(all, "document"))
	}
	if undated > 0 {
		report.Note("No %s is known for %s, which the table counts apart and no curve shows.", f.dateUnit(), say.Count(undated, "document"))
	}
	if ungrouped > 0 {
		report.Note("No %s is known for %s, which the table counts apart.", f.By, say.Count(ungrouped, "document"))
	}
}
