// Package contexttest asks whether a word's contexts differ between two periods by more than chance, and by how much.
//
// One model, trained on all periods and blind to them, turns each use of a word into a vector of its context.
// Uses are averaged within units (documents, as a rule), and units are what chance could have dealt to either period.
package contexttest

import (
	"context"
	"math"

	"lexshift/internal/analysis"
	"lexshift/internal/parallel"
	"lexshift/internal/vec"
)

// Pair is two periods and the ids of the words to compare between them.
type Pair struct {
	A, B  int
	Words []int32
}

// Input is what the test needs.
type Input struct {
	Units   []analysis.Unit // in order of period
	Pairs   []Pair
	Vectors vec.Matrix // of the model of all periods; the test changes them
	Rows    []int32    // for each word id its row in Vectors, or -1
	Window  int
	Threads int
	Memory  int64 // in bytes; like Threads, it never changes the result
}

// Result is for one word and pair. All but Weight are NaN for a word that has no context in one of the periods.
type Result struct {
	// Distance is the cosine distance between the word's mean contexts, each taken from its period's mean.
	Distance float64
	// Shift estimates that distance without the sampling noise and with less of the drift that like words share.
	Shift float64
	// Weight is about how many independent uses stand behind the result: the harmonic mean over the two periods.
	Weight float64
	// P is how often shuffling the word's units between the periods would part them as far. It is NaN too where a whole period is one unit.
	P float64
}

const (
	// commonShare is a in the weight a / (a + relative frequency), which turns down function words in a context.
	commonShare = 0.01
	// likeness is the assumed correlation between two uses in one unit. A unit's n uses weigh n / (1 + (n-1) likeness).
	likeness = 0.3
)

// Run returns a result for each pair and each of its words. It calls progress with the uses done: one per token at most.
func Run(ctx context.Context, in Input, progress func(uses int)) ([][]Result, error) {
	census, err := takeCensus(in)
	if err != nil {
		return nil, err
	}
	weighVectors(in.Vectors, census.uses)
	results, profiles := make([][]Result, len(in.Pairs)), make([][][2]profile, len(in.Pairs))
	type place struct{ pair, at int }
	places := make([][]place, in.Vectors.Rows)
	for i, pair := range in.Pairs {
		results[i], profiles[i] = make([]Result, len(pair.Words)), make([][2]profile, len(pair.Words))
		for at, word := range pair.Words {
			places[in.Rows[word]] = append(places[in.Rows[word]], place{i, at})
		}
	}
	units := map[int]int{} // by period
	for _, u := range in.Units {
		units[u.Period]++
	}
	batches := census.batches(in, func(row int) bool { return places[row] != nil })
	if err := parallel.Each(ctx, len(batches), in.Threads, func() func(context.Context, int) error {
		averager, shuffler := newAverager(in), new(shuffler)
		return func(ctx context.Context, batch int) error {
			if err := averager.gather(ctx, batches[batch], census, progress); err != nil {
				return err
			}
			for slot, row := range batches[batch] {
				byPeriod := averager.average(slot)
				for _, p := range places[row] {
					a, b := byPeriod[in.Pairs[p.pair].A], byPeriod[in.Pairs[p.pair].B]
					profiles[p.pair][p.at] = [2]profile{a.profile, b.profile}
					if results[p.pair][p.at].P = math.NaN(); min(units[in.Pairs[p.pair].A], units[in.Pairs[p.pair].B]) > 1 {
						results[p.pair][p.at].P = shuffler.pValue(a.means, b.means)
					}
				}
			}
			return nil
		}
	}); err != nil {
		return nil, err
	}
	return results, parallel.Each(ctx, len(in.Pairs), in.Threads, func() func(context.Context, int) error {
		return func(_ context.Context, i int) error {
			return measureShifts(profiles[i], results[i], in.Vectors.Dim)
		}
	})
}

// weighVectors normalises and centres the vectors, and scales each by how much its word tells.
func weighVectors(vectors vec.Matrix, counts []int64) {
	vectors.NormaliseRows()
	vectors.Subtract(vectors.Mean())
	vectors.NormaliseRows()
	var total float64
	for _, count := range counts {
		total += float64(count)
	}
	for row, count := range counts {
		vec.AddScaled(vectors.Row(row), ContextWeight(float64(count)/total)-1, vectors.Row(row))
	}
}

// ContextWeight returns how much a word counts in a context, from 0 to 1, given its share of all tokens.
func ContextWeight(share float64) float32 { return float32(commonShare / (commonShare + share)) }

// UnitWeight returns how many independent uses so many uses in one unit are worth.
func UnitWeight(uses float64) float64 { return uses / (1 + (uses-1)*likeness) }

// profile is a word's use in one period. Its mean is nil if the word has no context there.
type profile struct {
	mean    []float32 // of the units' mean contexts, by weight
	weight  float64   // of all units
	units   float64   // their effective number, (sum of weights)² / sum of squared weights
	scatter float64   // their weighted mean squared distance from the mean
}

// periodUse is a profile with the mean context of each unit, which is valid until the next batch is gathered.
type periodUse struct {
	profile
	means vec.Matrix
}

func newProfile(means vec.Matrix, weights []float64) profile {
	p := profile{mean: make([]float32, means.Dim)}
	var squaredWeights float64
	for _, weight := range weights {
		p.weight, squaredWeights = p.weight+weight, squaredWeights+weight*weight
	}
	for i, weight := range weights {
		vec.AddScaled(p.mean, float32(weight/p.weight), means.Row(i))
		p.scatter += weight / p.weight * float64(vec.Dot(means.Row(i), means.Row(i)))
	}
	p.units, p.scatter = p.weight*p.weight/squaredWeights, max(0, p.scatter-float64(vec.Dot(p.mean, p.mean)))
	return p
}
