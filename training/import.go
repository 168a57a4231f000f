package training

import (
	"context"
	"fmt"
	"math"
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

const (
	// alreadyAligned is a gain in the mean cosine between the periods that is not worth changing the vectors for,
	// as long as their lengths differ by less than the factor likeLengths.
	alreadyAligned, likeLengths = 0.002, 1.25
	// unaligned is a mean cosine below that of any two aligned periods.
	unaligned = 0.3
)

// Import aligns and scores vectors that were trained elsewhere, stores them as a run without a corpus, and returns its name.
// Of the settings it takes Name, Words, MinCount, Rule and Threads.
func Import(ctx context.Context, file store.File, periods []vectorfile.Period, noAlign bool, settings Settings) (name string, err error) {
	settings.Method = "import"
	j := &job{Settings: settings, report: file.Report, file: file, seconds: map[string]float64{}, rules: tokenise.Rules{Tokenized: true}}
	if err := j.receive(periods); err != nil {
		return "", err
	}
	params := struct {
		Method   string         `json:"method"`
		Dim      int            `json:"dim"`
		MinCount int            `json:"min_count,omitempty"`
		Files    []string       `json:"files"`
		Aligned  bool           `json:"aligned"`
		Rule     rule.Rule      `json:"rule"`
		Rules    tokenise.Rules `json:"normalisation"`
		Version  string         `json:"version"`
		Kernel   string         `json:"kernel"`
	}{Method: j.Method, Dim: j.Dim, Rule: j.Rule, Rules: j.rules, Version: version.String(), Kernel: vec.Kernel()}
	for _, p := range periods {
		params.Files = slices.Compact(append(params.Files, p.Source))
	}
	if periods[0].Places != nil {
		params.MinCount, err = j.MinCount, j.importUsages(ctx, periods)
	} else if params.Aligned, err = j.alignImported(noAlign); err == nil {
		err = j.compareNeighbourhoods(ctx)
	}
	if err != nil {
		return "", err
	}
	return j.commit(ctx, store.Create, params, nil)
}

func (j *job) receive(periods []vectorfile.Period) (err error) {
	j.Dim = periods[0].Dim
	ids := map[string]int32{}
	var outlines []period.Period
	for _, given := range periods {
		if given.Dim != j.Dim {
			return fmt.Errorf("%s has %d dimensions and %s has %d; train all periods with the same number", periods[0].Source, j.Dim, given.Source, given.Dim)
		}
		if (given.Places == nil) != (periods[0].Places == nil) {
			return fmt.Errorf("of %s and %s, one has a vector per word and one a vector per use; give one kind", periods[0].Source, given.Source)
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
		j.report.Note("Period %s: %s of %d dimensions.", p.Name, say.Count(len(p.Rows), map[bool]string{true: "word", false: "use"}[given.Places == nil]), j.Dim)
	}
	j.targets = slices.Compact(slices.Sorted(slices.Values(j.Words)))
	j.pairs, err = period.Pairs(outlines)
	return err
}

// alignImported leaves the vectors as they are if aligning them gains nothing, as after an export.
func (j *job) alignImported(noAlign bool) (changed bool, err error) {
	given, before := j.spaces(), j.agreement()
	if noAlign {
		if before < unaligned {
			j.report.Note("Warning: a word's mean similarity to itself is only %.2f, so the periods seem not to share a space; leave out --no-align.", before)
		}
		return false, nil
	}
	lengths := make([]float64, len(given))
	for i, space := range given {
		j.periods[i].Vectors = space.Vectors.Clone()
		lengths[i] = math.Sqrt(float64(vec.Dot(space.Vectors.Values(), space.Vectors.Values())) / float64(len(space.Words)))
	}
	if err := j.alignPeriods("check that the files spell their words alike"); err != nil {
		return false, err
	}
	if after := j.agreement(); after-before >= alreadyAligned || slices.Max(lengths) > likeLengths*slices.Min(lengths) {
		j.report.Note("Aligned the periods: a word's mean similarity to itself went from %.2f to %.2f.", before, after)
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
