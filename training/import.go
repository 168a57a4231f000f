package training

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/period"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/internal/tokenise"
	"lexshift/internal/vec"
	"lexshift/internal/vectorfile"
	"lexshift/internal/version"
	"lexshift/store"
)

// alreadyAligned is a gain in the mean cosine between the periods that is not worth changing the vectors for.
const alreadyAligned = 0.002

// Import aligns and scores vectors that were trained elsewhere, stores them as a run without a corpus, and returns its name.
// Of the settings it takes Name, Words, Rule and Threads.
func Import(ctx context.Context, file store.File, periods []vectorfile.Period, noAlign bool, settings Settings) (name string, err error) {
	j := &job{Settings: settings, report: file.Report, rules: tokenise.Rules{Tokenized: true}}
	if err := j.receive(periods); err != nil {
		return "", err
	}
	aligned := false
	if !noAlign {
		if aligned, err = j.alignImported(); err != nil {
			return "", err
		}
	}
	if err := j.compareNeighbourhoods(ctx); err != nil {
		return "", err
	}
	params := struct {
		Dim     int            `json:"dim"`
		Files   []string       `json:"files"`
		Aligned bool           `json:"aligned"`
		Rule    rule.Rule      `json:"rule"`
		Rules   tokenise.Rules `json:"normalisation"`
		Version string         `json:"version"`
		Kernel  string         `json:"kernel"`
	}{j.Dim, nil, aligned, j.Rule, j.rules, version.String(), vec.Kernel()}
	for _, p := range periods {
		params.Files = slices.Compact(append(params.Files, p.Source))
	}
	j.Method = "import"
	return j.commit(ctx, file, store.Create, params, map[string]float64{})
}

func (j *job) receive(periods []vectorfile.Period) (err error) {
	j.Dim = periods[0].Dim
	ids := map[string]int32{}
	var outlines []period.Period
	for _, given := range periods {
		if given.Dim != j.Dim {
			return fmt.Errorf("%s has %d dimensions and %s has %d; train all periods with the same number", periods[0].Source, j.Dim, given.Source, given.Dim)
		}
		p := store.Period{Period: period.Period{Name: given.Name}, Vectors: vec.NewMatrix(len(given.Words), j.Dim)}
		for row, word := range given.Words {
			if _, known := ids[word]; !known {
				ids[word], j.text.Words = int32(len(ids)), append(j.text.Words, word)
			}
			p.Rows = append(p.Rows, ids[word])
			copy(p.Vectors.Row(row), given.Vector(row))
		}
		j.periods, outlines = append(j.periods, p), append(outlines, p.Period)
		j.report.Note("Period %s: %s of %d dimensions.", p.Name, say.Count(len(p.Rows), "vector"), j.Dim)
	}
	j.targets = slices.Compact(slices.Sorted(slices.Values(j.Words)))
	j.pairs, err = period.Pairs(outlines)
	return err
}

// alignImported leaves the vectors as they are if aligning them gains nothing, as after an export.
func (j *job) alignImported() (changed bool, err error) {
	given, before := j.spaces(), j.agreement()
	for i := range j.periods {
		j.periods[i].Vectors = given[i].Vectors.Clone()
	}
	if err := j.alignPeriods("check that the files spell their words alike"); err != nil {
		return false, err
	}
	if after := j.agreement(); after-before >= alreadyAligned {
		j.report.Note("Aligned the periods: a word's mean similarity to itself rose from %.2f to %.2f.", before, after)
		return true, nil
	}
	for i := range j.periods {
		j.periods[i].Vectors = given[i].Vectors
	}
	j.report.Note("The periods lie in one space already, so the vectors are stored as they are.")
	return false, nil
}

// agreement is the mean cosine between a word's vectors in the periods that are compared.
func (j *job) agreement() float64 {
	var sum, words float64
	for _, pair := range j.pairs {
		_, rowsA, rowsB := j.sharedWords(pair)
		a, b := j.periods[pair.A].Vectors.Select(rowsA), j.periods[pair.B].Vectors.Select(rowsB)
		a.NormaliseRows()
		b.NormaliseRows()
		for row := range a.Rows {
			sum, words = sum+float64(vec.Dot(a.Row(row), b.Row(row))), words+1
		}
	}
	return sum / max(words, 1)
}
