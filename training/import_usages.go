package training

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"lexshift/internal/cluster"
	"lexshift/internal/say"
	"lexshift/internal/vec"
	"lexshift/internal/vectorfile"
	"lexshift/store"
)

// importUsages compares uses that were embedded elsewhere, all by one model.
func (j *job) importUsages(ctx context.Context, periods []vectorfile.Period) error {
	type given struct {
		use
		vector []float32
	}
	var all []given
	units, loose := map[string]int{}, 0
	for i, p := range periods {
		stored := &j.periods[i]
		stored.Tally.Uses = make([]int64, len(j.text.Words))
		before := len(units) + loose
		for row, id := range stored.Rows {
			if vec.Dot(p.Vector(row), p.Vector(row)) == 0 {
				return fmt.Errorf("%s: a use of %q in the period %s has a vector of zeros, which has no direction; remove it", p.Source, j.text.Words[id], p.Name)
			}
			place := p.Places[row]
			u := use{Usage: store.Usage{Word: id, Period: i, Start: place.Start, End: place.End, Text: place.Text}, unit: -1 - loose}
			if docID, err := strconv.ParseInt(place.Document, 10, 64); err == nil && place.Position > 0 {
				u.DocID, u.Position = docID, place.Position
			}
			if place.Document == "" {
				loose++
			} else if u.unit = units[place.Document]; u.unit == 0 {
				u.unit, units[place.Document] = len(units)+1, len(units)+1
			}
			if stored.Tally.Uses[id]++; stored.Tally.Uses[id] > cluster.MaxVectors/2 {
				return fmt.Errorf("%s: %q has more than %d uses in the period %s, which is the limit; take a sample", p.Source, j.text.Words[id], cluster.MaxVectors/2, p.Name)
			}
			all = append(all, given{u, p.Vector(row)})
		}
		if len(units)+loose-before < minUnits {
			j.report.Note("Fewer than %d documents in %s, too few for a small p; leave out doc_id to shuffle each use by itself.", minUnits, p.Name)
		}
		stored.Rows, stored.Vectors = nil, vec.Matrix{}
	}
	if loose > 0 {
		j.report.Note("No doc_id for %s; each is shuffled by itself, so one text's habits can pass for change.", say.Count(loose, "use"))
	}
	slices.SortStableFunc(all, func(a, b given) int { return cmp.Compare(a.Word, b.Word) })
	j.models = []store.Model{{Vectors: vec.NewMatrix(len(all), j.Dim)}}
	for i, g := range all {
		j.uses = append(j.uses, g.use)
		copy(j.models[0].Vectors.Row(i), g.vector)
	}
	j.targets = slices.Compact(slices.Sorted(slices.Values(append(j.targets, j.text.Words...))))
	return j.compareUses(ctx)
}
