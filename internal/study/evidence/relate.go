package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"lexshift/internal/analysis/relation"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/parallel"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/stats"
	"lexshift/store"
)

// RelateQuery asks how near some words stand to others. All words are as the run spells them.
type RelateQuery struct {
	Run string
	// Concepts has a word each, or several that stand for one thing. Without any, the question is about the whole vocabulary.
	Concepts    [][]string
	To, Against []string
	Every       string       // as in --every; "" keeps the run's periods
	Pairs       []store.Pair // of the run, whose change is asked for
	Unit        string
}

// Relations is the answer to a RelateQuery.
type Relations struct {
	Periods []string
	Values  store.Table // a row for each word, measure and period; none for the whole vocabulary
	Changes store.Table // a row for each word, measure and pair
}

const (
	// relateUses is how many uses of a word are read in each of a run's periods, and stepUses in each of finer steps.
	relateUses, stepUses = 6000, 1500
	// To rank the vocabulary, so many uses of each word are read in a period or group, for so many words at once.
	vocabularyUses, vocabularyAtOnce = 400, 2500
	// vocabularyCount is how often a word must be used in each of two periods to be ranked, or twice that in all.
	vocabularyCount = 20
)

// Relate returns the similarity and the co-occurrence of each concept in each period, and their changes.
// For the whole vocabulary it returns the change of similarity over the first pair, the surest moves toward the words To first.
func Relate(ctx context.Context, db *store.DB, q RelateQuery, report progress.Reporter) (found Relations, err error) {
	if err := NeedsAnalysis(ctx, db, q.Run, "relations"); err != nil {
		return found, err
	}
	if both := slices.DeleteFunc(slices.Clone(q.To), func(word string) bool { return !slices.Contains(q.Against, word) }); len(both) > 0 {
		return found, Unavailablef("%s is at both ends of the axis; leave it out of one", say.Some(both))
	}
	poles, measures := slices.Concat(q.To, q.Against), relation.Measures()
	of := store.SampleOf{Run: q.Run, Limit: relateUses, Unit: q.Unit, Limits: map[string]int{}}
	batches := [][][]string{q.Concepts}
	if q.Every != "" {
		of.Limit = stepUses
	}
	if q.Concepts == nil {
		words, err := commonWords(ctx, db, q.Run, q.Pairs[0].A, q.Pairs[0].B)
		if err != nil {
			return found, err
		}
		for _, word := range poles {
			of.Limits[word] = of.Limit
		}
		words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(poles, word) })
		batches = slices.Collect(slices.Chunk(slices.Collect(slices.Chunk(words, 1)), vocabularyAtOnce))
		of.Limit, of.Periods, measures, q.Pairs = vocabularyUses, []string{q.Pairs[0].A, q.Pairs[0].B}, measures[:1], q.Pairs[:1]
	}
	var values, changes []Row
	for _, concepts := range batches {
		of.Words = slices.Concat(append([][]string{poles}, concepts...)...)
		sample, pairs, err := sampleInSteps(ctx, db, of, q, report)
		if err != nil {
			return found, err
		}
		found.Periods = nil
		for _, p := range sample.Periods {
			found.Periods = append(found.Periods, p.Name)
		}
		axis := relation.NewAxis(sample, q.To, q.Against)
		estimates, err := forEach(ctx, concepts, axis.Measure)
		if err != nil {
			return found, err
		}
		for i, concept := range concepts {
			for _, measure := range measures {
				own := estimates[i][measure]
				for p, e := range own {
					values = append(values, estimateRow(concept, measure, e, Row{"period": found.Periods[p]}))
				}
				for _, pair := range pairs {
					changes = append(changes, estimateRow(concept, measure, relation.Change(own[pair.A], own[pair.B]), Row{"period_a": found.Periods[pair.A], "period_b": found.Periods[pair.B]}))
				}
			}
		}
	}
	columns := strings.Fields("word period_a period_b measure value low high p uses note")
	if q.Concepts == nil {
		values, columns = nil, append(columns, "q")
		addQ(changes)
		sortDescending(changes, "low")
	}
	found.Values, found.Changes = NewTable(values, strings.Fields("word period measure value low high uses note")...), NewTable(changes, columns...)
	return found, nil
}

func estimateRow(concept []string, measure string, e relation.Estimate, r Row) Row {
	r["word"], r["measure"], r["uses"], r["note"] = strings.Join(concept, ","), measure, e.Uses, orNil(e.Note)
	r["value"], r["low"], r["high"], r["p"] = store.Finite(e.Value), store.Finite(e.Low), store.Finite(e.High), store.Finite(e.P)
	return r
}

// sampleInSteps reads a sample, and returns it with the pairs to compare. Under Every its periods are those steps, which
// take the documents between the run's periods too, and the pairs are each step with the next and the first with the last.
func sampleInSteps(ctx context.Context, db *store.DB, of store.SampleOf, q RelateQuery, report progress.Reporter) (sample *uses.Sample, pairs []period.Pair, err error) {
	var steps []period.Period
	if q.Every != "" {
		of.Between, of.Stratify = true, func(sample *uses.Sample) (_ int, err error) {
			documents := make([]period.Document, len(sample.Documents))
			for i, d := range sample.Documents {
				documents[i] = period.Document{Source: d.Title, Date: d.Date, Tokens: d.Tokens}
			}
			if steps, err = period.Slice(period.Spec{Every: q.Every}, documents, nil, report); err == nil {
				pairs, err = period.Pairs(steps)
			}
			for i, step := range steps {
				for _, document := range step.Documents {
					sample.Documents[document].Stratum = i
				}
			}
			if err != nil {
				return 0, Unavailable(err.Error())
			}
			return (len(steps) + len(sample.Periods) - 1) / len(sample.Periods), nil
		}
	}
	if sample, err = db.Sample(ctx, of); err != nil {
		return nil, nil, err
	}
	if q.Every == "" {
		for _, pair := range q.Pairs {
			pairs = append(pairs, period.Pair{A: sample.Place(pair.A), B: sample.Place(pair.B)})
		}
		return sample, slices.Compact(pairs), nil
	}
	var names []string
	for _, step := range steps {
		names = append(names, step.Name)
	}
	return sample.Regrouped(names, func(document int) int { return sample.Documents[document].Stratum }), pairs, nil
}

// commonWords returns, in order, the words that have vocabularyCount uses in each of some periods. Without periods, it
// returns those with twice as many in the whole run.
func commonWords(ctx context.Context, db *store.DB, run string, periods ...string) ([]string, error) {
	return db.Strings(ctx, `SELECT word FROM vocabulary WHERE run = $1 GROUP BY word
		HAVING sum(count) >= 2 * $3 AND count_if(count >= $3 AND list_contains($2::VARCHAR[], period)) = len($2::VARCHAR[]) ORDER BY word`,
		run, append([]string{}, periods...), vocabularyCount)
}

// forEach returns the answer for each question, and finds them on every core.
func forEach[Question, Answer any](ctx context.Context, questions []Question, answer func(Question) Answer) ([]Answer, error) {
	answers := make([]Answer, len(questions))
	return answers, parallel.Each(ctx, len(questions), runtime.GOMAXPROCS(0), func() func(context.Context, int) error {
		return func(_ context.Context, i int) error {
			answers[i] = answer(questions[i])
			return nil
		}
	})
}

// addQ gives the rows the column q, which adjusts their p for all of them being tested.
func addQ(rows []Row) {
	ps := make([]float64, len(rows))
	for i, r := range rows {
		ps[i] = r.Number("p")
	}
	for i, q := range stats.BenjaminiHochberg(ps, 0) {
		rows[i]["q"] = store.Finite(q)
	}
}

// sortDescending puts the rows with the largest value in a column first, and those without one last.
func sortDescending(rows []Row, column string) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Number(column), a.Number(column)) })
}

// Concept returns the words, as a run spells them, of one typed word or of several with commas or + between them.
// The error for a set names each word that the run lacks, since a set without it would stand for something else.
func Concept(ctx context.Context, db *store.DB, run, typed string) ([]string, error) {
	words, unknown, err := db.SortOutWords(ctx, run, []string{strings.TrimSpace(typed)})
	parts := strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r == '+' })
	if err == nil && len(parts) > 0 && strings.ContainsAny(typed, ",+") && (words == nil || !strings.ContainsAny(words[0], ",+")) {
		for i := range parts {
			parts[i] = strings.TrimSpace(parts[i])
		}
		words, unknown, err = db.SortOutWords(ctx, run, slices.DeleteFunc(parts, func(part string) bool { return part == "" }))
	}
	return words, cmp.Or(err, errors.Join(unknown...))
}

// Poles returns the words at the two ends of an axis, each of which is typed as a Concept. The second may be empty.
func Poles(ctx context.Context, db *store.DB, run, typedTo, typedAgainst string) (to, against []string, err error) {
	if to, err = Concept(ctx, db, run, typedTo); err != nil {
		return nil, nil, fmt.Errorf("--to: %w", err)
	}
	if strings.TrimSpace(typedAgainst) != "" {
		if against, err = Concept(ctx, db, run, typedAgainst); err != nil {
			return nil, nil, fmt.Errorf("--against: %w", err)
		}
	}
	return to, against, nil
}
