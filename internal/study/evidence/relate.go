package evidence

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"lexshift/internal/analysis/relation"
	"lexshift/internal/analysis/units"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/date"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/stats"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// RelateQuery asks how near some words stand to others. Take sets its words and its poles.
type RelateQuery struct {
	Run string
	// Words are words of the run or names of items. Without any, the question is about the whole vocabulary.
	Words       []string
	To, Against string       // a word or an item each; Against may be ""
	Every       string       // as in --every; "" keeps the run's periods
	Pairs       []store.Pair // of the run, whose change is asked for
	Unit        string

	items     sample.Items
	poleWords []string // the run's words that the poles have as forms
}

// poles returns To, and Against if it is given.
func (q RelateQuery) poles() []string {
	if q.Against == "" {
		return []string{q.To}
	}
	return []string{q.To, q.Against}
}

// Estimate is a measure of how near a word stands to the poles, or the change of one, with its 95% interval.
// What is unknown is NaN, and Note says why.
type Estimate struct {
	Word    string  `db:"word"`
	Measure string  `db:"measure"`
	Value   float64 `db:"value"`
	Low     float64 `db:"low"`
	High    float64 `db:"high"`
	Uses    int     `db:"uses"`
	Note    string  `db:"note,null"`
}

// RelationValue is an estimate for one period.
type RelationValue struct {
	Estimate
	Period string `db:"period"`
}

// RelationChange is an estimate of the change between two periods.
type RelationChange struct {
	Estimate
	PeriodA string  `db:"period_a"`
	PeriodB string  `db:"period_b"`
	P       float64 `db:"p"`
	Q       float64 `db:"q"` // only in a ranking of the vocabulary
}

// Relations is the answer to a RelateQuery.
type Relations struct {
	Periods      []string
	Values       []RelationValue // none for the whole vocabulary
	Changes      []RelationChange
	OfVocabulary bool
}

// ValuesTable returns the values for printing.
func (r Relations) ValuesTable() store.Table {
	return store.TableOf(r.Values).Only("word", "period", "measure", "value", "low", "high", "uses", "note")
}

// ChangesTable returns the changes for printing.
func (r Relations) ChangesTable() store.Table {
	columns := []string{"word", "period_a", "period_b", "measure", "value", "low", "high", "p", "uses", "note"}
	if r.OfVocabulary {
		columns = append(columns, "q")
	}
	return store.TableOf(r.Changes).Only(columns...)
}

const (
	// relateUses is how many uses of a word are read in each of a run's periods, and stepUses in each of finer steps.
	relateUses, stepUses = 6000, 1500
	// To rank the vocabulary, so many uses of each word are read in a period or group, for so many words at once.
	vocabularyUses, vocabularyAtOnce = 400, 2500
	// vocabularyCount is how often a word must be used in each of two periods to be ranked, or twice that in all.
	vocabularyCount = 20
)

// Relate returns the similarity and the co-occurrence of each word in each period, and their changes.
// For the whole vocabulary it returns the change of similarity over the first pair, the surest moves toward the words To first.
func Relate(ctx context.Context, db *store.DB, q RelateQuery, report progress.Reporter) (found Relations, err error) {
	if err := NeedsAnalysis(ctx, db, q.Run, "relations"); err != nil {
		return found, err
	}
	if q.Words == nil && q.Every != "" {
		return found, Unavailable("the vocabulary is ranked between two of the run's periods, and not in steps; name some words, or leave --every out")
	}
	of := sample.Of{Run: q.Run, Items: q.items, Limit: relateUses, Unit: q.Unit}
	if q.Every != "" {
		of.Limit = stepUses
	}
	if q.Words == nil {
		return q.rankVocabulary(ctx, db, of, report)
	}
	return q.relate(ctx, db, of, relation.Measures(), report)
}

// rankVocabulary relates every common word to the poles, a batch of words at a time.
func (q RelateQuery) rankVocabulary(ctx context.Context, db *store.DB, of sample.Of, report progress.Reporter) (Relations, error) {
	q.Pairs = q.Pairs[:1]
	of.Periods = []string{q.Pairs[0].A, q.Pairs[0].B}
	words, err := commonWords(ctx, db, q.Run, of.Periods...)
	if err != nil {
		return Relations{}, err
	}
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(q.poleWords, word) })
	of.Limits = map[string]int{}
	for _, word := range q.poles() {
		of.Limits[word] = of.Limit
	}
	of.Limit = vocabularyUses
	ranked := Relations{OfVocabulary: true}
	for q.Words = range slices.Chunk(words, vocabularyAtOnce) {
		found, err := q.relate(ctx, db, of, []string{relation.Similarity}, report)
		if err != nil {
			return ranked, err
		}
		ranked.Periods = found.Periods
		ranked.Changes = append(ranked.Changes, found.Changes...)
	}
	setQ(ranked.Changes, func(c *RelationChange) (float64, *float64) { return c.P, &c.Q })
	slices.SortStableFunc(ranked.Changes, func(a, b RelationChange) int { return cmp.Compare(b.Low, a.Low) })
	return ranked, nil
}

// relate returns some measures of the query's words, from one sample.
func (q RelateQuery) relate(ctx context.Context, db *store.DB, of sample.Of, measures []string, report progress.Reporter) (found Relations, err error) {
	of.Words = slices.Concat(q.poles(), q.Words)
	read, pairs, err := q.sample(ctx, db, of, report)
	if err != nil {
		return found, err
	}
	for _, p := range read.Periods {
		found.Periods = append(found.Periods, p.Name)
	}
	// Each pair has the units that it needs, and the periods together have the widest of those. That makes at most two divisions.
	ofPeriods := read.Comparing(pairs...)
	views := []*uses.Sample{ofPeriods}
	for _, pair := range pairs {
		views = append(views, read.Comparing(pair))
	}
	estimates := map[*units.Division][]map[string][]relation.Estimate{} // then by word, measure and period
	for _, view := range views {
		if estimates[view.Units] != nil {
			continue
		}
		axis := relation.NewAxis(view, q.poles()...)
		if estimates[view.Units], err = parallel.Answers(ctx, q.Words, runtime.GOMAXPROCS(0), axis.Measure); err != nil {
			return found, err
		}
	}
	for i, word := range q.Words {
		for _, measure := range measures {
			for p, e := range estimates[ofPeriods.Units][i][measure] {
				found.Values = append(found.Values, RelationValue{estimateOf(word, measure, e), found.Periods[p]})
			}
			for _, pair := range pairs {
				byPeriod := estimates[read.Comparing(pair).Units][i][measure]
				change := relation.Change(byPeriod[pair.A], byPeriod[pair.B])
				found.Changes = append(found.Changes, RelationChange{
					Estimate: estimateOf(word, measure, change),
					PeriodA:  found.Periods[pair.A], PeriodB: found.Periods[pair.B], P: change.P, Q: math.NaN(),
				})
			}
		}
	}
	return found, nil
}

func estimateOf(word string, measure string, e relation.Estimate) Estimate {
	return Estimate{Word: word, Measure: measure, Value: e.Value, Low: e.Low, High: e.High, Uses: e.Uses, Note: e.Note}
}

// sample reads a sample, and returns it with the pairs of its periods that are to be compared.
func (q RelateQuery) sample(ctx context.Context, db *store.DB, of sample.Of, report progress.Reporter) (*uses.Sample, []period.Pair, error) {
	if q.Every != "" {
		return sampleInSteps(ctx, db, of, q.Every, report)
	}
	read, err := sample.Read(ctx, db, of)
	if err != nil {
		return nil, nil, err
	}
	var pairs []period.Pair
	for _, pair := range q.Pairs {
		pairs = append(pairs, period.Pair{A: read.Place(pair.A), B: read.Place(pair.B)})
	}
	return read, slices.Compact(pairs), nil
}

// sampleInSteps reads a sample whose periods are steps of a length, which take the documents outside the run's periods too.
// Each is named by the years of its texts. The pairs are each step with the next, and the first with the last.
func sampleInSteps(ctx context.Context, db *store.DB, of sample.Of, every string, report progress.Reporter) (*uses.Sample, []period.Pair, error) {
	var names []string
	var pairs []period.Pair
	of.Outside = true
	of.Stratify = func(outline *uses.Sample) (int, error) {
		documents := make([]period.Document, len(outline.Documents))
		for i, d := range outline.Documents {
			documents[i] = period.Document{Source: d.Title, Date: d.Date, Tokens: d.Tokens}
		}
		steps, err := period.Slice(period.Spec{Every: every}, documents, nil, report)
		if err == nil {
			pairs, err = period.Pairs(steps)
		}
		if err != nil {
			return 0, Unavailable(err.Error())
		}
		for i, step := range steps {
			var dates []date.Date
			for _, document := range step.Documents {
				outline.Documents[document].Stratum = i
				dates = append(dates, documents[document].Date)
			}
			names = append(names, period.Covered(step.Name, slices.MinFunc(dates, date.Date.Compare), slices.MaxFunc(dates, date.Date.Compare)))
		}
		stepsInPeriod := (len(steps) + len(outline.Periods) - 1) / len(outline.Periods)
		return stepsInPeriod, nil
	}
	read, err := sample.Read(ctx, db, of)
	if err != nil {
		return nil, nil, err
	}
	return read.Regrouped(names), pairs, nil
}

// commonWords returns, in order, the words that have vocabularyCount uses in each of some periods. Without periods, it
// returns those with twice as many in the whole run.
func commonWords(ctx context.Context, db *store.DB, run string, periods ...string) ([]string, error) {
	return db.Strings(ctx, `SELECT word FROM vocabulary WHERE run = $1 GROUP BY word
		HAVING sum(count) >= 2 * $3 AND count_if(count >= $3 AND list_contains($2::VARCHAR[], period)) = len($2::VARCHAR[]) ORDER BY word`,
		run, append([]string{}, periods...), vocabularyCount)
}

// setQ gives each record the q that adjusts its p for all of them being tested. fields returns a record's p, and where its q goes.
func setQ[T any](records []T, fields func(*T) (p float64, q *float64)) {
	ps := make([]float64, len(records))
	for i := range records {
		ps[i], _ = fields(&records[i])
	}
	for i, adjusted := range stats.BenjaminiHochberg(ps, 0) {
		_, q := fields(&records[i])
		*q = adjusted
	}
}
