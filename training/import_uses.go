package training

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/units"
	"lexshift/internal/cluster"
	"lexshift/internal/input/vectorfile"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/vec"
)

// asUses turns an imported run whose rows are uses, all embedded by one model, into a contextual run.
// It also returns the unit of each use: its document, or else itself.
func asUses(run analysis.Run, periods []vectorfile.Period, warn progress.Reporter) (_ analysis.Run, unitOfUse []int, err error) {
	type given struct {
		analysis.Use
		unit   int
		vector []float32
	}
	var all []given
	documents, loose := map[string]int{}, 0
	for i, p := range periods {
		stored := &run.Periods[i]
		stored.Tally.Uses = make([]int64, len(run.Text.Words))
		before := len(documents) + loose
		for row, id := range stored.Rows {
			if vec.Dot(p.Vector(row), p.Vector(row)) == 0 {
				return run, nil, fmt.Errorf("%s: a use of %q in the period %s has a vector of zeros, which has no direction; remove it", p.Source, run.Text.Words[id], p.Name)
			}
			place := p.Places[row]
			u := given{analysis.Use{Word: id, Period: i, Start: place.Start, End: place.End, Text: place.Text}, -1 - loose, p.Vector(row)}
			if docID, err := strconv.ParseInt(place.Document, 10, 64); err == nil && place.Position > 0 {
				u.DocID, u.Position = docID, place.Position
			}
			if place.Document == "" {
				loose++
			} else if u.unit = documents[place.Document]; u.unit == 0 {
				u.unit, documents[place.Document] = len(documents)+1, len(documents)+1
			}
			if stored.Tally.Uses[id]++; stored.Tally.Uses[id] > cluster.MaxVectors/2 {
				return run, nil, fmt.Errorf("%s: %q has more than %d uses in the period %s, which is the limit; take a sample", p.Source, run.Text.Words[id], cluster.MaxVectors/2, p.Name)
			}
			all = append(all, u)
		}
		if len(documents)+loose-before < units.Enough {
			warn.Note("Fewer than %d documents in %s, too few for a small p; take uses from more of them.", units.Enough, p.Name)
		}
		stored.Rows, stored.Vectors = nil, vec.Matrix{}
	}
	if loose > 0 {
		warn.Note("No doc_id for %s; each is shuffled by itself, so one text's habits can pass for change.", say.Count(loose, "use"))
	}
	slices.SortStableFunc(all, func(a, b given) int { return cmp.Compare(a.Word, b.Word) })
	run.Models = []analysis.Model{{Vectors: vec.NewMatrix(len(all), periods[0].Dim)}}
	for i, g := range all {
		run.Uses, unitOfUse = append(run.Uses, g.Use), append(unitOfUse, g.unit)
		copy(run.Models[0].Vectors.Row(i), g.vector)
	}
	run.Targets = slices.Compact(slices.Sorted(slices.Values(append(run.Targets, run.Text.Words...))))
	return run, unitOfUse, nil
}
